// For browsers, workers and bundlers. The WebAssembly is inside, so there is nothing to fetch or to configure.

import { base64 } from "../generated/inline.js";
import { fromBase64 } from "./base64.js";
import { initSync } from "./engine.js";

initSync(fromBase64(base64));

export * from "./core.js";
