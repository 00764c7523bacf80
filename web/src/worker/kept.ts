// The tasks that show and change what the state of play keeps by name: records and stored values.

import type { RolledRecord, Roller, Value } from "tablecast/core";
import { forget as forgetName, recordFields, renameRecord, renameTable } from "tablecast/page";
import type { Field, LoggedRecord } from "../storage/entry";
import { Refusal, withRoller } from "./library";
import { resultOf } from "./play";
import { textOf, typedValue } from "./values";

/** A change to a record. An empty path means the whole record. */
export type RecordEdit =
  | { action: "reroll" | "lock" | "unlock"; path: string }
  | { action: "set"; path: string; typed: string }
  | { action: "rename"; name: string };

export const kept = (state: string | undefined) =>
  withRoller(state, (roller) => ({
    values: roller.storedNames().map((name) => ({ name, text: textOf(roller.stored(name)) })),
    records: roller.records(),
  }));

export const fieldsOf = (state: string | undefined, name: string): Field[] =>
  withRoller(state, (roller) => recordFields(roller, name) ?? []);

export const storeValue = (state: string | undefined, name: string, typed: string): string =>
  withRoller(state, (roller) => {
    roller.store(name, typedValue(typed, roller.stored(name)));
    return roller.save();
  });

export const forget = (state: string | undefined, name: string): string =>
  withRoller(state, (roller) => {
    forgetName(roller, name);
    return roller.save();
  });

export const renameTables = (state: string | undefined, keys: [old: string, key: string][]): string =>
  withRoller(state, (roller) => {
    for (const [old, key] of keys) renameTable(roller, old, key);
    return roller.save();
  });

/**
 * Edits the record `name`, and returns which of the `logged` records were that one. After a reset or an import, the
 * same name may belong to a different record.
 */
export const editRecord = (state: string | undefined, name: string, edit: RecordEdit, logged: LoggedRecord[]) =>
  withRoller(state, (roller) => {
    const [before, values] = [recordFields(roller, name), roller.record(name)?.fields];
    if (!before || !values) throw new Refusal("the state of play no longer holds this record");
    // The first release logged a field's value as `textOf` writes it.
    const isCurrent = ({ name, text }: Field) =>
      text === before.find((field) => field.name === name)?.text || text === textOf(values[name]);
    const isSame = logged.map(({ fields }) => fields.every(isCurrent));
    return { before, isSame, result: resultOf(roller, apply(roller, name, edit, values)), state: roller.save() };
  });

function apply(roller: Roller, name: string, edit: RecordEdit, values: Value): RolledRecord {
  const options = { explain: true };
  switch (edit.action) {
    case "reroll":
      return roller.reroll(name, edit.path, options);
    case "set":
      return roller.setField(name, edit.path, typedValue(edit.typed, valueAt(values, edit.path)), options);
    case "lock":
    case "unlock":
      return roller[edit.action](name, edit.path);
    case "rename":
      renameRecord(roller, name, edit.name);
      return roller.record(edit.name) as RolledRecord;
  }
}

function valueAt(whole: Value, path: string): Value | undefined {
  const step = (value: Value | undefined, part: string) =>
    Array.isArray(value) ? value[Number(part) - 1] : typeof value === "object" ? value[part] : undefined;
  return path.split(".").reduce(step, whole);
}
