// Adding and removing the user's files.

import { player } from "../engine/engine";
import { isBackup } from "../storage/backup";
import { encode, sameBytes } from "../storage/bytes";
import { type Bytes, fileKey, files, store } from "../storage/kept";
import { listTables, tablesByFile } from "./catalog";
import type { Given } from "./dropped";
import { attempt, messageOf, tell } from "./notices";
import { go, route } from "./route";
import { importBackup } from "./transfer";
import { baseName, count } from "./words";

const MOST_DETAILS = 5;

/** The name, or the first like it that no file has: `notes 2.md`. */
export function freeName(name: string): string {
  const [, stem = name, extension = ""] = /^(.+?)(\.\w+)?$/.exec(name) ?? [];
  let free = name;
  for (let number = 2; files.value.has(free); number++) free = `${stem} ${number}${extension}`;
  return free;
}

export function addFiles(giving: Promise<Given[]> | Given[]): void {
  attempt("add the files", async () => {
    const { read, remarks } = await readAll(await giving);
    const [first] = read;
    if (first && read.size === 1 && isBackup(first[1])) return importBackup(...first);
    for (const [name] of [...read].filter(([, bytes]) => isBackup(bytes))) {
      read.delete(name);
      remarks.push(`${name} is saved play, not tables: import it by itself.`);
    }
    await add(() => new Map([...read].map(([name, bytes]) => [knownAs(name, bytes, read), bytes])), remarks);
  });
}

/** Pasted text has no extension, so its format is told from its content. */
export function addPasted(name: string, text: string): void {
  attempt("add the table", () => add(() => new Map([[freeName(name), encode(text)]]), []));
}

export function startFile(name: string, text: string): void {
  attempt("start a file", async () => {
    let free = name;
    await store.change(() => new Map([[fileKey((free = freeName(name))), encode(text)]]));
    go({ view: "write", item: free });
  });
}

export function removeFiles(names: string[]): void {
  attempt("remove the files", async () => {
    const undo = await store.change(() => new Map(names.map((name) => [fileKey(name), undefined])));
    tell({ text: `Removed ${names.length === 1 ? names.join() : count(names.length, "file")}.`, undo });
  });
}

async function readAll(given: Given[]): Promise<{ read: Map<string, Bytes>; remarks: string[] }> {
  const names = given.map(({ name }) => name);
  const { isTableFile, mostBytes } = await player.ask("admit", names);
  const wanted = given.filter(({ inFolder }, at) => !inFolder || isTableFile[at]);
  const [read, remarks] = [new Map<string, Bytes>(), [] as string[]];
  for (const { name, open } of wanted) {
    try {
      const file = await open();
      if (file.size > mostBytes) throw new Error(`it is over the limit of ${mostBytes / 2 ** 20} MiB for a file`);
      read.set(name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      remarks.push(`${name} could not be read: ${messageOf(error)}`);
    }
  }
  const others = given.length - wanted.length;
  if (others > 0) remarks.push(`Passed over ${count(others, "file")} of other kinds.`);
  return { read, remarks };
}

/** A file that came once in its folder and once alone is still one file. */
function knownAs(name: string, bytes: Bytes, given: ReadonlyMap<string, Bytes>): string {
  if (files.value.has(name)) return name;
  const isSame = ([other, kept]: [string, Bytes]) =>
    (other.endsWith(`/${name}`) || name.endsWith(`/${other}`)) && !given.has(other) && sameBytes(bytes, kept);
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
    tell({ text: "There was no file to add.", details: remarks, isError: true });
    return;
  }
  await listTables();
  const found = names.flatMap((name) => tablesByFile.value.get(name) ?? []);
  const details = [...(await faultsIn(names)), ...remarks];
  if (details.length > MOST_DETAILS)
    details.splice(MOST_DETAILS, Infinity, `And ${details.length - MOST_DETAILS} more: see Files.`);
  const from = names.length === 1 ? baseName(names.join()) : count(names.length, "file");
  const again = replaced > 0 ? `, replacing ${count(replaced, "file")}` : "";
  tell({
    text: `Added ${count(found.length, "table")} from ${from}${again}.`,
    details,
    undo,
    lasts: replaced > 0,
    isError: found.length === 0,
  });
  if (found[0] && route.value.view !== "files")
    go({ view: "play", item: found.length === 1 ? found[0].key : undefined });
}

async function faultsIn(names: string[]): Promise<string[]> {
  const errors = new Map((await player.ask("loadErrors")).reverse().map((error) => [error.file, error]));
  return names.flatMap((name) => {
    const error = errors.get(name);
    if (error) return [`${name}, line ${error.line}: ${error.message}`];
    return tablesByFile.value.has(name) ? [] : [`${name} holds no table.`];
  });
}
