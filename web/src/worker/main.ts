// A worker's entry point. It starts the engine from the npm package and runs the tasks that the page sends.

import { initSync, TablecastError } from "tablecast/core";
import type { TaskResponse, TaskRequest } from "../engine/protocol";
import { Refusal, setFiles } from "./library";
import { tasks } from "./tasks";

function respond({ id, task, input, wasm, files }: TaskRequest): TaskResponse {
  try {
    if (wasm) initSync(wasm);
    setFiles(files);
    return { id, value: (tasks[task] as (...input: unknown[]) => unknown)(...input) };
  } catch (error) {
    if (error instanceof TablecastError) return { id, error: { message: error.message, code: error.code } };
    if (error instanceof Refusal) return { id, error: { message: error.message, code: "refused" } };
    return { id, error: { message: `the engine failed (${String(error)})` } };
  }
}

addEventListener("message", ({ data }: MessageEvent<TaskRequest>) => postMessage(respond(data)));
