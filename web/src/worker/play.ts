// Playing: each task takes a saved state, and those that change it give the next.

import { type Diagnostic, type NameOptions, RolledRecord, type Roller, type Step as EngineStep } from "tablecast/core";
import type { Request, Result, Step } from "../storage/entry";
import { rollerAt } from "./shelf";
import { textOf } from "./values";

/** The log is kept for good, and one result can take a million steps. */
const MOST_STEPS = 2000;

export interface RolledRow {
  key: string;
  table: string;
  row: number;
}

export function roll(
  state: string | undefined,
  request: Request,
): { result: Result; rows: RolledRow[]; state: string } {
  const roller = rollerAt(state);
  const rolled = act(roller, request);
  const isWholeRows = !(rolled instanceof RolledRecord || request.eachColumn);
  const rows = isWholeRows ? rolled.results.map(({ key, table, row }) => ({ key, table, row })) : [];
  return { result: resultOf(rolled), rows, state: roller.save() };
}

function act(roller: Roller, { how, target, eachColumn, rollDice }: Request) {
  if (how === "make") return roller.make(target, { explain: true });
  if (how === "roll") return roller.roll(target, { explain: true, eachColumn, rollDice });
  const [list, gender, style] = target.split(":");
  return roller.name(list, { gender: gender as NameOptions["gender"], invent: style === "invent" });
}

/** Gives nothing if the state has no such record: after a reset or an import, its name may be another's. */
export function reroll(state: string | undefined, { name, fields }: NonNullable<Result["record"]>, field: string) {
  const roller = rollerAt(state);
  const kept = roller.record(name)?.fields;
  if (!kept || fields.some((it) => textOf(kept[it.name]) !== it.text)) return undefined;
  return { result: resultOf(roller.reroll(name, field, { explain: true })), state: roller.save() };
}

export function reset(state: string | undefined, key: string | undefined): string {
  const roller = rollerAt(state);
  if (key === undefined) roller.resetAll();
  else roller.reset(key);
  return roller.save();
}

export const cards = (state: string | undefined, target: string) => rollerAt(state).cardsLeft(target);

export const save = (state: string | undefined) => rollerAt(state).save();

function resultOf(rolled: ReturnType<typeof act>): Result {
  const result = { text: rolled.text, steps: trimmed(rolled.steps), warnings: rolled.warnings.map(sentence) };
  if (!(rolled instanceof RolledRecord)) return result;
  const fields = rolled.captions.map(({ name, caption }) => ({ name, caption, text: textOf(rolled.fields[name]) }));
  return { ...result, record: { name: rolled.name, fields } };
}

export const sentence = ({ message, help }: Diagnostic) => (help ? `${message} (${help})` : message);

function trimmed(steps: EngineStep[], budget = { left: MOST_STEPS }): Step[] {
  const kept: Step[] = [];
  for (const { what, text, steps: inner } of steps) {
    if (budget.left-- <= 0)
      return [...kept, { what: `${steps.length - kept.length} more, not kept`, text: "", steps: [] }];
    kept.push({ what, text, steps: trimmed(inner, budget) });
  }
  return kept;
}
