// WebAssembly runs on JavaScript's stack, and an overflow inside it would leave the engine's state half updated. So the
// room on the stack is checked before each call, and the engine asks again whenever it nests deeply.

/** This must match `FRAME_BYTES` in xtask/src/stack_probe.rs. */
const FRAME_BYTES = 8 << 10;

/** The costliest level of nesting takes about 2.4 KiB in V8. */
export const BYTES_PER_LEVEL = 3 << 10;

/** What the engine may use between two checks. V8 needs 40 KiB to compile a function that the engine calls back. */
const BYTES_PER_CHECK = 64 << 10;

/** The engine makes no check in its first 16 levels of nesting. */
export const BYTES_PER_CALL = BYTES_PER_CHECK + 16 * BYTES_PER_LEVEL;

export interface StackProbe {
  /** Overflows, harmlessly, unless the stack has room for this many frames. */
  probeStack(frames: number): void;
}

let probe: StackProbe | undefined;

export function setStackProbe(exports: StackProbe): void {
  probe = exports;
}

/** Throws JavaScript's own error for a stack overflow, unless there is room for a call into the engine. */
export function requireStack(bytes = BYTES_PER_CALL): void {
  probe?.probeStack(Math.ceil(bytes / FRAME_BYTES));
}

/** Whether the stack has this much room. The default is enough for the engine to go a level deeper. */
export function hasStack(bytes = BYTES_PER_CHECK): boolean {
  try {
    requireStack(bytes);
    return true;
  } catch {
    return false;
  }
}
