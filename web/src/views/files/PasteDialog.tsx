import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addPasted } from "../../app/files";
import { submitHandler } from "../parts/hooks";

/** The text in the dialog; undefined while the dialog is closed. */
export const pasted = signal<string | undefined>(undefined);

const UNNAMED = "Pasted table";

export function PasteDialog() {
  return pasted.value === undefined ? null : <Dialog text={pasted.value} />;
}

function Dialog({ text }: { text: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [name, setName] = useState("");
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const add = () => {
    addPasted(name.trim() || UNNAMED, text);
    close();
  };
  return (
    <dialog ref={dialog} aria-labelledby="paste" onClose={() => (pasted.value = undefined)}>
      <form onSubmit={submitHandler(add)}>
        <h2 id="paste">Paste a table</h2>
        <label class="field">
          From a book, a spreadsheet or your notes
          <textarea
            required
            rows={10}
            spellcheck={false}
            placeholder={"d6 Weather\n1-3 Rain\n4-5 Fog\n6 Sun"}
            value={text}
            onInput={(event) => (pasted.value = event.currentTarget.value)}
          />
        </label>
        <label class="field">
          Name
          <input placeholder={UNNAMED} value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        <div class="row">
          <button class="primary">Add table</button>
          <button type="button" onClick={close}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}
