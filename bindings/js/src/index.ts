// For browsers, workers and bundlers. The WebAssembly is inside, so there is nothing to fetch or to configure.

import { base64 } from "../generated/inline.js";
import { initSync } from "./engine.js";

const binary = atob(base64);
const bytes = new Uint8Array(binary.length);
for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
initSync(bytes);

export * from "./core.js";
