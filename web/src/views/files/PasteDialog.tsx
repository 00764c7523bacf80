import { useState } from "preact/hooks";
import { addPasted } from "../../app/adding";
import { asFile, type Pasted, readClipboard } from "../../app/pasting";
import { Dialog, dialog } from "../parts/Dialog";
import { useAsync } from "../parts/hooks";

const UNNAMED = "Pasted table";

export function openPasteDialog(pasted: Pasted = { text: "" }): void {
  dialog.value = <PasteDialog first={pasted} />;
}

function PasteDialog({ first }: { first: Pasted }) {
  const [pasted, setPasted] = useState(first);
  const [typedName, setName] = useState("");
  const name = typedName.trim() || UNNAMED;
  const { value: file } = useAsync(() => asFile(pasted, name), [pasted, name]);
  const onPaste = (event: ClipboardEvent) => {
    const { selectionStart, selectionEnd, value } = event.currentTarget as HTMLTextAreaElement;
    const next = event.clipboardData && readClipboard(event.clipboardData);
    if (!next?.html) return;
    event.preventDefault();
    if (selectionEnd - selectionStart >= value.trim().length) return setPasted(next);
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    void asFile(next, name).then(({ text }) => setPasted({ text: `${before}\n${text}\n${after}` }));
  };
  return (
    <Dialog title="Paste a table" submit={{ label: "Add table", run: () => addPasted(asFile(pasted, name)) }}>
      <label class="field">
        From a book, a web page, a spreadsheet or your notes
        <textarea
          required
          rows={10}
          wrap="off"
          spellcheck={false}
          placeholder={"d6 Weather\n1-3 Rain\n4-5 Fog\n6 Sun"}
          value={pasted.html ? (file?.text ?? "") : pasted.text}
          onPaste={onPaste}
          onInput={(event) => setPasted({ text: event.currentTarget.value })}
        />
      </label>
      <label class="field">
        Name
        <input placeholder={UNNAMED} value={typedName} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
    </Dialog>
  );
}
