// Odds and samples. Neither gives a state back, so neither can change play.

import { type Odds, Roller, type RowChance } from "tablecast/core";
import { type Column, columnsOf } from "./columns";
import { sentence } from "./play";
import { library, rollerAt } from "./shelf";
import { numberOf } from "./values";

/** Taking in a million outcomes would stall the page. */
const MOST_OUTCOMES = 5000;

export interface Chances extends Pick<Odds, "exact" | "margin" | "outcomes"> {
  /** How many outcomes the engine listed, of which `outcomes` are the first. */
  listed: number;
  rest: number;
  warnings: string[];
  dice?: { mean: number; spread: number; columns: Column[] };
}

/** A question is dice, a target or, if it has a directive, a text. */
const subjectOf = (question: string) =>
  question.includes("{") && !question.startsWith('"') ? { text: question } : question;

export function odds(state: string | undefined, question: string): Chances {
  const { exact, margin, outcomes, rest, mean, spread, warnings } = rollerAt(state).odds(subjectOf(question));
  const dice = mean ? { mean: numberOf(mean), spread: spread ?? 0, columns: columnsOf(outcomes) } : undefined;
  return {
    exact,
    margin,
    outcomes: outcomes.slice(0, MOST_OUTCOMES),
    listed: outcomes.length,
    rest: numberOf(rest),
    warnings: warnings.map(sentence),
    dice,
  };
}

/** How often each row turns up, with the rows of one subtable together. */
export function rowOdds(state: string | undefined, question: string) {
  const { exact, margin, rows } = rollerAt(state).rowOdds(subjectOf(question));
  const groups = new Map<string, RowChance[]>();
  for (const row of rows.slice(0, MOST_OUTCOMES)) {
    const name = row.table === "default" ? row.key : `${row.key} · ${row.table}`;
    const group = groups.get(name) ?? [];
    group.push(row);
    groups.set(name, group);
  }
  return { exact, margin, groups: [...groups], leftOut: Math.max(0, rows.length - MOST_OUTCOMES) };
}

export function samples(target: string, count: number, seed: number): string[] {
  const roller = new Roller(library(), { seed });
  return Array.from({ length: count }, () => roller.roll(target).text);
}
