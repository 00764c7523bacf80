// Exporting, saving as a page, downloading and copying to the clipboard.

import { playWorker } from "../engine/engine";
import { writeBackup } from "../storage/backup";
import { toBase64 } from "../storage/bytes";
import { type Bytes, files, log, pinned, state, store } from "../storage/data";
import { randomId } from "../storage/ids";
import { writeSavedPage } from "../storage/saved-page";
import type { Bundle } from "../worker/sharing";
import type { ListedTable } from "../worker/tables";
import { aimOf } from "./aims";
import { attempt, notify } from "./notices";
import { rollSettings } from "./settings";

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
    const backup = { files: files.value, log: log.value, state: state.value, pinned: pinned.value };
    download(`tablecast-${day}.json`, writeBackup(backup));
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

export function saveAsPage(table: ListedTable, bundle: Bundle): void {
  const page = writeSavedPage({
    id: randomId(),
    title: table.label,
    aim: { ...aimOf(table), key: bundle.key, inputs: bundle.inputs, rolled: undefined },
    files: new Map([...files.value].filter(([name]) => bundle.files.includes(name))),
    ...rollSettings.value,
  });
  download(`${table.label}.html`, page);
}

export function copy(text: string): void {
  attempt("copy", async () => {
    if (!isSecureContext) throw new Error("a page served without HTTPS has no clipboard; select the text instead");
    await navigator.clipboard.writeText(text);
    notify({ text: "Copied." });
  });
}
