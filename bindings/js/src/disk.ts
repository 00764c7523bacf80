// Reading files and folders in Node.js, in the same order as the command-line program.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { fileURLToPath } from "node:url";

import type * as wasm from "../generated/engine.js";
import { isTableFile, type Path } from "./files.js";

/** Names that are skipped in folders: hidden files, Microsoft Office lock files and `node_modules`. */
const ALWAYS_SKIPPED = /^(\.|~\$|node_modules$)/;
const IGNORE_FILES = [".tablecastignore", ".ignore"];

export function readPaths(paths: readonly Path[], into: wasm.Files, required: boolean): void {
  const seen = new Set<string>();
  /** The files in folders that were taken to hold no table. One that is then named by itself is read again. */
  const passedOver = new Set<string>();

  function isNew(realPath: string): boolean {
    return seen.size < seen.add(realPath).size;
  }

  function readNamed(path: string): void {
    const stats = statSync(path);
    const realPath = realpathSync(path);
    if (!passedOver.delete(realPath) && !isNew(realPath)) return;
    if (stats.isDirectory()) {
      for (let at = realPath; at !== dirname(at); at = dirname(at)) readIgnoreFiles(dirname(at), into);
      readFolder(path, realPath);
    } else if (!stats.isFile()) {
      into.addUnreadable(path, "it is not a regular file", required);
    } else if (into.acceptSize(path, stats.size, required)) {
      into.add(path, readFileSync(path), required);
    }
  }

  /** Ignore files are matched against `absolute`, and messages name `path`. */
  function readFolder(path: string, absolute: string): void {
    readIgnoreFiles(absolute, into);
    const names = readdirSync(path).filter((name) => !ALWAYS_SKIPPED.test(name));
    for (const name of names.sort(byBytes)) readEntry(join(path, name), join(absolute, name));
  }

  function readEntry(path: string, absolute: string): void {
    const isIgnored = (isFolder: boolean) => into.isIgnored(withSlashes(absolute), isFolder);
    try {
      const stats = statSync(path);
      if (!stats.isDirectory() && !(stats.isFile() && isTableFile(path))) return;
      const realPath = realpathSync(path);
      if (isIgnored(stats.isDirectory()) || !isNew(realPath)) return;
      if (stats.isDirectory()) {
        readFolder(path, absolute);
      } else if (into.acceptSize(path, stats.size, false) && !into.addFromFolder(path, readFileSync(path))) {
        passedOver.add(realPath);
      }
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const isDeadLink = (error as NodeJS.ErrnoException).syscall === "stat";
      if (!isDeadLink || (isTableFile(path) && !isIgnored(false))) into.addUnreadable(path, error.message, false);
    }
  }

  for (const path of paths) readNamed(path instanceof URL ? fileURLToPath(path) : normalize(path));
}

function readIgnoreFiles(folder: string, into: wasm.Files): void {
  for (const path of IGNORE_FILES.map((name) => join(folder, name))) {
    try {
      const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
      if (isFile) into.addIgnoreFile(withSlashes(path), readFileSync(path));
    } catch {
      // As in the program, an ignore file that cannot be read leaves nothing out.
    }
  }
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

function byBytes(one: string, other: string): number {
  return Buffer.compare(Buffer.from(one), Buffer.from(other));
}
