// What the engine does for the editor: completion, and turning pasted HTML into Markdown.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { attempt } from "../../app/notices";
import { asMarkdown, readClipboard } from "../../app/pasting";
import { playWorker } from "../../engine/engine";

export function completion(file: string): Extension {
  const source: CompletionSource = async ({ state, pos, explicit }) => {
    if (!explicit && !state.sliceDoc(state.doc.lineAt(pos).from, pos).includes("{")) return null;
    const found = await playWorker.ask("complete", file, state.sliceDoc(0, pos), state.sliceDoc(pos));
    if (!found) return null;
    const options = found.items.map(({ label, insert, detail }) => ({ label, detail, apply: insert }));
    return { from: pos - found.replaced.length, options, filter: false };
  };
  return autocompletion({ override: [source], icons: false });
}

export const pastingTables = EditorView.domEventHandlers({
  paste(event, view) {
    const html = event.clipboardData && readClipboard(event.clipboardData).html;
    if (!html) return false;
    attempt("paste", async () => {
      view.dispatch(view.state.replaceSelection(`\n${await asMarkdown(html, "Pasted table")}`), {
        userEvent: "input.paste",
      });
    });
    return true;
  },
});
