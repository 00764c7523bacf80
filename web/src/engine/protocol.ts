// What passes between the page and its workers.

import type { Bytes } from "../storage/kept";
import type { Tasks } from "../worker/tasks";

export type TaskName = keyof Tasks;

export interface Question {
  id: number;
  task: TaskName;
  input: unknown[];
  /** With the first question only. */
  wasm?: Bytes;
  /** When the files have changed: all their names in order, with the bytes of those that are new. */
  files?: [name: string, bytes: Bytes | undefined][];
}

export interface Fault {
  message: string;
  /** The engine's code, such as `bad-state`. Without one, the worker itself has failed. */
  code?: string;
}

export type Answer = { id: number; value: unknown } | { id: number; fault: Fault };
