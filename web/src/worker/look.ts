// Looking at the tables.

import {
  type Diagnostic,
  isTableFile,
  Library,
  type ShownRow,
  type ShownTable,
  TablecastError,
  type TableInfo,
} from "tablecast/core";
import { library } from "./shelf";
import { numberOf, textOf } from "./values";

export type Listed = TableInfo;

export interface Finding extends Diagnostic {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface SheetRow extends Pick<ShownRow, "range" | "chance" | "description" | "subtables"> {
  /** From 1. */
  number: number;
  cells: string[];
  probability: number;
}

/** Some of a table's rows. */
export interface Sheet extends Pick<ShownTable, "subtable" | "dice" | "mode"> {
  columns: string[];
  from: number;
  total: number;
  rows: SheetRow[];
  mostLikely: number;
}

export const admit = (names: string[]) => ({
  isTableFile: names.map(isTableFile),
  mostBytes: new Library().limits.fileSize,
});

/** Where several of the user's tables have one title, their keys tell them apart: `Weather (spring)`. */
export function tables(): Listed[] {
  const all = library().list().map(titled);
  const common = new Map<string, string[]>();
  for (const { title, key } of all.filter(({ file }) => file !== null)) {
    const parts = key.split("/");
    common.set(title, common.get(title)?.filter((part) => parts.includes(part)) ?? parts);
  }
  return all.map((table) => {
    const own = table.key.split("/").filter((part) => !common.get(table.title)?.includes(part));
    const note = own.join(", ").replaceAll("_", " ");
    const needsNote = table.file !== null && note !== "" && note !== table.title.toLowerCase();
    return needsNote ? { ...table, title: `${table.title} (${note})` } : table;
  });
}

/** A table with no title of its own has its key for one. */
function titled(table: Listed): Listed {
  if (table.title !== table.key) return table;
  return { ...table, title: table.key.replaceAll("_", " ").replace(/^\p{Ll}(?!\d)/u, (first) => first.toUpperCase()) };
}

export const check = () => library().check().map(placed);

export const loadErrors = () =>
  library()
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(placed);

function placed(found: Diagnostic): Finding {
  const [line, column] = [found.line ?? 1, found.column ?? 1];
  return { ...found, line, column, endLine: found.endLine ?? line, endColumn: found.endColumn ?? column };
}

/** A number rolled by hand is not a row's place where weights differ, so such a table is shown with its ranges. */
function show(target: string): ShownTable {
  const shown = library().show(target);
  const isEven = shown.rows.every(({ chance }) => chance === shown.rows[0]?.chance);
  if (shown.dice !== null || shown.mode !== "random" || isEven) return shown;
  try {
    const ranged = library().show(`${target}@+0`);
    return { ...ranged, dice: ranged.dice?.replace(/^1(d\d+)\+0$/, "$1") ?? null };
  } catch (error) {
    // A name list, for one, has no roll to change.
    if (error instanceof TablecastError) return shown;
    throw error;
  }
}

/** Kept so that turning the pages of a long table is quick. */
let last: { library: Library; target: string; shown: ShownTable } | undefined;

export function sheet(target: string, start: number, most: number): Sheet {
  if (last?.library !== library() || last.target !== target) {
    last = { library: library(), target, shown: show(target) };
  }
  const { subtable, dice, mode, rows: all } = last.shown;
  const from = start < all.length ? start : 0;
  const some = all.slice(from, from + most);
  const fields = [...new Set(some.flatMap((row) => Object.keys(row.fields)))];
  // In a table from a grid, the label is one of the columns too.
  const hasLabels =
    fields.length === 0 || some.some((row) => row.label && !Object.values(row.fields).map(textOf).includes(row.label));
  const rows = some.map(({ label, fields: values, range, chance, description, subtables }, at) => ({
    number: from + at + 1,
    cells: [...(hasLabels ? [label] : []), ...fields.map((name) => textOf(values[name]))],
    probability: numberOf(chance),
    ...{ range, chance, description, subtables },
  }));
  const mostLikely = Math.max(...rows.map(({ probability }) => probability));
  const columns = hasLabels ? ["Result", ...fields] : fields;
  return { subtable, dice, mode, columns, from, total: all.length, rows, mostLikely };
}
