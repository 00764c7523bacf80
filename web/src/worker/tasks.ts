import { fileRules, check, loadErrors, rowPage, tables } from "./tables";
import { cardsLeft, reroll, reset, roll, save } from "./play";
import { target } from "./notation";
import { odds, rowOdds, samples } from "./odds";

export const tasks = {
  fileRules,
  tables,
  loadErrors,
  check,
  target,
  rowPage,
  roll,
  reroll,
  reset,
  cardsLeft,
  save,
  odds,
  rowOdds,
  samples,
};

export type Tasks = typeof tasks;
