// What only the page in `web/` calls. The package does not export this module, and it may change in any release.

import type * as wasm from "../generated/engine.js";
import type { TableInfo } from "./data.js";
import { engine } from "./engine.js";
import { callEngine } from "./error.js";
import { Library } from "./library.js";
import type { Roller } from "./roller.js";

export interface TableSummary extends Pick<
  TableInfo,
  "key" | "title" | "kind" | "file" | "line" | "description" | "tags" | "mode" | "subtables"
> {
  /** Whether it is only a plain list in someone's notes, which {@link Library.tables} leaves out. */
  isUnlisted: boolean;
}

export interface RecordField {
  name: string;
  caption: string;
  text: string;
  /** Its path from the outermost record, such as `shops.2.keeper`. */
  path: string;
  isLocked: boolean;
  /** The fields of each record that it holds. */
  records?: RecordField[][];
}

/** Files that stay read, so that an edit costs the reading of one file. */
export class ReadFiles {
  readonly #files: wasm.ReadFiles = new (engine().ReadFiles)();

  /** Reads a file, or forgets it if there are no bytes. */
  set(name: string, bytes: Uint8Array | undefined): void {
    callEngine(() => this.#files.set(name, bytes));
  }

  /** Builds a library from the files that are named, or else from all. */
  build(only?: string[]): Library {
    const built = callEngine(() => this.#files.build(only));
    return new Library({}, {}, built);
  }

  /** Returns the names of the files that a table can need. */
  neededBy(library: Library, key: string): string[] {
    return callEngine(() => this.#files.neededBy(library.handle.get(), key));
  }
}

const callForJson = (call: () => string): unknown => JSON.parse(callEngine(call)) ?? undefined;

export const allTables = (library: Library) =>
  callForJson(() => engine().allTables(library.handle.get())) as TableSummary[];

/** Returns the name and the text of a file that has a built-in table and its parts. */
export const builtInFile = (key: string) => callEngine(() => engine().builtInFile(key)) as [string, string];

/** Returns the `@ROLL` of a target, for a modifier and a number rolled by hand as they were typed. */
export const rollOverride = (library: Library, target: string, modifier: string, rolled: string): string | undefined =>
  callEngine(() => engine().rollOverride(library.handle.get(), target, modifier, rolled));

/** For a table that deals its rows, returns how many cards each row has left, and how many it has. */
export const cardsByRow = (roller: Roller, target: string) =>
  callForJson(() => engine().cardsByRow(roller.handle.get(), target)) as [left: number, all: number][] | undefined;

/** Returns the titles of the tables that ran out and started again since the roller was restored. */
export const reshuffledTables = (roller: Roller): string[] =>
  callEngine(() => engine().reshuffledTables(roller.handle.get()));

export const recordFields = (roller: Roller, name: string) =>
  callForJson(() => engine().recordFields(roller.handle.get(), name)) as RecordField[] | undefined;

export const renameRecord = (roller: Roller, old: string, name: string): void =>
  callEngine(() => engine().renameRecord(roller.handle.get(), old, name));

/** Moves a table's state to its new key. */
export const renameTable = (roller: Roller, old: string, key: string): void =>
  callEngine(() => engine().renameTable(roller.handle.get(), old, key));

/** Forgets a stored value or a record, and leaves alone a table of the same name. */
export const forget = (roller: Roller, name: string): void =>
  callEngine(() => engine().forget(roller.handle.get(), name));

export interface Completions {
  /** The text just before the cursor that an item replaces. */
  replaced: string;
  items: { label: string; insert: string; detail: string }[];
}

/** Returns what can be typed between two parts of a file's text. */
export const complete = (library: Library, file: string, before: string, after: string) =>
  callForJson(() => engine().complete(library.handle.get(), file, before, after)) as Completions | undefined;

export const syntaxHelp = () =>
  callForJson(() => engine().syntaxHelp()) as { group: string; example: string; meaning: string }[];
