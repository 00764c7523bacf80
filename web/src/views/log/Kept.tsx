// What the state of play keeps by name: stored values and records.

import { useState } from "preact/hooks";
import { tables } from "../../app/catalog";
import { forget, storeValue } from "../../app/kept";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import { Fold } from "../parts/Fold";
import { once, submitHandler, useAsync } from "../parts/hooks";
import { IconButton } from "../parts/IconButton";
import { ShowMore } from "../parts/ShowMore";
import { TextField } from "../parts/TextField";
import { EditButton, RecordFields } from "./RecordFields";

export function Kept() {
  const { value: { values = [], records = [] } = {} } = useAsync(
    () => playWorker.ask("kept", state.value),
    [state.value],
  );
  return (
    <div class="log kept">
      <section class="result-card" aria-labelledby="stored">
        <h3 id="stored">Stored values</h3>
        <p class="quiet">Tables can read these, and one answers any input of the same name.</p>
        <ShowMore items={values} step={50}>
          {(shown) =>
            shown.map(({ name, text }) => (
              <div key={name} class="stored">
                <b>{name}</b>
                <TextField label={name} value={text} onCommit={(typed) => storeValue(name, typed)} />
                <ForgetButton name={name} />
              </div>
            ))
          }
        </ShowMore>
        <NewValue />
      </section>
      <section class="result-card" aria-labelledby="records">
        <h3 id="records">Records</h3>
        {records.length === 0 && <p class="quiet">None yet. A character or a village that you make is kept here.</p>}
        <ShowMore items={records} step={50}>
          {(shown) =>
            shown.map((name) => (
              <Fold key={name} title={name}>
                {() => <KeptRecord name={name} />}
              </Fold>
            ))
          }
        </ShowMore>
      </section>
    </div>
  );
}

const ForgetButton = ({ name }: { name: string }) => (
  <IconButton icon="remove" label={`Forget ${name}`} onClick={once(() => forget(name))} />
);

function NewValue() {
  const [[name, typed], setBoth] = useState<[string, string]>(["", ""]);
  const add = () => {
    storeValue(name.trim(), typed);
    setBoth(["", ""]);
  };
  return (
    <form class="stored" onSubmit={submitHandler(add)}>
      <input
        required
        aria-label="Name of a new value"
        placeholder="Name"
        autoCapitalize="off"
        value={name}
        onInput={(event) => setBoth([event.currentTarget.value, typed])}
      />
      <input
        aria-label="New value"
        placeholder="Value"
        value={typed}
        onInput={(event) => setBoth([name, event.currentTarget.value])}
      />
      <button>Store</button>
    </form>
  );
}

function KeptRecord({ name }: { name: string }) {
  const [isEditing, setEditing] = useState(false);
  const { value: fields = [] } = useAsync(
    () => playWorker.ask("fieldsOf", state.value, name),
    [state.value, tables.value],
  );
  return (
    <>
      <RecordFields record={{ name }} fields={fields} isEditing={isEditing} />
      <div class="row">
        <EditButton title={name} isEditing={isEditing} onChange={setEditing} />
        <ForgetButton name={name} />
      </div>
    </>
  );
}
