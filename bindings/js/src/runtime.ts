// The small engine for shipping a game. bundle-runtime.js turns this into one file, with the WebAssembly inside.

import { inflateSync } from "fflate";
import { deflated } from "virtual:runtime-wasm";

import { fromBase64 } from "./base64.js";
import { initSync } from "./engine.js";

// It is compressed before it is encoded, because gzip does poorly on base64, and a Twine story is often not gzipped.
initSync(inflateSync(fromBase64(deflated)));

export type * from "./data.js";
export type { Draws, EventHandler, FileContent, Files, GameObjects, LibraryOptions, LiveWorld } from "./core.js";
export type { MakeOptions, NameOptions, RollerOptions, RollOptions, RowEvent, Token, TokenCall } from "./core.js";
export type { WorldData } from "./core.js";
export { Library, Outcome, RolledRecord, Roller, TablecastError, World } from "./core.js";
