// The WebAssembly engine and the worker's script.

import type { Bytes } from "../storage/data";
import { unpack } from "./unpack";

async function unpackAll(): Promise<{ wasm: Bytes; workerUrl: string }> {
  const [wasm, script] = await Promise.all([unpack("wasm").arrayBuffer(), unpack("worker").text()]);
  const workerUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return { wasm: new Uint8Array(wasm), workerUrl };
}

export const embedded = unpackAll();
