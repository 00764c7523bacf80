// The build embeds the page's larger parts as gzipped base64.

import { fromBase64 } from "../storage/bytes";

export function unpack(id: "app" | "wasm" | "worker" | "licences"): Response {
  const packed = new Blob([fromBase64(document.getElementById(id)?.textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}
