// Odds and samples. Neither gives a state back, so neither can change play.

import { type Odds, Roller } from "tablecast/core";
import { sentence } from "./play";
import { library, rollerAt } from "./shelf";
import { numberOf } from "./values";

export interface Chances extends Pick<Odds, "exact" | "margin" | "outcomes"> {
  rest: number;
  warnings: string[];
  dice?: { mean: number; spread: number };
}

/** The question is dice, a target or, if it has a directive, a text. */
export function odds(state: string | undefined, question: string): Chances {
  const isText = question.includes("{") && !question.startsWith('"');
  const { exact, margin, outcomes, rest, mean, spread, warnings } = rollerAt(state).odds(
    isText ? { text: question } : question,
  );
  const dice = mean ? { mean: numberOf(mean), spread: spread ?? 0 } : undefined;
  return { exact, margin, outcomes, rest: numberOf(rest), warnings: warnings.map(sentence), dice };
}

export function samples(target: string, count: number, seed: number): string[] {
  const roller = new Roller(library(), { seed });
  return Array.from({ length: count }, () => roller.roll(target).text);
}
