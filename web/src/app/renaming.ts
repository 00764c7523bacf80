// Renaming files and folders.

import { playWorker } from "../engine/engine";
import { fileKey, files, pinned, PINNED_KEY, STATE_KEY, versionKey, versions } from "../storage/data";
import { listTables, tablesByFile } from "./catalog";
import { filesAt, isAt, splitExtension } from "./files";
import { perform } from "./history";
import { attempt, notify } from "./notices";
import { go, route } from "./route";
import { withState } from "./state";

/** Renames a file or a folder. A file keeps its extension unless another is typed, because that decides its format. */
export function rename(path: string, typed: string): void {
  const plain = typed
    .split("/")
    .map((part) => part.trim())
    .filter(Boolean)
    .join("/");
  const ending = path.endsWith("/") ? "/" : splitExtension(plain)[1] ? "" : (splitExtension(path)[1] ?? "");
  const renamed = (name: string) => plain + ending + name.slice(path.length);
  if (plain === "" || renamed(path) === path) return;
  attempt(`rename ${path}`, async () => {
    const open = route.value;
    await listTables();
    const before = tablesByFile.value;
    const actions = await perform(`Rename ${path}`, () => {
      const [names, change] = [new Set(filesAt(path)), new Map<string, unknown>()];
      const taken = [...names].map(renamed).find((name) => files.value.has(name) && !names.has(name));
      if (taken !== undefined) throw new Error(`there is a file named ${taken} already`);
      for (const name of names) change.set(fileKey(name), undefined);
      for (const name of names) change.set(fileKey(renamed(name)), files.value.get(name));
      for (const version of versions.value.filter(({ name }) => names.has(name)))
        change.set(versionKey(version.id), { ...version, name: renamed(version.name) });
      return change;
    });
    if (open.view === "write") go({ view: "write", item: renamed(path) });
    await listTables();
    const keys = changedKeys(before, (name) => (isAt(path, name) ? renamed(name) : name));
    const both = keys.size > 0 && (await perform(`Rename ${path}`, () => followKeys(keys), { joinsPrevious: true }));
    const details = [...keys]
      .slice(0, 3)
      .map(([old, key]) => `The table \`${old}\` is now \`${key}\`: references to it need that name.`);
    notify({ text: `Renamed ${path} to ${renamed(path)}.`, details, actions: both || actions });
  });
}

/** Returns the new key of each table that takes its key from a file's name. */
function changedKeys(before: typeof tablesByFile.value, newName: (name: string) => string): Map<string, string> {
  const keys = new Map<string, string>();
  for (const [name, old] of before) {
    const now = name === null ? [] : (tablesByFile.value.get(newName(name)) ?? []);
    if (now.length === old.length) now.forEach(({ key }, at) => keys.set(old[at]?.key ?? key, key));
  }
  return new Map([...keys].filter(([old, key]) => old !== key));
}

/** Returns the change that lets tables keep their pins and their dealt cards under their new keys. */
async function followKeys(keys: Map<string, string>): Promise<Map<string, unknown>> {
  return new Map<string, unknown>([
    [STATE_KEY, await withState((saved) => playWorker.ask("renameTables", saved, [...keys]))],
    [PINNED_KEY, pinned.value.map((key) => keys.get(key) ?? key)],
  ]);
}
