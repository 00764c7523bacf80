// What the user has chosen for each table: its part, modifier and inputs. Every button that rolls a table reads this.

import { signal } from "@preact/signals";
import { type Aim, isObject } from "../storage/entry";
import { savedPage } from "../storage/saved-page";
import type { ListedTable } from "../worker/tables";
import { preference } from "./settings";

const MAX_REMEMBERED = 200;

const aims = preference<Aim[]>(
  "aims",
  savedPage ? [savedPage.aim] : [],
  (value) => Array.isArray(value) && value.every(isObject),
);

/** A number rolled by hand. It is for the open table's next roll only, so it is not saved. */
export const byHand = signal<{ key: string; rolled: string } | undefined>(undefined);

export function aimOf({ key, kind, subtables }: ListedTable): Aim {
  const aim = { ...aims.value.find((it) => it.key === key), key };
  // The table may have been edited since.
  if (aim.subtable !== undefined && !subtables.includes(aim.subtable)) aim.subtable = undefined;
  if (kind !== "table") aim.modifier = undefined;
  return byHand.value?.key === key ? { ...aim, ...byHand.value } : aim;
}

export function changeAim(table: ListedTable, change: Partial<Aim>): void {
  const aim = { ...aimOf(table), ...change, rolled: undefined };
  aims.value = [aim, ...aims.value.filter(({ key }) => key !== table.key)].slice(0, MAX_REMEMBERED);
}

/** Returns the choices in a few words each, for a result's title and for the tag beside a table's die. */
export function describeAim({
  subtable,
  inputs = {},
  gender,
  invent,
  rolled,
  modifier = "",
  eachColumn,
}: Aim): string[] {
  const added = modifier.replaceAll(" ", "").replace(/^(?=[\dd(])/i, "+");
  const notes = [
    subtable,
    ...Object.entries(inputs).map(([name, value]) => value.trim() && `${name} ${value}`),
    gender,
    invent && "invented",
    rolled?.trim() && `rolled ${rolled.trim()}`,
    !/^[+-]0+$/.test(added) && added,
    eachColumn && "each column",
  ];
  return notes.filter((note): note is string => Boolean(note));
}
