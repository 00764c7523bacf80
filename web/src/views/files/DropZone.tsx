import { useEffect, useState } from "preact/hooks";
import { droppedFiles, pickedFiles } from "../../app/incoming";
import { addFiles } from "../../app/adding";
import { readClipboard } from "../../app/pasting";
import { openPasteDialog } from "./PasteDialog";

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

function paste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  if (!clipboardData || (target instanceof Element && target.closest("dialog, input, textarea, .editor, .cm-line")))
    return;
  event.preventDefault();
  // A spreadsheet copies a picture of its cells as well as their text.
  const pasted = readClipboard(clipboardData);
  if (pasted.text.trim() || pasted.html) openPasteDialog(pasted);
  else if (clipboardData.files.length > 0) addFiles(pickedFiles(clipboardData.files));
}

/** Accepts dropped files and pasted text anywhere on the page. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const done = new AbortController();
    // Listen in the capture phase, before the editor can insert a dropped file's text.
    const options = { signal: done.signal, capture: true };
    const over = (event: DragEvent) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setOver(true);
    };
    const drop = (event: DragEvent) => {
      setOver(false);
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      addFiles(droppedFiles(event.dataTransfer));
    };
    addEventListener("dragover", over, options);
    addEventListener("dragleave", (event) => event.relatedTarget ?? setOver(false), options);
    addEventListener("drop", drop, options);
    addEventListener("paste", paste, options);
    return () => done.abort();
  }, []);
  return isOver ? <div class="drop-zone felt">Drop files or a folder</div> : null;
}
