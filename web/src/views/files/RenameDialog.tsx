import { useState } from "preact/hooks";
import { rename } from "../../app/renaming";
import { Dialog, dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";

/** `path` is a file's name, or a folder's with a `/` at its end. */
export function RenameButton({ path }: { path: string }) {
  return (
    <IconButton icon="label" label={`Rename ${path}`} onClick={() => (dialog.value = <RenameDialog path={path} />)} />
  );
}

function RenameDialog({ path }: { path: string }) {
  const [typed, setTyped] = useState(path.replace(/\/$/, ""));
  return (
    <Dialog title={`Rename ${path}`} submit={{ label: "Rename", run: () => rename(path, typed) }}>
      <label class="field">
        New name
        <input required value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      </label>
      <p class="quiet">A table with no heading is named after its file, so its name changes too.</p>
    </Dialog>
  );
}
