// Lays out one table's rows for display, a page at a time.

import { type Library, type ShownRow, type ShownTable, TablecastError } from "tablecast/core";
import type { Aim } from "../storage/entry";
import { columnsOf, targetOf } from "./aim";
import { library } from "./library";
import { parse, type ParsedText } from "./notation";
import { fractionToNumber, textOf } from "./values";

export interface DisplayRow extends Pick<ShownRow, "range" | "chance" | "subtables" | "when" | "weight" | "once"> {
  /** The row's position in the table, counted from 1. */
  number: number;
  cells: ParsedText[];
  description: ParsedText | undefined;
  probability: number;
}

/** One page of a table's rows. */
export interface RowPage extends Pick<ShownTable, "subtable" | "dice" | "mode" | "inputs"> {
  /** The target that was shown, with any modifier. */
  target: string;
  /** The table's own dice, without the modifier. */
  ownDice: string | null;
  columns: string[];
  from: number;
  total: number;
  rows: DisplayRow[];
  maxProbability: number;
}

/**
 * Shows a table, with ranges if its rows have unequal weights. In such a table a number rolled by hand does not
 * select the row with that number, so row numbers would mislead. Adding the modifier `+0` makes the engine give ranges.
 */
function showWithRanges(targetText: string): ShownTable {
  const shown = library().show(targetText);
  const isEven = shown.rows.every(({ chance }) => chance === shown.rows[0]?.chance);
  if (shown.dice !== null || shown.mode !== "random" || isEven) return shown;
  try {
    const ranged = library().show(`${targetText}@+0`);
    return { ...ranged, dice: ranged.dice?.replace(/^1(d\d+)\+0$/, "$1") ?? null };
  } catch (error) {
    // Some targets, such as name lists, take no modifier.
    if (error instanceof TablecastError) return shown;
    throw error;
  }
}

/** The last table shown. It is cached so that paging through a long table is quick. */
let cached: { library: Library; target: string; shown: ShownTable; ownDice: string | null } | undefined;

function show({ key, subtable, modifier }: Aim) {
  const [target, plain] = [targetOf({ key, subtable, modifier }), targetOf({ key, subtable })];
  if (cached?.library === library() && cached.target === target) return cached;
  const shown = showWithRanges(target);
  const ownDice = (target === plain ? shown : showWithRanges(plain)).dice;
  return (cached = { library: library(), target, shown, ownDice });
}

export function rowPage(aim: Aim, start: number, pageSize: number): RowPage {
  const { target, shown, ownDice } = show(aim);
  const { subtable, dice, mode, inputs, rows: all } = shown;
  const from = start < all.length ? start : 0;
  const onPage = all.slice(from, from + pageSize);
  const { hasLabels, fields } = columnsOf(onPage);
  const rows = onPage.map(
    ({ label, fields: values, range, chance, description, subtables, when, weight, once }, at) => ({
      number: from + at + 1,
      cells: [...(hasLabels ? [label] : []), ...fields.map((name) => textOf(values[name]))].map(parse),
      description: description ? parse(description) : undefined,
      probability: fractionToNumber(chance),
      ...{ range, chance, subtables, when, weight, once },
    }),
  );
  const maxProbability = rows.reduce((most, { probability }) => Math.max(most, probability), 0);
  const columns = hasLabels ? ["Result", ...fields] : fields;
  return { target, subtable, dice, ownDice, mode, inputs, columns, from, total: all.length, rows, maxProbability };
}
