// Adding files that the user has dropped, picked or pasted.

import { playWorker } from "../engine/engine";
import { isBackup } from "../storage/backup";
import { encode } from "../storage/bytes";
import { type Bytes, type Files, files } from "../storage/data";
import { filesInSavedPage } from "../storage/saved-page";
import { listedTablesIn, listTables } from "./catalog";
import { unusedName } from "./files";
import { baseName, formatCount } from "./format";
import { perform } from "./history";
import { importBackup } from "./importing";
import type { IncomingFile } from "./incoming";
import { attempt, messageOf, notify } from "./notices";
import { go, route } from "./route";
import { storedNames } from "./same-file";
import { replaceFile } from "./versions";

const MAX_DETAILS = 5;

export function addFiles(incoming: Promise<IncomingFile[]> | IncomingFile[]): void {
  attempt("add the files", async () => {
    const { read, remarks } = await readAll(await incoming);
    const [first] = read;
    if (first && read.size === 1 && isBackup(first[1])) return importBackup(...first);
    for (const [name, bytes] of [...read]) {
      const inside = name.endsWith(".html") ? filesInSavedPage(new TextDecoder().decode(bytes)) : undefined;
      if (inside || isBackup(bytes)) read.delete(name);
      if (isBackup(bytes)) remarks.push(`${name} is saved play, not tables: import it by itself.`);
      for (const file of inside ?? []) read.set(...file);
    }
    await add(read, () => storedNames(read), remarks);
  });
}

/** Adds pasted text as a file. If its name has no extension, the engine detects the format from the content. */
export function addPasted(file: Promise<{ name: string; text: string }>): void {
  attempt("add the table", async () => {
    const { name, text } = await file;
    await add(new Map([[name, encode(text)]]), () => new Map([[name, unusedName(name)]]), []);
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

/** Stores files. `chooseNames` returns the name to store each under, and is called when it is this change's turn. */
async function add(incoming: Files, chooseNames: () => Map<string, string>, remarks: string[]): Promise<void> {
  if (incoming.size === 0) return notify({ text: "There was no file to add.", details: remarks, isError: true });
  const from = incoming.size === 1 ? baseName([...incoming.keys()].join()) : formatCount(incoming.size, "file");
  let [stored, replaced] = [new Map<string, string>(), [] as string[]];
  const actions = await perform(`Add ${from}`, () => {
    stored = chooseNames();
    replaced = [...stored.values()].filter((name) => files.value.has(name));
    return new Map([...incoming].flatMap(([name, bytes]) => replaceFile(stored.get(name) ?? name, bytes)));
  });
  await listTables();
  const names = [...stored.values()].sort();
  const found = names.flatMap(listedTablesIn);
  const elsewhere = [...stored].filter(([name, as]) => name !== as && replaced.includes(as));
  const details = [
    ...elsewhere.map(([name, as]) => `${name} took the place of ${as}. To keep both, undo this and rename one.`),
    ...(await loadProblemsIn(names)),
  ];
  if (details.length > MAX_DETAILS)
    details.splice(MAX_DETAILS, Infinity, `And ${details.length - MAX_DETAILS} more: see Files.`);
  details.push(...remarks.slice(0, MAX_DETAILS));
  const again = replaced.length > 0 ? `, replacing ${formatCount(replaced.length, "file")}` : "";
  notify({
    text: `Added ${formatCount(found.length, "table")} from ${from}${again}.`,
    details,
    actions,
    isSticky: replaced.length > 0 || details.length > 0,
    isError: found.length === 0,
  });
  if (found[0] && route.value.view !== "files")
    go({ view: "play", item: found.length === 1 ? found[0].key : undefined });
}

/** Returns a line for each of these files that failed to load, and one for those that have no table. */
async function loadProblemsIn(names: string[]): Promise<string[]> {
  const errors = new Map((await playWorker.ask("loadErrors")).reverse().map((error) => [error.file, error]));
  const failed = names.flatMap((name) => errors.get(name) ?? []);
  const notes = names.filter((name) => !errors.has(name) && listedTablesIn(name).length === 0);
  const summary = notes.length === 1 ? `${notes.join()} holds` : `${formatCount(notes.length, "file")} hold`;
  const lines = failed.map(({ file, line, message }) => `${file}, line ${line}: ${message}`);
  return notes.length > 0 ? [`${summary} no table.`, ...lines] : lines;
}
