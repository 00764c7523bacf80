// The plain data that the engine returns. It matches the command line's `--json` output, with names in camelCase.
// The types in C# and Lua are generated from this file: run `node bindings/js/generate-types.js` after a change.

/** A whole number. */
type Integer = number;

/** An attribute, a column or a record's field. */
export type Value = string | number | boolean | Value[] | { [name: string]: Value };

export type Fields = Record<string, Value>;

/** A {@link Value} as the engine takes it: it is copied, so it may be read-only. An undefined property is left out. */
export type GivenValue = string | number | boolean | readonly GivenValue[] | Vars;

/** Variables by name. */
export interface Vars {
  readonly [name: string]: GivenValue | undefined;
}

/** An input that `{{ask:…}}` declares. Give it a value in `vars`. */
export interface Input {
  name: string;
  /** The values that it can have. There are none if it can have any. */
  options: string[];
  /** Its value if none is given or stored, as written. */
  default: string;
}

/** An error or a warning, with its place. Lines and columns count from 1. */
export interface Diagnostic {
  code: string;
  severity: "error" | "warning";
  message: string;
  help: string | null;
  file: string | null;
  line: Integer | null;
  column: Integer | null;
  endLine: Integer | null;
  endColumn: Integer | null;
}

/** How much one call may do. */
export interface Limits {
  /** How deep tables and directives may nest: 200. It can be raised as far as the stack allows, to at most 500. */
  depth: number;
  /** Rows, directives and other work for one result: 1,000,000. */
  steps: number;
  /** Bytes in one result: 16 MiB. */
  resultSize: number;
  /** Dice in one roll: 100,000. */
  dice: number;
  /** Bytes in one file, unpacked: 256 MiB. */
  fileSize: number;
  /** Work for one calculation of odds. */
  oddsWork: number;
}

/** A row that came up. For a macro, it is one of the items. */
export interface RolledRow {
  key: string;
  /** The subtable; for a macro, the item's key. */
  table: string;
  /** The expanded label. */
  result: string;
  /** The expanded description. */
  desc: string;
  /** The row's written position, from 1. */
  row: Integer;
  /** The roll that gave it, if dice were thrown. */
  roll?: Integer;
  id?: string;
  event?: string;
  /** The named columns. */
  fields?: Fields;
}

/** A row, a throw of dice or a directive behind a result. Its wording is meant for display, not for parsing. */
export interface Step {
  what: string;
  text: string;
  file: string | null;
  line: Integer | null;
  steps: Step[];
}

/** One result. */
export interface OutcomeData {
  text: string;
  /** The total, if dice were the target. */
  total?: Integer;
  /** The rows that were printed, in order, if a table was the target. */
  results?: RolledRow[];
  /** The names of all the events that fired, at any depth, in order. */
  events: string[];
  warnings: Diagnostic[];
  steps?: Step[];
}

/** The display name of a record's field. */
interface Caption {
  name: string;
  caption: string;
}

/** A copy of a record that a roller keeps. */
export interface RecordData {
  /** The name by which texts refer to it, such as `alien1`. */
  name: string;
  key: string;
  fields: Fields;
  captions: Caption[];
  locked: string[];
  text: string;
  events: string[];
  warnings: Diagnostic[];
  steps?: Step[];
}

export interface TableInfo {
  key: string;
  title: string;
  /** `table`, `macro`, `record` or `names`. Later releases may add others. */
  kind: string;
  /** Null for a built-in. */
  file: string | null;
  line: Integer | null;
  id: string | null;
  author: string | null;
  description: string | null;
  source: string | null;
  tags: string[];
  /** The order in which it gives its rows: `random`, `deck`, `best` and so on. */
  mode: string;
  subtables: string[];
  dependencies: string[];
  /** Its own inputs, and those of every table that it can lead to. */
  inputs: Input[];
  /** Whether it is only a plain list or grid in someone's notes. */
  loose?: boolean;
}

export interface ShownTable {
  key: string;
  title: string;
  subtable: string;
  dice: string | null;
  mode: string;
  rows: ShownRow[];
  inputs: Input[];
}

export interface ShownRow {
  label: string;
  /** An exact fraction, such as `1/6`. */
  chance: string;
  range: string | null;
  description: string;
  event: string | null;
  subtables: string[];
  fields: Fields;
  id?: string;
  /** Its `$when`, as written. `chance` takes no account of this, `weight` or `once`. */
  when?: string;
  /** Its `$weight` as written, unless that is a plain number. */
  weight?: string;
  once?: true;
}

export interface Odds {
  /** False if it was sampled. */
  exact: boolean;
  outcomes: Possibility[];
  /** The total chance of the results that are not listed, as a fraction. */
  rest: string;
  /** How far a sampled chance may be off. */
  margin: number | null;
  samples: Integer | null;
  /** For dice: the mean, as a fraction. */
  mean?: string;
  /** For dice: the standard deviation. */
  spread?: number;
  warnings: Diagnostic[];
}

export interface Possibility {
  text: string;
  /** An exact fraction, such as `1/6`. */
  chance: string;
  probability: number;
  /** For dice. */
  total?: Integer;
  /** For dice: the chance of this total or more. */
  atLeast?: number;
}

export interface RowOdds {
  exact: boolean;
  margin: number | null;
  samples: Integer | null;
  rows: RowChance[];
  warnings: Diagnostic[];
}

export interface RowChance {
  key: string;
  table: string;
  label: string;
  row: Integer;
  /** The chance that a result includes the row. */
  seen: number;
  /** How many times a result includes the row on average, or null if that is infinite. */
  expected: number | null;
}

export interface Converted {
  text: string;
  /** Warnings about what the format could not represent. */
  warnings: Diagnostic[];
}
