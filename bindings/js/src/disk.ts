// Reading files and folders in Node.js, in the same order as the command-line program.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

import type * as wasm from "../generated/engine.js";
import { isTableFile, type Path } from "./files.js";

/** Names that are skipped in folders: hidden files, Microsoft Office lock files and `node_modules`. */
const IGNORED = /^(\.|~\$|node_modules$)/;

export function readPaths(paths: readonly Path[], into: wasm.Files, required: boolean): void {
  const seen = new Set<string>();

  function visit(path: string, isNamedDirectly: boolean): void {
    try {
      const stats = statSync(path);
      if (!stats.isDirectory() && !isNamedDirectly && !(stats.isFile() && isTableFile(path))) return;
      const realPath = realpathSync(path);
      if (seen.has(realPath)) return;
      seen.add(realPath);
      if (stats.isDirectory()) {
        const names = readdirSync(path).filter((name) => !IGNORED.test(name));
        for (const name of names.sort(byBytes)) visit(join(path, name), false);
      } else if (!stats.isFile()) {
        into.addUnreadable(path, "it is not a regular file", required);
      } else if (into.acceptSize(path, stats.size, required && isNamedDirectly)) {
        into.add(path, readFileSync(path), required && isNamedDirectly);
      }
    } catch (error) {
      if (isNamedDirectly || !(error instanceof Error)) throw error;
      const isDeadLink = (error as NodeJS.ErrnoException).syscall === "stat";
      if (!isDeadLink || isTableFile(path)) into.addUnreadable(path, error.message, false);
    }
  }

  for (const path of paths) visit(path instanceof URL ? fileURLToPath(path) : normalize(path), true);
}

function byBytes(one: string, other: string): number {
  return Buffer.compare(Buffer.from(one), Buffer.from(other));
}
