// The tasks that list, show and check the tables. None of them needs the state of play.

import {
  type Diagnostic,
  isTableFile,
  Library,
  type ShownRow,
  type ShownTable,
  TablecastError,
  type TableInfo,
} from "tablecast/core";
import { library } from "./library";
import { parse, type ParsedText, target } from "./notation";
import { fractionToNumber, textOf } from "./values";

export interface ListedTable extends TableInfo {
  /** The target that rolls the whole table. */
  target: string;
}

/** A diagnostic that always has a start and an end position. */
export interface Finding extends Diagnostic {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface DisplayRow extends Pick<ShownRow, "range" | "chance" | "subtables" | "when" | "weight" | "once"> {
  /** The row's position in the table, counted from 1. */
  number: number;
  cells: ParsedText[];
  description: ParsedText | undefined;
  probability: number;
}

/** One page of a table's rows. */
export interface RowPage extends Pick<ShownTable, "subtable" | "dice" | "mode"> {
  columns: string[];
  from: number;
  total: number;
  rows: DisplayRow[];
  maxProbability: number;
}

/** Returns which of these names are table files, and the size limit for a file. */
export const fileRules = (names: string[]) => ({
  isTableFile: names.map(isTableFile),
  maxBytes: new Library().limits.fileSize,
});

/** Lists the tables. If several of the user's share a title, part of the key is added to it: `Weather (spring)`. */
export function tables(): ListedTable[] {
  const all = library()
    .list()
    .map((table) => withReadableTitle({ ...table, target: target({ key: table.key }) }));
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

/** The engine uses the key as the title of a table that has none. This makes such a title read like words. */
function withReadableTitle(table: ListedTable): ListedTable {
  if (table.title !== table.key) return table;
  return { ...table, title: table.key.replaceAll("_", " ").replace(/^\p{Ll}(?!\d)/u, (first) => first.toUpperCase()) };
}

export const check = () => library().check().map(toFinding);

export const loadErrors = () =>
  library()
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(toFinding);

function toFinding(found: Diagnostic): Finding {
  const [line, column] = [found.line ?? 1, found.column ?? 1];
  return { ...found, line, column, endLine: found.endLine ?? line, endColumn: found.endColumn ?? column };
}

/**
 * Shows a table, with ranges if its rows have unequal weights. In such a table a number rolled by hand does not
 * select the row with that number, so row numbers would mislead. Adding the modifier `+0` makes the engine give ranges.
 */
function showWithRanges(targetText: string): ShownTable {
  const shown = library().show(targetText);
  const isEven = shown.rows.every(({ chance }) => chance === shown.rows[0]?.chance);
  if (shown.dice !== null || shown.mode !== "random" || isEven) return shown;
  try {
    const ranged = library().show(`${targetText}@+0`);
    return { ...ranged, dice: ranged.dice?.replace(/^1(d\d+)\+0$/, "$1") ?? null };
  } catch (error) {
    // Some targets, such as name lists, take no modifier.
    if (error instanceof TablecastError) return shown;
    throw error;
  }
}

/** The last table shown. It is cached so that paging through a long table is quick. */
let cached: { library: Library; target: string; shown: ShownTable } | undefined;

export function rowPage(targetText: string, start: number, pageSize: number): RowPage {
  if (cached?.library !== library() || cached.target !== targetText) {
    cached = { library: library(), target: targetText, shown: showWithRanges(targetText) };
  }
  const { subtable, dice, mode, rows: all } = cached.shown;
  const from = start < all.length ? start : 0;
  const onPage = all.slice(from, from + pageSize);
  const fields = [...new Set(onPage.flatMap((row) => Object.keys(row.fields)))];
  // In a table read from a grid, the label repeats one of the fields, so it needs no column of its own.
  const hasLabels =
    fields.length === 0 ||
    onPage.some((row) => row.label && !Object.values(row.fields).map(textOf).includes(row.label));
  const rows = onPage.map(
    ({ label, fields: values, range, chance, description, subtables, when, weight, once }, at) => ({
      number: from + at + 1,
      cells: [...(hasLabels ? [label] : []), ...fields.map((name) => textOf(values[name]))].map(parse),
      description: description ? parse(description) : undefined,
      probability: fractionToNumber(chance),
      ...{ range, chance, subtables, when, weight, once },
    }),
  );
  const maxProbability = Math.max(...rows.map(({ probability }) => probability));
  const columns = hasLabels ? ["Result", ...fields] : fields;
  return { subtable, dice, mode, columns, from, total: all.length, rows, maxProbability };
}
