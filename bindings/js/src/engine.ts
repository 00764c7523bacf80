// Instantiating the WebAssembly module.

import * as wasm from "../generated/engine.js";
import { runCallback } from "./callbacks.js";

let started = false;

/** Starts the engine from `tablecast/tablecast.wasm`. Only `tablecast/core` needs it. */
export function initSync(module: BufferSource | WebAssembly.Module): void {
  wasm.initSync({ module });
  start();
}

/** The asynchronous form of {@link initSync}. It also accepts a URL or a `Response`. */
export async function init(source: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void> {
  await wasm.default({ module_or_path: source });
  start();
}

function start(): void {
  wasm.setHost({ run: runCallback });
  started = true;
}

/** @internal */
export function engine(): typeof wasm {
  if (!started) throw new Error("tablecast/core needs a call to init or initSync first");
  return wasm;
}
