// This worker's copy of the files, and the library that is made from them when first needed.

import { Library, Roller } from "tablecast/core";
import type { TaskRequest } from "../engine/protocol";

let files = new Map<string, Uint8Array>();
let loaded: Library | undefined;

export function setFiles(changes: NonNullable<TaskRequest["files"]>): void {
  files = new Map(changes.map(([name, bytes]) => [name, bytes ?? files.get(name) ?? new Uint8Array()]));
  loaded = undefined;
}

export function library(): Library {
  return (loaded ??= new Library(files, { lenient: true }));
}

/** Makes a roller from a saved state. The page owns the state of play, so a worker keeps no roller between tasks. */
export function restoreRoller(state: string | undefined): Roller {
  return state === undefined ? new Roller(library()) : Roller.restore(library(), state);
}
