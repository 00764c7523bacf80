// A result in the log, as it is stored and exported. Every later release must read this shape.

export interface Step {
  what: string;
  text: string;
  steps: Step[];
}

export interface Field {
  name: string;
  caption: string;
  text: string;
}

/** What to roll, and how. */
export interface Request {
  how: "roll" | "make" | "name";
  target: string;
  eachColumn?: boolean;
  rollDice?: boolean;
  follow?: boolean;
}

export interface Result {
  text: string;
  steps: Step[];
  warnings: string[];
  record?: { name: string; fields: Field[] };
}

export interface Entry extends Result {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  title: string;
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
const isField = (value: unknown) => hasTexts(value, "name", "caption", "text");
const isRecord = (value: unknown) => hasTexts(value, "name") && isListOf(value.fields, isField);

export function isEntry(value: unknown): value is Entry {
  return (
    hasTexts(value, "id", "title", "text") &&
    typeof value.time === "number" &&
    !Number.isNaN(new Date(value.time).getTime()) &&
    hasTexts(value.request, "how", "target") &&
    isListOf(value.steps, isStep) &&
    isListOf(value.warnings, isText) &&
    (value.record === undefined || isRecord(value.record))
  );
}
