// The pinned and the recent tables. A table keeps its place among them, so that a thumb finds it without looking.

import { computed } from "@preact/signals";
import { pinned, PINNED_KEY } from "../storage/data";
import { isTextList } from "../storage/entry";
import type { ListedTable } from "../worker/tables";
import { tablesByKey } from "./catalog";
import { perform } from "./history";
import { attempt } from "./notices";
import { preference } from "./settings";

const MAX_RECENT = 6;

/** The recent tables' keys in the order shown, and again in the order of use, the latest last. */
const recent = preference<string[]>("recent", [], isTextList);
const byUse = preference<string[]>("recent-by-use", [], isTextList);

export const shortcuts = computed(() =>
  [...new Set([...pinned.value, ...recent.value])].flatMap((key) => tablesByKey.value.get(key) ?? []),
);

/** A new table goes at the end or, if there is no room, takes the place of the one that was used longest ago. */
export function noteUse({ key }: ListedTable): void {
  if (pinned.peek().includes(key)) return;
  const keys = recent.peek().filter((other) => !pinned.peek().includes(other) && tablesByKey.peek().has(other));
  const used = [...byUse.peek().filter((other) => other !== key && keys.includes(other)), key];
  if (!keys.includes(key))
    keys[keys.length < MAX_RECENT ? keys.length : Math.max(0, keys.indexOf(used[0] ?? ""))] = key;
  [recent.value, byUse.value] = [keys, used];
}

export function togglePin({ key, label }: ListedTable): void {
  const isPinned = pinned.value.includes(key);
  const plan = () => new Map([[PINNED_KEY, [...pinned.value.filter((it) => it !== key), ...(isPinned ? [] : [key])]]]);
  attempt(`pin ${label}`, () => perform(`${isPinned ? "Unpin" : "Pin"} ${label}`, plan));
}
