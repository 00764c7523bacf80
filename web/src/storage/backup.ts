// The export file, with the user's files, log and state. Every later release must read each version of it.

import { encode, strictUtf8, fromBase64, toBase64 } from "./bytes";
import { type Entry, isEntry, isObject, isTextList } from "./entry";
import type { Bytes, Files } from "./data";

const FORMAT = "tablecast-page";
const VERSION = 1;

export interface Backup {
  files: Files;
  log: Entry[];
  state: string | undefined;
  /** The keys of the pinned tables. The first release wrote none. */
  pinned: string[];
  /** Whether it was read from a saved state, and not from a full export. */
  isStateOnly?: boolean;
}

export function writeBackup({ files, log, state, pinned }: Backup): string {
  // The state stays text, as parsing it would round a record's large numbers.
  const backup = { format: FORMAT, version: VERSION, files: writeFiles(files), log, state: state ?? null, pinned };
  return JSON.stringify(backup) + "\n";
}

export function writeFiles(files: Files): object[] {
  return [...files].map(([name, bytes]) => {
    const text = strictUtf8(bytes);
    return text === undefined ? { name, base64: toBase64(bytes) } : { name, text };
  });
}

export function readFiles(files: unknown): Files {
  if (!Array.isArray(files)) throw damaged("list of files");
  return new Map(files.map(readFile));
}

/** Whether a file begins like a full export or a saved state. */
export function isBackup(bytes: Bytes): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 200));
  return /^\s*\{\s*("format"\s*:\s*"tablecast-page"|"version"\s*:\s*\d+\s*,\s*"generator")/.test(start);
}

/** Reads a full export or a saved state. If it is neither, or is damaged, throws an error that says why. */
export function readBackup(text: string): Backup {
  const data = parse(text);
  if (isObject(data) && "generator" in data)
    return { files: new Map(), log: [], state: text, pinned: [], isStateOnly: true };
  if (!isObject(data) || data.format !== FORMAT) throw new Error("it is not an export or a state of play");
  const { version, files, log, state, pinned = [] } = data;
  if (typeof version === "number" && version > VERSION) {
    throw new Error(`it has format version ${version}, and this page reads version ${VERSION}; use a later release`);
  }
  if (version !== VERSION) throw damaged("version");
  if (!isTextList(pinned)) throw damaged("list of pinned tables");
  if (!Array.isArray(log) || !log.every(isEntry)) throw damaged("log");
  if (state !== null && typeof state !== "string") throw damaged("state");
  return { files: readFiles(files), log, state: state ?? undefined, pinned };
}

const damaged = (part: string) => new Error(`its ${part} is damaged`);

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("it is not JSON, or is cut short");
  }
}

function readFile(file: unknown): [string, Bytes] {
  if (!isObject(file) || typeof file.name !== "string") throw damaged("list of files");
  if (typeof file.text === "string") return [file.name, encode(file.text)];
  if (typeof file.base64 === "string" && /^[A-Za-z0-9+/]*={0,2}$/.test(file.base64)) {
    return [file.name, fromBase64(file.base64)];
  }
  throw damaged(`file ${file.name}`);
}
