// The data that the page stores, as signals: the user's files and their earlier versions, the log, the state of play
// and the pinned tables.

import { computed, signal } from "@preact/signals";
import { type Entry, isEntry, isObject, isTextList } from "./entry";
import { savedPage, STORAGE_NAME } from "./saved-page";
import { Store } from "./store";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = ReadonlyMap<string, Bytes>;

/** What a file held at an earlier time. */
export interface Version {
  id: string;
  name: string;
  time: number;
  bytes: Bytes;
}

const [FILE_PREFIX, ENTRY_PREFIX, VERSION_PREFIX] = ["file:", "log:", "version:"];
export const [STATE_KEY, PINNED_KEY] = ["state", "pinned"];
export const versionKey = (id: string) => VERSION_PREFIX + id;
export const fileKey = (name: string) => FILE_PREFIX + name;
export const entryKey = (id: string) => ENTRY_PREFIX + id;

/** Makes a map with a sorted view. The view is computed lazily, so a whole batch of changes costs one sort. */
function sortedMap<T>(order: (a: [string, T], b: [string, T]) => number) {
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

const storedFiles = sortedMap<Bytes>(([a], [b]) => (a < b ? -1 : 1));
const storedEntries = sortedMap<Entry>(([, a], [, b]) => b.time - a.time || (a.id < b.id ? -1 : 1));
const storedVersions = sortedMap<Version>(([, a], [, b]) => b.time - a.time);

/** The files, sorted by name. They are the bytes as added, so workbooks and legacy encodings are preserved. */
export const files = computed<Files>(() => savedPage?.files ?? new Map(storedFiles.sorted.value));
/** The results, newest first. */
export const log = computed(() => storedEntries.sorted.value.map(([, entry]) => entry));
/** The engine's saved state; undefined before the first roll. */
export const state = signal<string | undefined>(undefined);
/** The earlier versions of all files, newest first. */
export const versions = computed(() => storedVersions.sorted.value.map(([, version]) => version));
/** The keys of the pinned tables, in the order in which they were pinned. */
export const pinned = signal<string[]>([]);

const isVersion = (value: unknown): value is Version =>
  isObject(value) &&
  typeof value.id === "string" &&
  typeof value.name === "string" &&
  Number.isFinite(value.time) &&
  value.bytes instanceof Uint8Array;

export const store = new Store(STORAGE_NAME, (key, value) => {
  if (key === STATE_KEY) {
    if (value !== undefined && typeof value !== "string") throw new Error("the state of play is damaged");
    state.value = value;
  } else if (key.startsWith(FILE_PREFIX)) {
    const name = key.slice(FILE_PREFIX.length);
    if (value !== undefined && !(value instanceof Uint8Array)) throw new Error(`the file ${name} is damaged`);
    storedFiles.set(name, value as Bytes | undefined);
  } else if (key.startsWith(ENTRY_PREFIX)) {
    if (value !== undefined && !isEntry(value)) throw new Error("a result in the log is damaged");
    storedEntries.set(key.slice(ENTRY_PREFIX.length), value);
  } else if (key.startsWith(VERSION_PREFIX)) {
    if (value !== undefined && !isVersion(value)) throw new Error("an earlier version of a file is damaged");
    storedVersions.set(key, value);
  } else if (key === PINNED_KEY) {
    if (value !== undefined && !isTextList(value)) throw new Error("the list of pinned tables is damaged");
    pinned.value = value ?? [];
  }
});
