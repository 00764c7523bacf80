// Finding a table by what the user types.

import { computed } from "@preact/signals";
import type { ListedTable } from "../worker/tables";
import { tables } from "./catalog";

/** Searching ignores case, accents and the marks between words. */
export const fold = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[\s_:/-]+/g, " ")
    .trim()
    .toLowerCase();

const index = computed(() =>
  (tables.value ?? []).map((table) => ({
    table,
    names: [table.title, table.key, table.label, table.title.replace(/ \(.*\)$/, "")].map(fold),
    about: fold([table.file, table.description, ...table.tags, ...table.subtables].join(" ")),
  })),
);

/** Returns the tables that match, best first. Among equals, the user's own come before the built-in ones. */
export function search(typed: string): ListedTable[] {
  const query = fold(typed);
  const words = query.split(" ");
  const hasWords = (text: string, before = "") => words.every((word) => text.includes(before + word));
  const ranks: ((entry: (typeof index.value)[number]) => boolean)[] = [
    ({ table }) => table.key === typed.trim() && !table.isUnlisted,
    ({ names, table }) => names.includes(query) && !table.isUnlisted,
    ({ names }) => names.includes(query),
    ({ names, table }) => names.some((name) => name.startsWith(query)) && !table.isUnlisted,
    ({ names, table }) => hasWords(` ${names.join(" ")}`, " ") && !table.isUnlisted,
    ({ names }) => hasWords(names.join(" ")),
    ({ names, about }) => hasWords(`${names.join(" ")} ${about}`),
  ];
  const ranked = index.value.map((entry) => ({ table: entry.table, rank: ranks.findIndex((fits) => fits(entry)) }));
  return ranked
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ table }) => table);
}
