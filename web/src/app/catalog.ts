// The tables that the engine finds in the user's files, and the findings of its check. Both update when a file changes.

import { computed, effect, signal } from "@preact/signals";
import { checkWorker, playWorker, wasStopped } from "../engine/engine";
import { type Files, files } from "../storage/data";
import { savedPage } from "../storage/saved-page";
import type { Finding, ListedTable } from "../worker/tables";
import { attempt, messageOf } from "./notices";

/** How long to wait after a change before the tables are listed and checked again, so that typing stays quick. */
const DEBOUNCE_MS = 200;

export const tables = signal<ListedTable[] | undefined>(undefined);
export const tablesByKey = computed(() => new Map(tables.value?.map((table) => [table.key, table])));
export const tablesByFile = computed(() => byFile(tables.value ?? []));

/** Returns a file's tables, without the plain lists that any note may have. */
export const listedTablesIn = (name: string) => (tablesByFile.value.get(name) ?? []).filter((it) => !it.isUnlisted);

/** The last check's findings by file name, and the contents of the files that it checked. */
export const lastCheck = signal<{ files: Files; findings: Map<string | null, Finding[]> } | undefined>(undefined);
/** Why the last check did not finish. */
export const checkError = signal<string | undefined>(undefined);

export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

const byFile = <T extends { file: string | null }>(items: T[]) => groupBy(items, ({ file }) => file);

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
  const [relist, recheck] = [oneAtATime(listTables), oneAtATime(check)];
  const prepare = oneAtATime(() => playWorker.ask("prepare"));
  effect(() => {
    // This does not wait for a pause, so that a roll right after an edit finds the tables ready. Listing reports errors.
    prepare().catch(() => undefined);
    const pause = files.value.size > 0 && tables.peek() ? DEBOUNCE_MS : 0;
    const timer = setTimeout(() => {
      attempt("load the tables", relist);
      if (!savedPage) void recheck();
    }, pause);
    return () => {
      clearTimeout(timer);
    };
  });
}

/** Returns a function that runs `work`. Calls that come while it is running make it run once more, afterwards. */
function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let [isRunning, calls] = [false, 0];
  return async () => {
    calls++;
    if (isRunning) return;
    isRunning = true;
    try {
      for (let served = 0; served !== calls; await work()) served = calls;
    } finally {
      isRunning = false;
    }
  };
}
