// Reading files and folders in Node.js, in the order that the program does.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

import type * as wasm from "../generated/engine.js";
import { isTableFile, type Path } from "./files.js";

/** Hidden files, Office's lock files and other programs' packages. */
const HIDDEN = /^(\.|~\$|node_modules$)/;

export function readPaths(paths: readonly Path[], into: wasm.Files, required: boolean): void {
  const seen = new Set<string>();

  function visit(path: string, isNamed: boolean): void {
    try {
      const about = statSync(path);
      if (!about.isDirectory() && !isNamed && !(about.isFile() && isTableFile(path))) return;
      const identity = realpathSync(path);
      if (seen.has(identity)) return;
      seen.add(identity);
      if (about.isDirectory()) {
        const names = readdirSync(path).filter((name) => !HIDDEN.test(name));
        for (const name of names.sort(byBytes)) visit(join(path, name), false);
      } else if (!about.isFile()) {
        into.addUnreadable(path, "it is not a regular file", required);
      } else if (into.acceptSize(path, about.size, required && isNamed)) {
        into.add(path, readFileSync(path), required && isNamed);
      }
    } catch (fault) {
      if (isNamed || !(fault instanceof Error)) throw fault;
      const isDeadLink = (fault as NodeJS.ErrnoException).syscall === "stat";
      if (!isDeadLink || isTableFile(path)) into.addUnreadable(path, fault.message, false);
    }
  }

  for (const path of paths) visit(path instanceof URL ? fileURLToPath(path) : normalize(path), true);
}

function byBytes(one: string, other: string): number {
  return Buffer.compare(Buffer.from(one), Buffer.from(other));
}
