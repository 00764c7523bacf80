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

/**
 * A worker is restarted after it has loaded this many bytes of files. Each reload leaves an old library in
 * WebAssembly memory, and the garbage collector is slow to free those because it cannot see their size.
 */
const RESTART_AFTER_BYTES = 8 * 2 ** 20;

const STOPPED = { message: "stopped", code: "stopped" };

export const wasStopped = (error: unknown) => error instanceof EngineError && error.code === STOPPED.code;

/** One worker, started when first needed. It runs tasks in order, each on the files as they were at the call. */
class EngineWorker {
  private worker: Worker | undefined;
  private sentFiles: Files | undefined;
  private nextId = 0;
  private bytesRead = 0;
  private readonly pending = new Map<number, (response: TaskResponse) => void>();

  async ask<T extends TaskName>(task: T, ...input: Parameters<Tasks[T]>): Promise<ReturnType<Tasks[T]>> {
    const current = files.peek();
    const { wasm, workerUrl } = await embedded;
    const request: TaskRequest = { id: this.nextId++, task, input };
    if (current !== this.sentFiles && this.bytesRead > RESTART_AFTER_BYTES && this.pending.size === 0)
      this.terminate(STOPPED);
    if (!this.worker) [this.worker, request.wasm] = [this.start(workerUrl), wasm];
    if (current !== this.sentFiles) {
      request.files = [...current].map(([name, bytes]) => [
        name,
        this.sentFiles?.get(name) === bytes ? undefined : bytes,
      ]);
      this.sentFiles = current;
      for (const bytes of current.values()) this.bytesRead += bytes.length;
    }
    this.worker.postMessage(request);
    const response = await new Promise<TaskResponse>((resolve) => this.pending.set(request.id, resolve));
    if ("error" in response) throw new EngineError(response.error);
    return response.value as ReturnType<Tasks[T]>;
  }

  /** Cancels the running and queued tasks, if there are any, by terminating the worker. */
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
    this.worker = this.sentFiles = undefined;
    this.bytesRead = 0;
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
