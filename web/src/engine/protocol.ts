// The messages between the page and its workers.

import type { Bytes } from "../storage/data";
import type { Tasks } from "../worker/tasks";

export type TaskName = keyof Tasks;

export interface TaskRequest {
  id: number;
  task: TaskName;
  input: unknown[];
  /** The engine's WebAssembly. It is sent with a worker's first request only. */
  wasm?: Bytes;
  /** The files that are new or changed since the last request, and with no bytes those that are gone. */
  files: [name: string, bytes: Bytes | undefined][];
}

export interface TaskError {
  message: string;
  /** The engine's error code, such as `bad-state`. If there is none, the worker itself has failed. */
  code?: string;
}

export type TaskResponse = { id: number; value: unknown } | { id: number; error: TaskError };
