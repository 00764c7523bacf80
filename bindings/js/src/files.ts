// Passing files to the engine.

import type * as wasm from "../generated/engine.js";
import type { Converted, Limits } from "./data.js";
import { engine } from "./engine.js";
import { callEngine } from "./error.js";
import { parse, expectString } from "./json.js";
import { checkDepthLimit, limitsToJson } from "./limits.js";
import { checkOptions, type Names } from "./options.js";
import { BYTES_PER_CALL, requireStack } from "./stack.js";

/** A file's text or bytes in any format, or plain data, which is read as if it were JSON. */
export type FileContent = string | ArrayBuffer | ArrayBufferView | object;

/** Contents by file name, or a list of tables. A table without a key takes its file's name, less the extension. */
export type Files = Readonly<Record<string, FileContent>> | ReadonlyMap<string, FileContent> | readonly object[];

export type Path = string | URL;

export interface ConvertOptions {
  /** Files and folders to read as well. This works only in Node.js. */
  paths?: readonly Path[];
  limits?: Partial<Limits>;
}

const CONVERT_OPTIONS: Names<ConvertOptions> = { paths: true, limits: true };

/** Stack for the walk through folders, in which an overflow would be taken for a file that cannot be read. */
const BYTES_TO_READ_FILES = 16 << 10;

/** @internal */
export const platform = {
  readPaths: ((): void => {
    throw new TypeError("paths can be read only in Node.js: give the files' contents");
  }) as (paths: readonly Path[], into: wasm.Files, required: boolean) => void,
};

/** Whether a file's extension marks it as one to read when a folder is loaded. */
export function isTableFile(name: string): boolean {
  return callEngine(() => engine().isTableFile(expectString(name, "a file's name")));
}

/** Writes tables as one file of another format, with the same odds. */
export function convert(
  files: Files,
  format: "json" | "markdown" | "csv" | "foundry",
  options: ConvertOptions = {},
): Converted {
  checkOptions(options, CONVERT_OPTIONS);
  return parse(withFiles(files, options, true, (read) => read.convert(expectString(format, "the format"))));
}

/** @internal Reads the files and hands them to `use`. If they are `required`, one that cannot load is an error. */
export function withFiles<T>(
  files: Files,
  options: ConvertOptions,
  required: boolean,
  use: (read: wasm.Files) => T,
): T {
  requireStack(BYTES_PER_CALL + BYTES_TO_READ_FILES);
  const read = callEngine(() => new (engine().Files)(limitsToJson(options.limits)));
  try {
    checkDepthLimit(options.limits?.depth);
    for (const [name, content] of namedContents(files))
      add(read, expectString(name, "a file's name"), content, required);
    const { paths } = options;
    if (paths) callEngine(() => platform.readPaths(paths, read, required));
    return callEngine(() => use(read));
  } finally {
    read.free();
  }
}

function namedContents(files: Files): Iterable<[string, unknown]> {
  if (files instanceof Map) return files as Map<string, unknown>;
  if (Array.isArray(files)) return files.length > 0 ? [["tables", files]] : [];
  if (typeof files !== "object" || toBytes(files) || typeof (files as { key?: unknown }).key === "string") {
    throw new TypeError('give files by name, as in {"swamp.json": content}, or a list of tables');
  }
  return Object.entries(files);
}

function add(read: wasm.Files, name: string, content: unknown, required: boolean): void {
  let bytes = toBytes(content);
  if (!bytes) {
    if (typeof content !== "object" || content === null || content instanceof Promise || content instanceof Blob) {
      throw new TypeError(`${name} must be text, bytes or plain data`);
    }
    bytes = new TextEncoder().encode(JSON.stringify(content));
    if (!name.endsWith(".json")) name += ".json";
  }
  callEngine(() => {
    // The size is checked first so that a huge file is never copied into the WebAssembly's memory.
    if (read.acceptSize(name, bytes.length, required)) read.add(name, bytes, required);
  });
}

function toBytes(content: unknown): Uint8Array | undefined {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  return content instanceof ArrayBuffer ? new Uint8Array(content) : undefined;
}
