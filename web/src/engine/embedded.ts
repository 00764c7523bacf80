// Unpacks the WebAssembly engine and the worker's script, which the build embeds in the page as gzipped base64.

import { fromBase64 } from "../storage/bytes";
import type { Bytes } from "../storage/data";

function unpack(id: string): Response {
  const packed = new Blob([fromBase64(document.getElementById(id)?.textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

async function unpackAll(): Promise<{ wasm: Bytes; workerUrl: string }> {
  const [wasm, script] = await Promise.all([unpack("wasm").arrayBuffer(), unpack("worker").text()]);
  const workerUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return { wasm: new Uint8Array(wasm), workerUrl };
}

export const embedded = unpackAll();
