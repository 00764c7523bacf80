// Runs the engine in web workers, so that no task can freeze the page.

import { type Files, files } from "../storage/data";
import type { Tasks } from "../worker/tasks";
import { embedded } from "./embedded";
import type { TaskError, TaskName, TaskRequest, TaskResponse } from "./protocol";

export class EngineError extends Error {
  readonly code: string | undefined;

  constructor({ message, code }: TaskError) {
    super(message);
    this.code = code;
  }
}

const STOPPED = { message: "stopped", code: "stopped" };

export const wasStopped = (error: unknown) => error instanceof EngineError && error.code === STOPPED.code;

function changes(before: Files, after: Files): TaskRequest["files"] {
  if (before === after) return [];
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return names.filter((name) => before.get(name) !== after.get(name)).map((name) => [name, after.get(name)]);
}

/** One worker, started when first needed. It runs tasks in order, each on the files as they were at the call. */
class EngineWorker {
  private worker: Worker | undefined;
  private sentFiles: Files = new Map();
  private nextId = 0;
  private readonly pending = new Map<number, (response: TaskResponse) => void>();

  async ask<T extends TaskName>(task: T, ...input: Parameters<Tasks[T]>): Promise<ReturnType<Tasks[T]>> {
    const current = files.peek();
    const { wasm, workerUrl } = await embedded;
    const request: TaskRequest = { id: this.nextId++, task, input, files: changes(this.sentFiles, current) };
    if (!this.worker) [this.worker, request.wasm] = [this.start(workerUrl), wasm];
    this.sentFiles = current;
    this.worker.postMessage(request);
    const response = await new Promise<TaskResponse>((resolve) => this.pending.set(request.id, resolve));
    if ("error" in response) throw new EngineError(response.error);
    return response.value as ReturnType<Tasks[T]>;
  }

  /** Cancels the running and queued tasks, if there are any, by terminating the worker. The next one reads all files again. */
  stop(): void {
    if (this.pending.size > 0) this.terminate(STOPPED);
  }

  private start(url: string): Worker {
    const worker = new Worker(url);
    worker.onmessage = ({ data: response }: MessageEvent<TaskResponse>) => {
      this.pending.get(response.id)?.(response);
      this.pending.delete(response.id);
      if ("error" in response && response.error.code === undefined) this.terminate(response.error);
    };
    worker.onerror = () => {
      this.terminate({ message: "the engine could not run in this browser" });
    };
    return worker;
  }

  private terminate(error: TaskError): void {
    this.worker?.terminate();
    [this.worker, this.sentFiles] = [undefined, new Map()];
    for (const [id, resolve] of this.pending) resolve({ id, error });
    this.pending.clear();
  }
}

/** Lists, shows and rolls tables. Its tasks are never cancelled. */
export const playWorker = new EngineWorker();
/** Checks the files for mistakes. */
export const checkWorker = new EngineWorker();
/** Works out odds and samples. */
export const oddsWorker = new EngineWorker();
