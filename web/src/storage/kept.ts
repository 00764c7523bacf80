// What the page keeps: the user's files, the log and the state of play.

import { computed, signal } from "@preact/signals";
import { type Entry, isEntry } from "./entry";
import { Store } from "./store";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = ReadonlyMap<string, Bytes>;

const [FILE, ENTRY] = ["file:", "log:"];
export const STATE_KEY = "state";
export const fileKey = (name: string) => FILE + name;
export const entryKey = (id: string) => ENTRY + id;

/** A map whose sorted copy is made once for a whole batch of changes. */
function collection<T>(order: (a: [string, T], b: [string, T]) => number) {
  const items = new Map<string, T>();
  const changed = signal({ items });
  return {
    sorted: computed(() => [...changed.value.items].sort(order)),
    set(name: string, value: T | undefined) {
      if (value === undefined) items.delete(name);
      else items.set(name, value);
      changed.value = { items };
    },
  };
}

const keptFiles = collection<Bytes>(([a], [b]) => (a < b ? -1 : 1));
const keptEntries = collection<Entry>(([, a], [, b]) => b.time - a.time || (a.id < b.id ? -1 : 1));

/** By name, as they were given: a workbook or a legacy encoding is not touched. */
export const files = computed<Files>(() => new Map(keptFiles.sorted.value));
/** Newest first. */
export const log = computed(() => keptEntries.sorted.value.map(([, entry]) => entry));
/** The engine's saved state; undefined before the first roll. */
export const state = signal<string | undefined>(undefined);

export const store = new Store((key, value) => {
  if (key === STATE_KEY) {
    if (value !== undefined && typeof value !== "string") throw new Error("the state of play is damaged");
    state.value = value;
  } else if (key.startsWith(FILE)) {
    const name = key.slice(FILE.length);
    if (value !== undefined && !(value instanceof Uint8Array)) throw new Error(`the file ${name} is damaged`);
    keptFiles.set(name, value as Bytes | undefined);
  } else if (key.startsWith(ENTRY)) {
    if (value !== undefined && !isEntry(value)) throw new Error("a result in the log is damaged");
    keptEntries.set(key.slice(ENTRY.length), value);
  }
});
