import type { Diagnostic } from "./data.js";
import { parse } from "./json.js";
import { requireStack } from "./stack.js";

/** Why a call failed. Its message reads `swamp.json:3: cause (help)`. */
export class TablecastError extends Error {
  override readonly name = "TablecastError";
  /** The kind of problem, such as `unknown-table` or `limit`. */
  readonly code: string;
  readonly file: string | null;
  readonly line: number | null;
  readonly column: number | null;
  /** The error as plain data, with the message and the help as separate properties. */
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

/** @internal Turns the JSON string that the engine throws into an error. Anything else is returned unchanged. */
export function toError(caught: unknown): unknown {
  if (typeof caught !== "string") return caught;
  const { text, error } = parse<{ text: string; error?: Diagnostic }>(caught);
  return error ? new TablecastError(text, error) : new TypeError(text);
}

/** @internal Runs a call into the engine, and rethrows its failure as an error object. */
export function callEngine<T>(call: () => T): T {
  requireStack();
  try {
    return call();
  } catch (caught) {
    throw toError(caught);
  }
}
