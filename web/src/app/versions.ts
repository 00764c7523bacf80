// Earlier versions of files. Unlike the undo history, they are stored, so they outlast the tab.

import { sameBytes } from "../storage/bytes";
import { type Bytes, fileKey, files, type Version, versionKey, versions } from "../storage/data";
import { randomId } from "../storage/ids";

const MAX_PER_FILE = 20;
/** While a file is being edited, a version is kept this often, and before any large deletion. */
const INTERVAL_MS = 5 * 60_000;
const LARGE_DELETION_BYTES = 200;

type Writes = [key: string, value: unknown][];

export const versionsOf = (name: string) => versions.value.filter((version) => version.name === name);

/** Returns the writes that keep `bytes` as a version of a file, and drop its oldest if there are too many. */
export function keepVersion(name: string, bytes: Bytes | undefined): Writes {
  const earlier = versionsOf(name);
  if (!bytes?.length || (earlier[0] && sameBytes(earlier[0].bytes, bytes))) return [];
  const version: Version = { id: randomId(), name, time: Date.now(), bytes };
  const dropped = earlier.slice(MAX_PER_FILE - 1).map(({ id }): Writes[0] => [versionKey(id), undefined]);
  return [[versionKey(version.id), version], ...dropped];
}

/** Returns the writes that give a file new content, and keep what it had as a version. */
export function replaceFile(name: string, bytes: Bytes): Writes {
  const old = files.value.get(name);
  return old && sameBytes(old, bytes) ? [] : [...keepVersion(name, old), [fileKey(name), bytes]];
}

/** Like {@link replaceFile}, for one of the many small changes that typing makes. */
export function editFile(name: string, bytes: Bytes): Writes {
  const old = files.value.get(name);
  const deleted = (old?.length ?? 0) - bytes.length;
  const isLarge = deleted > LARGE_DELETION_BYTES || (deleted > 1 && deleted > bytes.length);
  const isDue = Date.now() - (versionsOf(name)[0]?.time ?? 0) > INTERVAL_MS;
  return [...(isLarge || isDue ? keepVersion(name, old) : []), [fileKey(name), bytes]];
}
