// Creating, restoring and removing the user's files.

import { playWorker } from "../engine/engine";
import { encode } from "../storage/bytes";
import { fileKey, files, type Version, versionKey, versions } from "../storage/data";
import type { ListedTable } from "../worker/tables";
import { tables } from "./catalog";
import example from "./example.md";
import { formatCount } from "./format";
import { perform } from "./history";
import { attempt, notify } from "./notices";
import { go } from "./route";
import { replaceFile } from "./versions";

export const splitExtension = (name: string) => /^(.+?)(\.\w+)?$/s.exec(name)?.slice(1) ?? [];

/** Returns `name` if no file has it, or else the first unused numbered form of it, such as `notes 2.md`. */
export function unusedName(name: string): string {
  const [stem = name, extension = ""] = splitExtension(name);
  let free = name;
  for (let number = 2; files.value.has(free); number++) free = `${stem} ${number}${extension}`;
  return free;
}

async function create(label: string, name: string, text: () => string): Promise<void> {
  let free = name;
  await perform(label, () => new Map([[fileKey((free = unusedName(name))), encode(text())]]));
  go({ view: "write", item: free });
}

export function newFile(): void {
  attempt("start a file", () => create("Start a new file", "my tables.md", newFileText));
}

/** The first file is an example. Later ones start with a table whose name is not taken, so no reference changes. */
function newFileText(): string {
  const headings = (text: string) => [...text.matchAll(/^## (.*)/gm)].map(([, title]) => title);
  // The newest files may not have been listed yet.
  const started = [...files.value].filter(([name]) => name.startsWith("my tables"));
  const titles = started.flatMap(([, bytes]) => headings(new TextDecoder().decode(bytes)));
  const taken = new Set([...titles, ...(tables.value ?? []).map(({ title }) => title)].map((it) => it?.toLowerCase()));
  if (!headings(example).some((title) => taken.has(title?.toLowerCase()))) return example;
  let number = 1;
  while (taken.has(`new table ${number}`)) number++;
  return `## New table ${number}\n\n| d4  | Result   |\n| --- | -------- |\n| 1-3 | Likely   |\n| 4   | Unlikely |\n`;
}

/** Copies a built-in table into a file. The copy has the same key, so it is rolled in the built-in one's place. */
export function copyBuiltIn({ key, label }: ListedTable): void {
  attempt(`copy ${label}`, async () => {
    const [name, text] = await playWorker.ask("builtInFile", key);
    await create(`Copy ${label}`, name, () => text);
    notify({ text: `Your copy of ${label} now takes its place. Remove the file to get the original back.` });
  });
}

/** Whether a file has this path, or is in this folder if the path ends in `/`. */
export const isAt = (path: string, name: string) => name === path || (path.endsWith("/") && name.startsWith(path));
export const filesAt = (path: string) => [...files.value.keys()].filter((name) => isAt(path, name));

/** Removes a file or a folder, or everything if there is no path. */
export function remove(path?: string): void {
  attempt("remove the files", async () => {
    let names = new Set<string>();
    const actions = await perform(`Remove ${path ?? "all files"}`, () => {
      names = new Set(path === undefined ? files.value.keys() : filesAt(path));
      const earlier = versions.value.filter(({ name }) => names.has(name)).map(({ id }) => versionKey(id));
      return new Map([...[...names].map(fileKey), ...earlier].map((key) => [key, undefined]));
    });
    notify({ text: `Removed ${names.size === 1 ? [...names].join() : formatCount(names.size, "file")}.`, actions });
  });
}

export function restoreVersion({ name, bytes }: Version): void {
  attempt(`restore ${name}`, async () => {
    const actions = await perform(`Restore ${name}`, () => new Map(replaceFile(name, bytes)));
    notify({ text: `Restored an earlier version of ${name}.`, actions });
  });
}
