// What the engine makes of the files: their tables, and what is wrong with them. Both follow the files.

import { computed, effect, signal } from "@preact/signals";
import { checker, player, wasStopped } from "../engine/engine";
import { type Files, files } from "../storage/kept";
import type { Finding, Listed } from "../worker/look";
import { attempt, messageOf } from "./notices";

/** Lets a burst of typing end before the files are read again. */
const PAUSE_MS = 200;

export const tables = signal<Listed[] | undefined>(undefined);
export const tablesByFile = computed(() => byFile(tables.value ?? []));

/** The last check's findings, and the files that it saw. */
export const checked = signal<{ files: Files; findings: Map<string | null, Finding[]> } | undefined>(undefined);
/** Why the last check did not finish. */
export const checkFault = signal<string | undefined>(undefined);

export function byFile<T extends { file: string | null }>(items: T[]): Map<string | null, T[]> {
  const groups = new Map<string | null, T[]>();
  for (const item of items) {
    const group = groups.get(item.file) ?? [];
    group.push(item);
    groups.set(item.file, group);
  }
  return groups;
}

/** A file's findings; undefined until it has been checked as it now is. */
export function findingsIn(name: string): Finding[] | undefined {
  const last = checked.value;
  return last && last.files.get(name) === files.value.get(name) ? (last.findings.get(name) ?? []) : undefined;
}

export async function listTables(): Promise<void> {
  tables.value = await player.ask("tables");
}

export async function check(): Promise<void> {
  const seen = files.peek();
  checkFault.value = undefined;
  try {
    checked.value = { files: seen, findings: byFile(seen.size > 0 ? await checker.ask("check") : []) };
  } catch (error) {
    if (seen === files.peek()) checkFault.value = wasStopped(error) ? "it was stopped" : messageOf(error);
  }
}

export function followFiles(): void {
  effect(() => {
    const pause = files.value.size > 0 && tables.peek() ? PAUSE_MS : 0;
    const timer = setTimeout(() => {
      attempt("load the tables", listTables);
      checker.stop();
      void check();
    }, pause);
    return () => {
      clearTimeout(timer);
    };
  });
}
