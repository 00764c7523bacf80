// Instantiating the WebAssembly module.

import * as wasm from "../generated/engine.js";
import { runCallback } from "./callbacks.js";
import { setResponseMemory } from "./response.js";
import { hasStack, setStackProbe, type StackProbe } from "./stack.js";

let started = false;

/** Starts the engine from `tablecast/tablecast.wasm`. Only `tablecast/core` needs it. */
export function initSync(module: BufferSource | WebAssembly.Module): void {
  start(wasm.initSync({ module }));
}

/** The asynchronous form of {@link initSync}. It also accepts a URL or a `Response`. */
export async function init(source: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void> {
  start(await wasm.default({ module_or_path: source }));
}

function start(exports: wasm.InitOutput): void {
  // The build adds the probe after it has generated the types.
  setStackProbe(exports as wasm.InitOutput & StackProbe);
  setResponseMemory(exports.memory);
  wasm.setHost({ run: runCallback, hasStack });
  started = true;
}

/** @internal */
export function engine(): typeof wasm {
  if (!started) throw new Error("tablecast/core needs a call to init or initSync first");
  return wasm;
}
