// The whole API without the WebAssembly, for hosts that load it themselves and then call `init` or `initSync`.

export type { EventHandler, RowEvent, Token, TokenCall } from "./callbacks.js";
export type * from "./data.js";
export type { Draws } from "./draws.js";
export { init, initSync } from "./engine.js";
export { TablecastError } from "./error.js";
export { convert, isTableFile } from "./files.js";
export type { ConvertOptions, FileContent, Files, Path } from "./files.js";
export { Library } from "./library.js";
export type { LibraryOptions } from "./library.js";
export type { GameObjects, LiveWorld } from "./live-world.js";
export { Outcome, RolledRecord } from "./results.js";
export { Roller } from "./roller.js";
export type { MakeOptions, NameOptions, OddsOptions, RollerOptions, RollOptions, Subject } from "./roller.js";
export { World } from "./world.js";
export type { WorldData } from "./world.js";
