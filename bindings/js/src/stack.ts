// WebAssembly runs on JavaScript's stack, and a stack overflow would leave the engine's state half updated.

import { TablecastError } from "./error.js";

/** The default limit, which is small enough for a browser's worker. */
const SAFE_DEPTH = 200;

/** The costliest level of nesting takes about 2.4 KiB in V8. */
const BYTES_PER_LEVEL = 3 << 10;

const BYTES_PER_ARGUMENT = 8;

/** Throws if this thread's stack is too small for a raised depth limit. */
export function checkStackSpace(depth = SAFE_DEPTH): void {
  if (depth <= SAFE_DEPTH) return;
  try {
    // Arguments are passed on the stack, so a call with this many overflows if the engine could.
    Reflect.apply(() => undefined, undefined, new Array((depth * BYTES_PER_LEVEL) / BYTES_PER_ARGUMENT));
  } catch {
    const message = `JavaScript's stack has no room here for a depth limit of ${depth}`;
    const noPlace = { file: null, line: null, column: null, endLine: null, endColumn: null };
    throw new TablecastError(message, { code: "limit", severity: "error", message, help: null, ...noPlace });
  }
}
