// The tasks for odds and samples. They return no state, so they cannot change the state of play.

import type { Odds, RowChance } from "tablecast/core";
import { type Column, columnsOf } from "./histogram";
import type { Aim } from "../storage/entry";
import { isText, varsOf } from "./aim";
import { describeDiagnostic, sample } from "./play";
import { library, withRoller } from "./library";
import { parse, type ParsedText } from "./notation";
import { fractionToNumber } from "./values";

/** How many outcomes are sent to the page. Receiving a million would stall it. */
const MAX_OUTCOMES = 5000;

export interface DisplayOdds extends Pick<Odds, "exact" | "margin" | "outcomes"> {
  /** How many outcomes the engine found, of which `outcomes` are the first. */
  found: number;
  /** The chance of everything that is not in `outcomes`. */
  rest: number;
  warnings: string[];
  dice?: { mean: number; spread: number; columns: Column[]; isComplete: boolean };
}

export interface Question {
  /** Dice, a target or a text. */
  typed: string;
  /** If it is about a table, the choices that give its inputs. */
  aim?: Aim;
  follow: boolean;
}

const optionsOf = ({ aim, follow }: Question) => ({ follow, vars: aim && varsOf(aim) });

const subjectOf = ({ typed }: Question) => (isText(typed) ? { text: typed } : typed);

export function odds(state: string | undefined, question: Question): DisplayOdds {
  const answer = withRoller(state, (roller) => roller.odds(subjectOf(question), optionsOf(question)));
  const { exact, margin, outcomes, mean, spread = 0, warnings } = answer;
  const rest = fractionToNumber(answer.rest);
  return {
    exact,
    margin,
    outcomes: outcomes.slice(0, MAX_OUTCOMES),
    found: outcomes.length,
    rest: outcomes.slice(MAX_OUTCOMES).reduce((sum, { probability }) => sum + probability, rest),
    warnings: warnings.map(describeDiagnostic),
    dice: mean
      ? { mean: fractionToNumber(mean), spread, columns: columnsOf(outcomes), isComplete: rest === 0 }
      : undefined,
  };
}

/** Returns how often each row is rolled, grouped by subtable. */
export function rowOdds(state: string | undefined, question: Question) {
  const { exact, margin, rows } = withRoller(state, (roller) =>
    roller.rowOdds(subjectOf(question), optionsOf(question)),
  );
  const groups = new Map<string, (RowChance & { text: ParsedText })[]>();
  for (const row of rows.slice(0, MAX_OUTCOMES)) {
    const name = row.table === "default" ? row.key : `${row.key} · ${row.table}`;
    const group = groups.get(name) ?? [];
    group.push({ ...row, text: parse(row.label) });
    groups.set(name, group);
  }
  return { exact, margin, groups: [...groups], leftOut: Math.max(0, rows.length - MAX_OUTCOMES) };
}

export const samples = (aim: Aim, count: number, seed: number, follow: boolean): string[] =>
  sample(library(), aim, { count, seed, follow }).map(({ text }) => text);
