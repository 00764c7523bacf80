// The tasks of play. Each takes a saved state, and those that change it return the new state.

import { type Diagnostic, type NameOptions, RolledRecord, type Roller, type Step as EngineStep } from "tablecast/core";
import type { Field, Request, Result, Step } from "../storage/entry";
import { restoreRoller } from "./library";
import { fieldText, textOf } from "./values";

/** How many steps of a result are logged. The log is stored permanently, and one result can take a million steps. */
const MAX_STEPS = 2000;

export interface RolledRow {
  key: string;
  table: string;
  row: number;
}

export function roll(
  state: string | undefined,
  request: Request,
): { result: Result; rows: RolledRow[]; state: string } {
  const roller = restoreRoller(state);
  const rolled = perform(roller, request);
  const isWholeRows = !(rolled instanceof RolledRecord || request.eachColumn);
  const rows = isWholeRows ? rolled.results.map(({ key, table, row }) => ({ key, table, row })) : [];
  return { result: resultOf(rolled), rows, state: roller.save() };
}

function perform(roller: Roller, { how, target, eachColumn, rollDice, follow }: Request) {
  if (how === "make") return roller.make(target, { explain: true });
  if (how === "roll") return roller.roll(target, { explain: true, eachColumn, rollDice, follow });
  const [list, gender, style] = target.split(":");
  return roller.name(list, { gender: gender as NameOptions["gender"], invent: style === "invent" });
}

/**
 * Rolls one field of a record again. Returns undefined if the state does not hold the record as it was logged:
 * after a reset or an import, the same name may belong to a different record.
 */
export function reroll(state: string | undefined, { name, fields }: NonNullable<Result["record"]>, field: string) {
  const roller = restoreRoller(state);
  const kept = roller.record(name)?.fields;
  // The first release logged every field on one line.
  const isAsLogged = (it: Field) => [fieldText, textOf].some((write) => write(kept?.[it.name]) === it.text);
  if (!kept || !fields.every(isAsLogged)) return undefined;
  return { result: resultOf(roller.reroll(name, field, { explain: true })), state: roller.save() };
}

export function reset(state: string | undefined, key: string | undefined): string {
  const roller = restoreRoller(state);
  if (key === undefined) roller.resetAll();
  else roller.reset(key);
  return roller.save();
}

export const cardsLeft = (state: string | undefined, target: string) => restoreRoller(state).cardsLeft(target);

export const save = (state: string | undefined) => restoreRoller(state).save();

function resultOf(rolled: ReturnType<typeof perform>): Result {
  const result = {
    text: rolled.text,
    steps: truncateSteps(rolled.steps),
    warnings: rolled.warnings.map(describeDiagnostic),
  };
  if (!(rolled instanceof RolledRecord)) return result;
  const fields = rolled.captions.map(({ name, caption }) => ({ name, caption, text: fieldText(rolled.fields[name]) }));
  return { ...result, record: { name: rolled.name, fields } };
}

export const describeDiagnostic = ({ message, help }: Diagnostic) => (help ? `${message} (${help})` : message);

function truncateSteps(steps: EngineStep[], budget = { left: MAX_STEPS }): Step[] {
  const kept: Step[] = [];
  for (const { what, text, steps: inner } of steps) {
    if (budget.left-- <= 0)
      return [...kept, { what: `${steps.length - kept.length} more, not kept`, text: "", steps: [] }];
    kept.push({ what, text, steps: truncateSteps(inner, budget) });
  }
  return kept;
}
