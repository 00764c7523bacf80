// Turns what the user has chosen or typed into a request in the engine's notation.

import { type Input, Roller, type ShownRow, TablecastError } from "tablecast/core";
import { rollOverride } from "tablecast/page";
import { printTarget } from "tablecast-wasm";
import type { Aim, Request } from "../storage/entry";
import { library, Refusal, using } from "./library";
import { textOf } from "./values";

export type RollSettings = Pick<Request, "follow" | "rollDice">;

export function targetOf({ key, subtable, modifier = "", rolled = "" }: Aim, column?: string): string {
  const hasOwnRoll = modifier !== "" || rolled !== "";
  const roll = hasOwnRoll ? rollOverride(library(), printTarget(key, subtable), modifier, rolled) : undefined;
  return printTarget(key, subtable, column, roll);
}

/** Returns the inputs that are filled in. The table may have been edited since, so each is checked against it. */
export function varsOf({ key, inputs = {} }: Aim): Record<string, string> | undefined {
  if (Object.keys(inputs).length === 0) return undefined;
  const given = ({ name, options }: Input): [string, string][] => {
    const value = inputs[name]?.trim();
    return value && (options.length === 0 || options.includes(value)) ? [[name, value]] : [];
  };
  return Object.fromEntries(library().show(targetOf({ key })).inputs.flatMap(given));
}

export function requestFor(aim: Aim, kind: string, settings: RollSettings): Request {
  if (kind === "names") return { how: "name", target: `${aim.key}:${aim.gender ?? ""}:${aim.invent ? "invent" : ""}` };
  const common = { vars: varsOf(aim), ...settings };
  if (kind === "record") return { how: "make", target: targetOf({ key: aim.key }), ...common };
  if (!aim.eachColumn || !aim.rolled?.trim())
    return { how: "roll", target: targetOf(aim), eachColumn: aim.eachColumn, ...common };
  return { how: "roll", target: targetOf({ ...aim, rolled: "" }), columns: columnsByHand(aim), ...common };
}

/** The numbers rolled by hand go to the columns in order, and the engine rolls for any that are left. */
function columnsByHand(aim: Aim): Request["columns"] {
  const numbers = aim.rolled?.split(/[\s,;]+/).filter(Boolean) ?? [];
  const { hasLabels, fields } = columnsOf(library().show(targetOf({ ...aim, rolled: "" })).rows);
  const columns = [...(hasLabels ? [["Result", "label"]] : []), ...fields.map((name) => [name, name])];
  if (numbers.length > columns.length)
    throw new Refusal(`there are ${numbers.length} numbers for ${columns.length} columns`);
  return columns.map(([caption = "", name], at) => ({
    caption,
    target: targetOf({ ...aim, rolled: numbers[at] }, name),
  }));
}

/** In a table read from a grid, the label repeats one of the fields, so it is no column of its own. */
export function columnsOf(rows: ShownRow[]): { hasLabels: boolean; fields: string[] } {
  const fields = [...new Set(rows.flatMap((row) => Object.keys(row.fields)))];
  const hasOwnLabel = (row: ShownRow) => row.label && !Object.values(row.fields).map(textOf).includes(row.label);
  return { hasLabels: fields.length === 0 || rows.some(hasOwnLabel), fields };
}

/** What the user typed is a text if it has a directive, unless that is inside a target's quotes. */
export const isText = (typed: string) => typed.includes("{") && !/^"[^"]*"([:#@*[]|$)/.test(typed);

/** Reads a line from the dice tray: dice, a table, a text with directives, or a sentence with dice in it. */
export function requestForTyped(typed: string, settings: RollSettings): Request {
  if (isText(typed)) return { how: "say", target: typed, ...settings };
  const asProse = { how: "say", target: typed, ...settings, rollDice: true } as const;
  return isProseWithDice(typed) ? asProse : { how: "roll", target: typed, ...settings };
}

/** Words that change how dice are rolled. In prose they would only be printed after a total that ignores them. */
const DICE_WORDS =
  /\d\s*[-+*/]\s*\p{L}{2}|\b(keep|drop|(dis)?adv(antage)?|highest|lowest|best|worst|explod\w*|re-?roll\w*|plus|minus)\b/iu;

function isProseWithDice(typed: string): boolean {
  if (!/\s/.test(typed) || !/\p{L}{2}/u.test(typed) || DICE_WORDS.test(typed)) return false;
  return using(new Roller(library()), (roller) => {
    try {
      roller.roll(typed);
      return false;
    } catch (error) {
      if (!(error instanceof TablecastError)) throw error;
      return (
        ["unknown-table", "bad-dice", "syntax"].includes(error.code) &&
        roller.say(typed, { rollDice: true }).text !== typed
      );
    }
  });
}
