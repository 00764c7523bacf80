// A result in the log, as it is stored and exported. Every later release must read this shape.

export interface Step {
  what: string;
  text: string;
  steps: Step[];
}

/** A record's field. The first release logged only its name, caption and text. */
export interface Field {
  name: string;
  caption: string;
  text: string;
  /** Its path from the outermost record, such as `shops.2.keeper`. */
  path?: string;
  isLocked?: boolean;
  /** The fields of each record that it holds. */
  records?: Field[][];
}

export interface LoggedRecord {
  name: string;
  fields: Field[];
}

/** What the user has chosen for a table, as it was typed. Every way to roll the table uses it. */
export interface Aim {
  key: string;
  subtable?: string;
  modifier?: string;
  /** What real dice showed, before the modifier. For `eachColumn` it may be several numbers. */
  rolled?: string;
  eachColumn?: boolean;
  inputs?: Record<string, string>;
  /** For a name list. */
  gender?: string;
  invent?: boolean;
}

/** What to roll, and how, in the engine's notation. */
export interface Request {
  how: "roll" | "make" | "name" | "say";
  target: string;
  /** Targets that are rolled instead, each for a line of its own. */
  columns?: { caption: string; target: string }[];
  vars?: Record<string, string>;
  eachColumn?: boolean;
  rollDice?: boolean;
  follow?: boolean;
}

export interface Result {
  text: string;
  steps: Step[];
  warnings: string[];
  record?: LoggedRecord;
}

export interface Entry extends Result {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  title: string;
  /** The name that the user has given its record. */
  name?: string;
  request: Request;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const isText = (value: unknown) => typeof value === "string";
const isListOf = (value: unknown, isItem: (item: unknown) => boolean) => Array.isArray(value) && value.every(isItem);
const hasTexts = (value: unknown, ...names: string[]): value is Record<string, unknown> =>
  isObject(value) && names.every((name) => isText(value[name]));

const isStep = (value: unknown): boolean => hasTexts(value, "what", "text") && isListOf(value.steps, isStep);
const isField = (value: unknown): boolean =>
  hasTexts(value, "name", "caption", "text") && isListOf(value.records ?? [], (fields) => isListOf(fields, isField));
const isRecord = (value: unknown) => hasTexts(value, "name") && isListOf(value.fields, isField);

export const isTextList = (value: unknown): value is string[] => isListOf(value, isText);

export function isEntry(value: unknown): value is Entry {
  return (
    hasTexts(value, "id", "title", "text") &&
    typeof value.time === "number" &&
    !Number.isNaN(new Date(value.time).getTime()) &&
    isText(value.name ?? "") &&
    hasTexts(value.request, "how", "target") &&
    isListOf(value.steps, isStep) &&
    isTextList(value.warnings) &&
    (value.record === undefined || isRecord(value.record))
  );
}
