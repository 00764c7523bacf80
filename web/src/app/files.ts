// Adding and removing the user's files.

import { playWorker } from "../engine/engine";
import { isBackup } from "../storage/backup";
import { encode, sameBytes } from "../storage/bytes";
import { type Bytes, fileKey, files, store } from "../storage/data";
import { listTables, tablesByFile } from "./catalog";
import type { IncomingFile } from "./incoming";
import { attempt, messageOf, notify } from "./notices";
import { go, route } from "./route";
import { importBackup } from "./import-export";
import { baseName, formatCount } from "./format";

const MAX_DETAILS = 5;

/** Returns `name` if no file has it, or else the first unused numbered form of it, such as `notes 2.md`. */
export function unusedName(name: string): string {
  const [, stem = name, extension = ""] = /^(.+?)(\.\w+)?$/.exec(name) ?? [];
  let free = name;
  for (let number = 2; files.value.has(free); number++) free = `${stem} ${number}${extension}`;
  return free;
}

export function addFiles(incoming: Promise<IncomingFile[]> | IncomingFile[]): void {
  attempt("add the files", async () => {
    const { read, remarks } = await readAll(await incoming);
    const [first] = read;
    if (first && read.size === 1 && isBackup(first[1])) return importBackup(...first);
    for (const [name] of [...read].filter(([, bytes]) => isBackup(bytes))) {
      read.delete(name);
      remarks.push(`${name} is saved play, not tables: import it by itself.`);
    }
    await add(() => new Map([...read].map(([name, bytes]) => [storedName(name, bytes, read), bytes])), remarks);
  });
}

/** Adds pasted text as a file. Its name has no extension, so the engine detects the format from the content. */
export function addPasted(name: string, text: string): void {
  attempt("add the table", () => add(() => new Map([[unusedName(name), encode(text)]]), []));
}

export function createFile(name: string, text: string): void {
  attempt("start a file", async () => {
    let free = name;
    await store.change(() => new Map([[fileKey((free = unusedName(name))), encode(text)]]));
    go({ view: "write", item: free });
  });
}

export function removeFiles(names: string[]): void {
  attempt("remove the files", async () => {
    const undo = await store.change(() => new Map(names.map((name) => [fileKey(name), undefined])));
    notify({ text: `Removed ${names.length === 1 ? names.join() : formatCount(names.length, "file")}.`, undo });
  });
}

async function readAll(incoming: IncomingFile[]): Promise<{ read: Map<string, Bytes>; remarks: string[] }> {
  const names = incoming.map(({ name }) => name);
  const { isTableFile, maxBytes } = await playWorker.ask("fileRules", names);
  const wanted = incoming.filter(({ inFolder }, at) => !inFolder || isTableFile[at]);
  const [read, remarks] = [new Map<string, Bytes>(), [] as string[]];
  for (const { name, open } of wanted) {
    try {
      const file = await open();
      if (file.size > maxBytes) throw new Error(`it is over the limit of ${maxBytes / 2 ** 20} MiB for a file`);
      read.set(name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      remarks.push(`${name} could not be read: ${messageOf(error)}`);
    }
  }
  const others = incoming.length - wanted.length;
  if (others > 0) remarks.push(`Passed over ${formatCount(others, "file")} of other kinds.`);
  return { read, remarks };
}

/** Returns the name to store a file under. A file added once inside its folder and once alone is stored only once. */
function storedName(name: string, bytes: Bytes, incoming: ReadonlyMap<string, Bytes>): string {
  if (files.value.has(name)) return name;
  const isSame = ([other, kept]: [string, Bytes]) =>
    (other.endsWith(`/${name}`) || name.endsWith(`/${other}`)) && !incoming.has(other) && sameBytes(bytes, kept);
  return [...files.value].find(isSame)?.[0] ?? name;
}

async function add(plan: () => Map<string, Bytes>, remarks: string[]): Promise<void> {
  let [names, replaced] = [[] as string[], 0];
  const undo = await store.change(() => {
    const adding = plan();
    names = [...adding.keys()].sort();
    replaced = names.filter((name) => files.value.has(name)).length;
    return new Map([...adding].map(([name, bytes]) => [fileKey(name), bytes]));
  });
  if (names.length === 0) {
    notify({ text: "There was no file to add.", details: remarks, isError: true });
    return;
  }
  await listTables();
  const found = names.flatMap((name) => tablesByFile.value.get(name) ?? []);
  const details = [...(await loadProblemsIn(names)), ...remarks];
  if (details.length > MAX_DETAILS)
    details.splice(MAX_DETAILS, Infinity, `And ${details.length - MAX_DETAILS} more: see Files.`);
  const from = names.length === 1 ? baseName(names.join()) : formatCount(names.length, "file");
  const again = replaced > 0 ? `, replacing ${formatCount(replaced, "file")}` : "";
  notify({
    text: `Added ${formatCount(found.length, "table")} from ${from}${again}.`,
    details,
    undo,
    isSticky: replaced > 0,
    isError: found.length === 0,
  });
  if (found[0] && route.value.view !== "files")
    go({ view: "play", item: found.length === 1 ? found[0].key : undefined });
}

/** Returns a line for each of these files that failed to load or has no table. */
async function loadProblemsIn(names: string[]): Promise<string[]> {
  const errors = new Map((await playWorker.ask("loadErrors")).reverse().map((error) => [error.file, error]));
  return names.flatMap((name) => {
    const error = errors.get(name);
    if (error) return [`${name}, line ${error.line}: ${error.message}`];
    return tablesByFile.value.has(name) ? [] : [`${name} holds no table.`];
  });
}
