// The tables that the engine finds in the user's files, and the findings of its check. Both update when a file changes.

import { computed, effect, signal } from "@preact/signals";
import { checkWorker, playWorker, wasStopped } from "../engine/engine";
import { type Files, files } from "../storage/data";
import type { Finding, ListedTable } from "../worker/tables";
import { attempt, messageOf } from "./notices";

/** How long to wait after a change before the files are read again, so that typing does not reload at every key. */
const DEBOUNCE_MS = 200;

export const tables = signal<ListedTable[] | undefined>(undefined);
export const tablesByFile = computed(() => byFile(tables.value ?? []));

/** The last check's findings by file name, and the contents of the files that it checked. */
export const lastCheck = signal<{ files: Files; findings: Map<string | null, Finding[]> } | undefined>(undefined);
/** Why the last check did not finish. */
export const checkError = signal<string | undefined>(undefined);

export function byFile<T extends { file: string | null }>(items: T[]): Map<string | null, T[]> {
  const groups = new Map<string | null, T[]>();
  for (const item of items) {
    const group = groups.get(item.file) ?? [];
    group.push(item);
    groups.set(item.file, group);
  }
  return groups;
}

/** Returns a file's findings, or undefined until its current content has been checked. */
export function findingsIn(name: string): Finding[] | undefined {
  const last = lastCheck.value;
  return last && last.files.get(name) === files.value.get(name) ? (last.findings.get(name) ?? []) : undefined;
}

export async function listTables(): Promise<void> {
  tables.value = await playWorker.ask("tables");
}

export async function check(): Promise<void> {
  const seen = files.peek();
  checkError.value = undefined;
  try {
    lastCheck.value = { files: seen, findings: byFile(seen.size > 0 ? await checkWorker.ask("check") : []) };
  } catch (error) {
    if (seen === files.peek()) checkError.value = wasStopped(error) ? "it was stopped" : messageOf(error);
  }
}

/** Lists and checks the tables now, and again whenever the files change. */
export function watchFiles(): void {
  effect(() => {
    const pause = files.value.size > 0 && tables.peek() ? DEBOUNCE_MS : 0;
    const timer = setTimeout(() => {
      attempt("load the tables", listTables);
      checkWorker.stop();
      void check();
    }, pause);
    return () => {
      clearTimeout(timer);
    };
  });
}
