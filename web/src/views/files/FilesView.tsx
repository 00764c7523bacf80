import { reset } from "../../app/play";
import { exportEverything, exportState } from "../../app/exporting";
import { importBackup } from "../../app/importing";
import { unpack } from "../../engine/unpack";
import { Fold } from "../parts/Fold";
import { useAsync } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { AddButtons } from "./AddButtons";
import { FileList } from "./FileList";
import { Picker } from "./Picker";

function importFirst([file]: File[]): void {
  if (file)
    importBackup(
      file.name,
      file.arrayBuffer().then((buffer) => new Uint8Array(buffer)),
    );
}

export function FilesView() {
  return (
    <div class="files">
      <section class="page" aria-labelledby="files">
        <h2 id="files">Your files</h2>
        <p class="blurb">
          Markdown, text, CSV, Excel and OpenDocument sheets, HTML, JSON, YAML, Foundry VTT, Datasworn, Tracery and
          Inspiration Pad. They stay in this browser and are sent nowhere.
        </p>
        <AddButtons />
        <FileList />
      </section>
      <div class="margin">
        <section aria-labelledby="everything">
          <h2 id="everything">Keep a copy</h2>
          <p>
            One file holds your tables, the log and the state of play. Importing it adds to what is here, and replaces
            nothing unless you say so.
          </p>
          <div class="row">
            <button class="primary" onClick={exportEverything}>
              <Icon name="download" />
              Export everything
            </button>
            <Picker picks="file" onPick={importFirst}>
              Import
            </Picker>
          </div>
        </section>
        <section aria-labelledby="state">
          <h2 id="state">State of play</h2>
          <p>
            Dealt cards, places in lists, stored values and records. It is the same file that{" "}
            <code>tablecast --state</code> reads and writes.
          </p>
          <div class="row">
            <button onClick={exportState}>Export state</button>
            <Picker picks="file" onPick={importFirst}>
              Import state
            </Picker>
            <button onClick={() => reset()}>Reset state</button>
          </div>
        </section>
        <Fold title="Licences">{() => <Licences />}</Fold>
      </div>
    </div>
  );
}

const Licences = () => <pre>{useAsync(() => unpack("licences").text(), []).value}</pre>;
