// The tasks for odds and samples. They return no state, so they cannot change the state of play.

import { type Odds, Roller, type RowChance } from "tablecast/core";
import { type Column, columnsOf } from "./histogram";
import { describeDiagnostic } from "./play";
import { library, restoreRoller } from "./library";
import { parse, type ParsedText } from "./notation";
import { fractionToNumber } from "./values";

/** How many outcomes are sent to the page. Receiving a million would stall it. */
const MAX_OUTCOMES = 5000;

export interface DisplayOdds extends Pick<Odds, "exact" | "margin" | "outcomes"> {
  /** How many outcomes the engine listed, of which `outcomes` are the first. */
  listed: number;
  rest: number;
  warnings: string[];
  dice?: { mean: number; spread: number; columns: Column[] };
}

/** What the user typed is a text if it has a directive. Otherwise it is dice or a target. */
const subjectOf = (question: string) =>
  question.includes("{") && !question.startsWith('"') ? { text: question } : question;

export function odds(state: string | undefined, question: string, follow: boolean): DisplayOdds {
  const answer = restoreRoller(state).odds(subjectOf(question), { follow });
  const { exact, margin, outcomes, rest, mean, spread, warnings } = answer;
  const dice = mean ? { mean: fractionToNumber(mean), spread: spread ?? 0, columns: columnsOf(outcomes) } : undefined;
  return {
    exact,
    margin,
    outcomes: outcomes.slice(0, MAX_OUTCOMES),
    listed: outcomes.length,
    rest: fractionToNumber(rest),
    warnings: warnings.map(describeDiagnostic),
    dice,
  };
}

/** Returns how often each row is rolled, grouped by subtable. */
export function rowOdds(state: string | undefined, question: string, follow: boolean) {
  const { exact, margin, rows } = restoreRoller(state).rowOdds(subjectOf(question), { follow });
  const groups = new Map<string, (RowChance & { text: ParsedText })[]>();
  for (const row of rows.slice(0, MAX_OUTCOMES)) {
    const name = row.table === "default" ? row.key : `${row.key} · ${row.table}`;
    const group = groups.get(name) ?? [];
    group.push({ ...row, text: parse(row.label) });
    groups.set(name, group);
  }
  return { exact, margin, groups: [...groups], leftOut: Math.max(0, rows.length - MAX_OUTCOMES) };
}

export function samples(target: string, count: number, seed: number, follow: boolean): string[] {
  const roller = new Roller(library(), { seed, follow });
  return Array.from({ length: count }, () => roller.roll(target).text);
}
