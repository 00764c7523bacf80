// A worker: the npm package, and the tasks that the page asks of it.

import { initSync, TablecastError } from "tablecast/core";
import type { Answer, Question } from "../engine/protocol";
import { setFiles } from "./shelf";
import { tasks } from "./tasks";

function answer({ id, task, input, wasm, files }: Question): Answer {
  try {
    if (wasm) initSync(wasm);
    if (files) setFiles(files);
    return { id, value: (tasks[task] as (...input: unknown[]) => unknown)(...input) };
  } catch (error) {
    if (error instanceof TablecastError) return { id, fault: { message: error.message, code: error.code } };
    return { id, fault: { message: `the engine failed (${String(error)})` } };
  }
}

addEventListener("message", ({ data }: MessageEvent<Question>) => postMessage(answer(data)));
