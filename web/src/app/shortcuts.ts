// The pinned and the recent tables. A table keeps its place among them, so that a thumb finds it without looking.

import { computed } from "@preact/signals";
import { pinned, PINNED_KEY } from "../storage/data";
import { isTextList } from "../storage/entry";
import type { ListedTable } from "../worker/tables";
import { tables, tablesByKey } from "./catalog";
import { baseName } from "./format";
import { perform } from "./history";
import { attempt } from "./notices";
import { preference } from "./settings";

const MAX_RECENT = 6;

/** The recent tables' keys in the order shown, and again in the order of use, the latest last. */
const recent = preference<string[]>("recent", [], isTextList);
const byUse = preference<string[]>("recent-by-use", [], isTextList);

/** A key gets longer or shorter when another table of its name comes or goes. It then finds all of that name. */
function tablesWith(key: string): ListedTable[] {
  const exact = tablesByKey.value.get(key);
  return exact
    ? [exact]
    : (tables.value ?? []).filter((it) => !it.isUnlisted && baseName(it.key) === baseName(key)).slice(0, MAX_RECENT);
}

export const pinnedTables = computed(() => pinned.value.flatMap(tablesWith));

export const shortcuts = computed(() => [
  ...new Set([...pinnedTables.value, ...recent.value.flatMap((key) => tablesByKey.value.get(key) ?? [])]),
]);

/** A new table goes at the end or, if there is no room, takes the place of the one that was used longest ago. */
export function noteUse({ key }: ListedTable): void {
  if (pinned.peek().includes(key)) return;
  const keys = recent.peek().filter((other) => !pinned.peek().includes(other) && tablesByKey.peek().has(other));
  const used = [...byUse.peek().filter((other) => other !== key && keys.includes(other)), key];
  if (!keys.includes(key))
    keys[keys.length < MAX_RECENT ? keys.length : Math.max(0, keys.indexOf(used[0] ?? ""))] = key;
  [recent.value, byUse.value] = [keys, used];
}

export function togglePin(table: ListedTable): void {
  const isPinned = pinnedTables.value.includes(table);
  const without = (key: string) => {
    const found = tablesWith(key).map((it) => it.key);
    return found.includes(table.key) ? found.filter((other) => other !== table.key) : [key];
  };
  const plan = () => new Map([[PINNED_KEY, [...pinned.value.flatMap(without), ...(isPinned ? [] : [table.key])]]]);
  attempt(`pin ${table.label}`, () => perform(`${isPinned ? "Unpin" : "Pin"} ${table.label}`, plan));
}
