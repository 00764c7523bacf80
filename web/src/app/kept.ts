// The actions on records and stored values.

import { playWorker } from "../engine/engine";
import { entryKey, log, STATE_KEY } from "../storage/data";
import type { Entry, Field } from "../storage/entry";
import type { RecordEdit } from "../worker/kept";
import { perform } from "./history";
import { attempt, notify } from "./notices";
import { changeState, withState } from "./state";

/** A record in the state, and the result in the log through which the user is changing it, if there is one. */
export interface RecordRef {
  name: string;
  entryId?: string;
}

/** Edits a record, and the results in the log that show it. `label` says what is done, as in `Lock Mood`. */
export function editRecord({ name, entryId }: RecordRef, edit: RecordEdit, label: string): void {
  attempt(label.charAt(0).toLowerCase() + label.slice(1), async () => {
    let [changed, warnings] = [[] as Field[], [] as string[]];
    const actions = await perform(label, async () => {
      const named = log.value.filter((entry) => entry.record?.name === name);
      const logged = named.flatMap(({ record }) => record ?? []);
      const { before, isSame, result, state } = await withState((saved) =>
        playWorker.ask("editRecord", saved, name, edit, logged),
      );
      const entries = named.filter((_, at) => isSame[at]);
      if (entryId !== undefined && !entries.some(({ id }) => id === entryId))
        throw new Error("the state of play no longer holds this record");
      [changed, warnings] = [changedFields(before, result.record?.fields ?? []), result.warnings];
      const updated = (entry: Entry): [string, unknown] => {
        const name = edit.action === "rename" ? edit.name : entry.name;
        return [entryKey(entry.id), { ...entry, ...result, name, steps: [...entry.steps, ...result.steps] }];
      };
      return new Map([[STATE_KEY, state], ...entries.map(updated)]);
    });
    if (edit.action !== "reroll" && edit.action !== "set") return;
    const others = changed.filter(({ path }) => edit.path !== "" && !`${path}.`.startsWith(`${edit.path}.`));
    const own = changed.find(({ path }) => path === edit.path);
    const captions = [...new Set(others.map(({ caption }) => caption))].join(", ");
    const text = own ? `${own.caption}: ${own.text}` : changed.length > 0 ? "Rolled again." : "It came out the same.";
    notify({ text, details: [...(captions ? [`Changed with it: ${captions}.`] : []), ...warnings], actions });
  });
}

const leaves = (fields: Field[]): Field[] => fields.flatMap((field) => field.records?.flatMap(leaves) ?? field);

function changedFields(before: Field[], after: Field[]): Field[] {
  const old = new Map(leaves(before).map(({ path, text }) => [path, text]));
  return leaves(after).filter(({ path, text }) => old.get(path) !== text);
}

export function storeValue(name: string, typed: string): void {
  attempt(`store ${name}`, () =>
    changeState(`Set ${name} to ${typed}`, (saved) => playWorker.ask("storeValue", saved, name, typed)),
  );
}

export function forget(name: string): void {
  attempt(`forget ${name}`, async () => {
    const actions = await changeState(`Forget ${name}`, (saved) => playWorker.ask("forget", saved, name));
    notify({ text: `Forgot ${name}.`, actions });
  });
}
