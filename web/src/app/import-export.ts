// Exporting, importing, downloading and copying to the clipboard.

import { playWorker } from "../engine/engine";
import { readBackup, writeBackup } from "../storage/backup";
import { toBase64 } from "../storage/bytes";
import { type Bytes, entryKey, fileKey, files, log, state, STATE_KEY, store } from "../storage/data";
import { attempt, notify } from "./notices";
import { formatCount } from "./format";

/** How long a download's URL stays valid: long enough for any browser to have started the download. */
const KEEP_URL_MS = 60_000;

export function download(name: string, content: string | Bytes): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, KEEP_URL_MS);
}

export function exportEverything(): void {
  attempt("export", async () => {
    await store.refresh();
    const day = new Date().toISOString().slice(0, 10);
    download(`tablecast-${day}.json`, writeBackup({ files: files.value, log: log.value, state: state.value }));
  });
}

export function exportState(): void {
  attempt("export the state", async () => {
    await store.refresh();
    download("tablecast-state.json", (await playWorker.ask("save", state.value)) + "\n");
  });
}

export function exportDamaged(): void {
  const values = Object.fromEntries([...store.damaged.value].map(([key, { value }]) => [key, value]));
  const plain = (_: string, value: unknown) => (value instanceof Uint8Array ? toBase64(value as Bytes) : value);
  download("tablecast-unreadable.json", JSON.stringify(values, plain));
}

/** Adds an export's files and log to the stored ones, and replaces the state. An invalid export changes nothing. */
export function importBackup(name: string, content: Bytes | Promise<Bytes>): void {
  attempt(`import ${name}`, async () => {
    const backup = readBackup(new TextDecoder().decode(await content));
    const change = new Map<string, unknown>();
    for (const [file, bytes] of backup.files) change.set(fileKey(file), bytes);
    for (const entry of backup.log) change.set(entryKey(entry.id), entry);
    const parts =
      change.size > 0 ? [formatCount(backup.files.size, "file"), formatCount(backup.log.length, "result")] : [];
    if (backup.state !== undefined) {
      change.set(STATE_KEY, await playWorker.ask("save", backup.state));
      parts.push("the state of play");
    }
    const replaced = [...backup.files.keys()].filter((file) => files.value.has(file)).length;
    const details = replaced > 0 ? [`It replaced ${formatCount(replaced, "file")} of the same name.`] : [];
    const undo = await store.change(() => change);
    notify({
      text: `Imported ${new Intl.ListFormat("en").format(parts) || "nothing"}.`,
      details,
      undo,
      isSticky: true,
    });
  });
}

export function copy(text: string): void {
  attempt("copy", async () => {
    if (!isSecureContext) throw new Error("a page served without HTTPS has no clipboard; select the text instead");
    await navigator.clipboard.writeText(text);
    notify({ text: "Copied." });
  });
}
