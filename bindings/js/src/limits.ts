// Passing limits to the engine.

import type { Limits } from "./data.js";
import { TablecastError } from "./error.js";
import { camelCase } from "./json.js";
import { checkOptions, type Names } from "./options.js";
import { BYTES_PER_LEVEL, hasStack } from "./stack.js";

const LIMITS: Names<Limits> = {
  depth: true,
  steps: true,
  resultSize: true,
  dice: true,
  fileSize: true,
  oddsWork: true,
};

const DEFAULT_DEPTH = 200;

/** Returns the limits as the engine takes them. The engine's own spelling, `file_size`, is accepted too. */
export function limitsToJson(limits: Partial<Limits> | undefined): string {
  const renamed = (rename: (name: string) => string) =>
    Object.fromEntries(Object.entries(limits ?? {}).map(([name, value]) => [rename(name), value]));
  const isPlain = typeof limits === "object" && limits !== null && !(Symbol.iterator in limits);
  const knownSpelling = (name: string) => (camelCase(name) in LIMITS ? camelCase(name) : name);
  checkOptions(isPlain ? renamed(knownSpelling) : limits, LIMITS, "limit");
  return JSON.stringify(renamed((name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)));
}

/** Throws if this thread's stack is too small for a raised depth limit. */
export function checkDepthLimit(depth = DEFAULT_DEPTH): void {
  if (depth <= DEFAULT_DEPTH || hasStack(depth * BYTES_PER_LEVEL)) return;
  const message = `JavaScript's stack has no room here for a depth limit of ${depth}`;
  const noPlace = { file: null, line: null, column: null, endLine: null, endColumn: null };
  throw new TablecastError(message, { code: "limit", severity: "error", message, help: null, ...noPlace });
}
