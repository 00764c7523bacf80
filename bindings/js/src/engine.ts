// Starting the WebAssembly, and talking to it.

import * as wasm from "../generated/engine.js";
import { callBack } from "./callbacks.js";

let started = false;

/** Starts the engine from `tablecast/tablecast.wasm`. Only `tablecast/core` needs it. */
export function initSync(module: BufferSource | WebAssembly.Module): void {
  wasm.initSync({ module });
  start();
}

/** {@link initSync} without blocking. It also takes an address or a response. */
export async function init(source: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void> {
  await wasm.default({ module_or_path: source });
  start();
}

function start(): void {
  wasm.setHost({ run: callBack });
  started = true;
}

/** @internal */
export function engine(): typeof wasm {
  if (!started) throw new Error("tablecast/core needs a call to init or initSync first");
  return wasm;
}
