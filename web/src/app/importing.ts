// Importing an export. It only adds: where what is here differs, that stays, and the user is told.

import { playWorker } from "../engine/engine";
import { type Backup, readBackup } from "../storage/backup";
import { sameBytes } from "../storage/bytes";
import { type Bytes, entryKey, fileKey, files, pinned, PINNED_KEY, STATE_KEY, store } from "../storage/data";
import { formatCount, formatList } from "./format";
import { perform } from "./history";
import { attempt, notify } from "./notices";
import { storedNames } from "./same-file";
import { keepVersion, replaceFile } from "./versions";

/** What was not imported, because it would have replaced something here. */
interface LeftOut {
  files: [name: string, bytes: Bytes][];
  state: string | undefined;
}

/** An invalid export changes nothing. */
export function importBackup(name: string, content: Bytes | Promise<Bytes>): void {
  attempt(`import ${name}`, async () => {
    const backup = readBackup(new TextDecoder().decode(await content));
    backup.state &&= await playWorker.ask("save", backup.state);
    let planned: ReturnType<typeof plan> | undefined;
    const actions = await perform(`Import ${name}`, () => (planned = plan(backup)).change);
    const { added = [], leftOut = { files: [], state: undefined } } = planned ?? {};
    const details = describe(leftOut);
    if (details.length > 0) actions.unshift({ label: "Use the export’s", run: () => replaceWith(name, leftOut) });
    notify({ text: `Imported ${formatList(added) || "nothing new"}.`, details, actions, isSticky: true });
  });
}

function plan(backup: Backup) {
  const change = new Map<string, unknown>();
  const leftOut: LeftOut = { files: [], state: undefined };
  const names = storedNames(backup.files);
  const incoming = [...backup.files].map(([name, bytes]): [string, Bytes] => [names.get(name) ?? name, bytes]);
  const newFiles = incoming.filter(([name]) => !files.value.has(name));
  const newEntries = backup.log.filter(({ id }) => store.get(entryKey(id)) === undefined);
  for (const [name, bytes] of newFiles) change.set(fileKey(name), bytes);
  for (const entry of newEntries) change.set(entryKey(entry.id), entry);
  leftOut.files = incoming.filter(([name, bytes]) => !sameBytes(bytes, files.value.get(name) ?? bytes));
  for (const [key, value] of leftOut.files.flatMap((file) => keepVersion(...file))) change.set(key, value);
  const allPinned = [...new Set([...pinned.value, ...backup.pinned])];
  if (allPinned.length > pinned.value.length) change.set(PINNED_KEY, allPinned);
  if (backup.state !== undefined && backup.state !== store.get(STATE_KEY)) {
    // A state does not say which of two is newer. One that is imported by itself is meant to replace ours.
    if (backup.isStateOnly || store.get(STATE_KEY) === undefined) change.set(STATE_KEY, backup.state);
    else leftOut.state = backup.state;
  }
  const added = [
    newFiles.length > 0 && formatCount(newFiles.length, "file"),
    newEntries.length > 0 && formatCount(newEntries.length, "result"),
    change.has(STATE_KEY) && "the state of play",
  ];
  return { change, leftOut, added: added.filter((part) => part !== false) };
}

function describe({ files, state }: LeftOut): string[] {
  const names = files.length > 3 ? formatCount(files.length, "file") : formatList(files.map(([name]) => name));
  return [
    files.length > 0 && `Kept your own ${names}. The export’s text differs, and is under Versions in Write.`,
    state !== undefined && "Kept your own state of play, which may be newer than the export’s.",
  ].filter((line) => line !== false);
}

function replaceWith(name: string, { files, state }: LeftOut): void {
  attempt(`import ${name}`, async () => {
    const writes = () => [
      ...files.flatMap((file) => replaceFile(...file)),
      ...(state ? [[STATE_KEY, state] as const] : []),
    ];
    const actions = await perform(`Replace from ${name}`, () => new Map(writes()));
    notify({ text: "Replaced with what the export has.", actions });
  });
}
