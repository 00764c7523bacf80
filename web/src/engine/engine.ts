// The engine runs in workers, so nothing that it is asked can freeze the page.

import { type Files, files } from "../storage/kept";
import type { Tasks } from "../worker/tasks";
import { embedded } from "./embedded";
import type { Answer, Fault, Question, TaskName } from "./protocol";

export class EngineError extends Error {
  readonly code: string | undefined;

  constructor({ message, code }: Fault) {
    super(message);
    this.code = code;
  }
}

/** Old libraries wait for the garbage collector, which cannot see their size; a new worker has none. */
const MOST_BYTES_READ = 8 * 2 ** 20;

const STOPPED = { message: "stopped", code: "stopped" };

export const wasStopped = (error: unknown) => error instanceof EngineError && error.code === STOPPED.code;

/** One worker, started when first needed, that answers in order about the files as they were when asked. */
class Engine {
  private worker: Worker | undefined;
  private sent: Files | undefined;
  private asked = 0;
  private bytesRead = 0;
  private readonly waiting = new Map<number, (answer: Answer) => void>();

  async ask<T extends TaskName>(task: T, ...input: Parameters<Tasks[T]>): Promise<ReturnType<Tasks[T]>> {
    const current = files.peek();
    const { wasm, workerUrl } = await embedded;
    const question: Question = { id: this.asked++, task, input };
    if (current !== this.sent && this.bytesRead > MOST_BYTES_READ && this.waiting.size === 0) this.end(STOPPED);
    if (!this.worker) [this.worker, question.wasm] = [this.start(workerUrl), wasm];
    if (current !== this.sent) {
      question.files = [...current].map(([name, bytes]) => [name, this.sent?.get(name) === bytes ? undefined : bytes]);
      this.sent = current;
      for (const bytes of current.values()) this.bytesRead += bytes.length;
    }
    this.worker.postMessage(question);
    const answer = await new Promise<Answer>((resolve) => this.waiting.set(question.id, resolve));
    if ("fault" in answer) throw new EngineError(answer.fault);
    return answer.value as ReturnType<Tasks[T]>;
  }

  /** Ends the work under way, if there is any. */
  stop(): void {
    if (this.waiting.size > 0) this.end(STOPPED);
  }

  private start(url: string): Worker {
    const worker = new Worker(url);
    worker.onmessage = ({ data: answer }: MessageEvent<Answer>) => {
      this.waiting.get(answer.id)?.(answer);
      this.waiting.delete(answer.id);
      if ("fault" in answer && answer.fault.code === undefined) this.end(answer.fault);
    };
    worker.onerror = () => {
      this.end({ message: "the engine could not run in this browser" });
    };
    return worker;
  }

  private end(fault: Fault): void {
    this.worker?.terminate();
    this.worker = this.sent = undefined;
    this.bytesRead = 0;
    for (const [id, resolve] of this.waiting) resolve({ id, fault });
    this.waiting.clear();
  }
}

/** Lists, shows and rolls. It is never stopped. */
export const player = new Engine();
export const checker = new Engine();
/** Works out odds and samples. */
export const student = new Engine();
