// A file may be added once inside its folder and once by itself. It is stored once, or its tables would be doubled.

import { editableText, sameBytes } from "../storage/bytes";
import { type Bytes, type Files, files } from "../storage/data";
import { baseName } from "./format";

/** A file with the same name in another place is an edited copy if they share this much of their lines. */
const MIN_SHARED = 0.5;

/** Returns the name that each incoming file is stored under: its own, or that of the stored file that it is a copy of. */
export function storedNames(incoming: Files): Map<string, string> {
  const others = new Map<string, string[]>();
  for (const name of files.value.keys())
    if (!incoming.has(name)) others.set(baseName(name), [...(others.get(baseName(name)) ?? []), name]);
  const taken = new Set<string>();
  const storedName = (name: string, bytes: Bytes) => {
    if (files.value.has(name)) return name;
    const isSamePath = (other: string) => other.endsWith(`/${name}`) || name.endsWith(`/${other}`);
    const candidates = (others.get(baseName(name)) ?? []).filter((other) => isSamePath(other) && !taken.has(other));
    const scored = candidates.map((other) => ({ other, shared: sharedPart(bytes, files.value.get(other) as Bytes) }));
    const [best] = scored.sort((a, b) => b.shared - a.shared);
    // Whoever picks one file with the name of just one stored file most likely means that one, however it has changed.
    const isPlainlyMeant = !name.includes("/") && candidates.length === 1;
    if (!best || !(isPlainlyMeant || best.shared >= MIN_SHARED)) return name;
    taken.add(best.other);
    return best.other;
  };
  return new Map([...incoming].map(([name, bytes]) => [name, storedName(name, bytes)]));
}

function sharedPart(a: Bytes, b: Bytes): number {
  if (sameBytes(a, b)) return Infinity;
  const lines = (bytes: Bytes) => new Set(editableText(bytes)?.match(/\S.*/g));
  const [ours, theirs] = [lines(a), lines(b)];
  return [...ours].filter((line) => theirs.has(line)).length / Math.max(1, Math.min(ours.size, theirs.size));
}
