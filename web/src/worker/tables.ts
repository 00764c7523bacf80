// The tasks that list and check the tables. None of them needs the state of play.

import { type Diagnostic, isTableFile, Library } from "tablecast/core";
import { allTables, type TableSummary } from "tablecast/page";
import { targetOf } from "./aim";
import { library } from "./library";

export interface ListedTable extends TableSummary {
  /** The target that rolls the whole table. */
  target: string;
  /** In a file that sorts its tables into collections, as Datasworn does, those that it is in, outermost first. */
  parents: string[];
  /** Its title, after its nearest parent's. */
  label: string;
}

/** A diagnostic that always has a start and an end position. */
export interface Finding extends Diagnostic {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Returns which of these names are table files, and the size limit for a file. */
export const fileRules = (names: string[]) => ({
  isTableFile: names.map(isTableFile),
  maxBytes: new Library().limits.fileSize,
});

export function tables(): ListedTable[] {
  const all = allTables(library());
  const hasCollections = filesWithCollections(all);
  const listed = all.map((table) => ({
    ...table,
    // The engine uses the key as the title of a table that has none.
    title: table.title === table.key ? inWords(table.key.replace(/^.*\/(?=.)/, "")) : table.title,
    target: targetOf({ key: table.key }),
    parents: hasCollections.has(table.file) ? parentsOf(table.key) : [],
    label: "",
  }));
  tellApart(listed.filter(({ file, parents, isUnlisted }) => file !== null && parents.length === 0 && !isUnlisted));
  for (const table of listed) table.label = [...table.parents.slice(-1), table.title].join(": ");
  return listed;
}

const inWords = (key: string) => key.replaceAll("_", " ").replace(/^\p{Ll}(?!\d)/u, (first) => first.toUpperCase());

/** Returns the data files in which every key is a path. In notes, a path only tells two tables of one name apart. */
function filesWithCollections(all: TableSummary[]): Set<string | null> {
  const files = new Set(all.map(({ file }) => file).filter((file) => file && /\.(jsonc?|ya?ml)$|^[^.]*$/i.test(file)));
  for (const { file, key } of all) if (!key.includes("/")) files.delete(file);
  return files;
}

/** The first part of a key names the whole package, and `oracles` is Datasworn's word for tables. */
const parentsOf = (key: string) =>
  key
    .split("/")
    .slice(1, -1)
    .filter((part) => part !== "oracles")
    .map(inWords);

/** Adds part of the key to titles that several tables share: `Weather (spring)`. */
function tellApart(tables: ListedTable[]): void {
  const common = new Map<string, string[]>();
  for (const { title, key } of tables) {
    const parts = key.split("/");
    common.set(title, common.get(title)?.filter((part) => parts.includes(part)) ?? parts);
  }
  for (const table of tables) {
    const own = table.key.split("/").filter((part) => !common.get(table.title)?.includes(part));
    const note = own.join(", ").replaceAll("_", " ");
    if (note !== "" && note !== table.title.toLowerCase()) table.title += ` (${note})`;
  }
}

export const prepare = (): void => void library();

export const check = () => library().check().map(toFinding);

export const loadErrors = () =>
  library()
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(toFinding);

function toFinding(found: Diagnostic): Finding {
  const [line, column] = [found.line ?? 1, found.column ?? 1];
  return { ...found, line, column, endLine: found.endLine ?? line, endColumn: found.endColumn ?? column };
}
