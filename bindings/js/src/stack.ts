// WebAssembly runs on JavaScript's stack, and running out of it would leave the engine in the middle of a change.

import { TablecastError } from "./error.js";

/** The default limit, which is small enough for a browser's worker. */
const SAFE_DEPTH = 200;

/** The costliest level of nesting takes about 2.4 KiB in V8. */
const BYTES_PER_LEVEL = 3 << 10;

const BYTES_PER_ARGUMENT = 8;

/** Refuses a raised depth limit that this thread's stack does not hold. */
export function checkRoom(depth = SAFE_DEPTH): void {
  if (depth <= SAFE_DEPTH) return;
  try {
    Reflect.apply(() => undefined, undefined, new Array((depth * BYTES_PER_LEVEL) / BYTES_PER_ARGUMENT));
  } catch {
    const message = `JavaScript's stack has no room here for a depth limit of ${depth}`;
    const nowhere = { file: null, line: null, column: null, endLine: null, endColumn: null };
    throw new TablecastError(message, { code: "limit", severity: "error", message, help: null, ...nowhere });
  }
}
