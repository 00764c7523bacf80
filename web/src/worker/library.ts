// This worker's copy of the files, and the library that is made from them when it is needed.

import { type Library, Roller } from "tablecast/core";
import { ReadFiles } from "tablecast/page";
import type { TaskRequest } from "../engine/protocol";

/** A task's answer that what the user asked cannot be done. Any other exception means that the worker has failed. */
export class Refusal extends Error {}

/** The changes that have yet to be read. A file that is edited many times between two tasks is read once. */
const unread = new Map<string, Uint8Array | undefined>();
let read: ReadFiles | undefined;
let built: Library | undefined;

export function setFiles(changes: TaskRequest["files"]): void {
  for (const [name, bytes] of changes) unread.set(name, bytes);
}

export function readFiles(): ReadFiles {
  read ??= new ReadFiles();
  for (const [name, bytes] of unread) {
    // The garbage collector cannot see how large a library is, so it would be slow to free it.
    built?.free();
    built = undefined;
    unread.delete(name);
    read.set(name, bytes);
  }
  return read;
}

export function library(): Library {
  const files = readFiles();
  return (built ??= files.build());
}

/** The library as it was at the last task that needed it, for work that must keep up with typing. */
export const recentLibrary = (): Library => built ?? library();

/** Lends a roller with a saved state. The page owns the state of play, so a worker keeps no roller between tasks. */
export function withRoller<T>(state: string | undefined, work: (roller: Roller) => T): T {
  return using(state === undefined ? new Roller(library()) : Roller.restore(library(), state), work);
}

/** Frees an object of the engine when `work` is done with it. */
export function using<Owned extends { free(): void }, T>(owned: Owned, work: (owned: Owned) => T): T {
  try {
    return work(owned);
  } finally {
    owned.free();
  }
}
