import { pickedFiles } from "../../app/incoming";
import { addFiles } from "../../app/adding";
import { Icon } from "../parts/Icon";
import { openPasteDialog } from "./PasteDialog";
import { Picker } from "./Picker";

const add = (chosen: File[]) => addFiles(pickedFiles(chosen));

export function AddButtons() {
  return (
    <div class="add" role="group" aria-label="Add tables">
      <p class="quiet">Drop your own tables anywhere, or add</p>
      <Picker picks="files" onPick={add}>
        <Icon name="plus" />
        Files
      </Picker>
      <Picker picks="folder" onPick={add}>
        <Icon name="folder" />
        Folder
      </Picker>
      <button onClick={() => openPasteDialog()}>
        <Icon name="paste" />
        Paste
      </button>
    </div>
  );
}
