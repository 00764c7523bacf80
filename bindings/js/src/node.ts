// For Node.js, which can also read paths.

import { base64 } from "../generated/inline.js";
import { readPaths } from "./disk.js";
import { initSync } from "./engine.js";
import { platform } from "./files.js";

initSync(Buffer.from(base64, "base64"));
platform.readPaths = readPaths;

export * from "./core.js";
