import type { Diagnostic } from "./data.js";
import { parse } from "./json.js";

/** Why a call failed. Its message reads `swamp.json:3: cause (help)`. */
export class TablecastError extends Error {
  override readonly name = "TablecastError";
  /** The kind of fault, such as `unknown-table` or `limit`. */
  readonly code: string;
  readonly file: string | null;
  readonly line: number | null;
  readonly column: number | null;
  /** The same as data, with the cause and the help apart. */
  readonly diagnostic: Diagnostic;

  constructor(message: string, diagnostic: Diagnostic) {
    super(message);
    this.code = diagnostic.code;
    this.file = diagnostic.file;
    this.line = diagnostic.line;
    this.column = diagnostic.column;
    this.diagnostic = diagnostic;
  }
}

/** @internal The engine throws its failures as JSON. */
export function failure(caught: unknown): unknown {
  if (typeof caught !== "string") return caught;
  const { text, error } = parse<{ text: string; error?: Diagnostic }>(caught);
  return error ? new TablecastError(text, error) : new TypeError(text);
}

/** @internal Calls the engine. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (caught) {
    throw failure(caught);
  }
}
