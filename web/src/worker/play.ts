// The tasks that roll. Each takes a saved state, and those that change it return the new state.

import {
  type Diagnostic,
  type Library,
  type NameOptions,
  type Outcome,
  RolledRecord,
  Roller,
  type Step as EngineStep,
} from "tablecast/core";
import { cardsByRow, recordFields, reshuffledTables } from "tablecast/page";
import type { Aim, Request, Result, Step } from "../storage/entry";
import { targetOf, varsOf } from "./aim";
import { using, withRoller } from "./library";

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
  return withRoller(state, (roller) => {
    const rolled = perform(roller, request);
    const isWholeRows = !(rolled instanceof RolledRecord || request.eachColumn);
    const rows = isWholeRows ? rolled.results.map(({ key, table, row }) => ({ key, table, row })) : [];
    return { result: resultOf(roller, rolled), rows, state: roller.save() };
  });
}

type Rolled = Pick<Outcome, "text" | "steps" | "warnings" | "results"> | RolledRecord;

function perform(roller: Roller, { how, target, columns, vars, eachColumn, rollDice, follow }: Request): Rolled {
  const options = { explain: true, vars, rollDice, follow };
  if (how === "make") return roller.make(target, options);
  if (how === "say") return roller.say(target, options);
  if (how === "name") {
    const [list, gender, style] = target.split(":");
    return roller.name(list, { gender: gender as NameOptions["gender"], invent: style === "invent" });
  }
  if (!columns) return roller.roll(target, { ...options, eachColumn });
  const lines = columns.map(({ caption, target }) => ({ caption, rolled: roller.roll(target, options) }));
  return {
    text: lines.map(({ caption, rolled }) => `${caption}: ${rolled.text}`).join("\n"),
    steps: lines.flatMap(({ rolled }) => rolled.steps),
    warnings: lines.flatMap(({ rolled }) => rolled.warnings),
    results: [],
  };
}

/** Rolls from a new state, the same way each time. */
export function sample(from: Library, aim: Aim, options: { count: number; seed: number; follow: boolean }) {
  const { count, seed, follow } = options;
  return using(new Roller(from, { seed, follow, vars: varsOf(aim) }), (roller) =>
    Array.from({ length: count }, () => roller.roll(targetOf(aim))),
  );
}

export const reset = (state: string | undefined, key: string | undefined): string =>
  withRoller(state, (roller) => {
    if (key === undefined) roller.resetAll();
    else roller.reset(key);
    return roller.save();
  });

export const cardsLeft = (state: string | undefined, { key, subtable }: Aim) =>
  withRoller(state, (roller) => roller.cardsLeft(targetOf({ key, subtable })));

/** Returns the cards of `count` rows from the index `from`. */
export const cardsOfRows = (state: string | undefined, { key, subtable }: Aim, from: number, count: number) =>
  withRoller(state, (roller) => cardsByRow(roller, targetOf({ key, subtable }))?.slice(from, from + count));

export const save = (state: string | undefined) => withRoller(state, (roller) => roller.save());

export function resultOf(roller: Roller, rolled: Rolled): Result {
  const reshuffles = reshuffledTables(roller).map((title) => `${title} ran out, and was reshuffled.`);
  const warnings = [...reshuffles, ...rolled.warnings.map(describeDiagnostic)];
  const result = { text: rolled.text, steps: truncateSteps(rolled.steps), warnings };
  if (!(rolled instanceof RolledRecord)) return result;
  return { ...result, record: { name: rolled.name, fields: recordFields(roller, rolled.name) ?? [] } };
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
