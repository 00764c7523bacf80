import { fileRules, check, loadErrors, rowPage, tables } from "./tables";
import { cardsLeft, reroll, reset, roll, save } from "./play";
import { odds, rowOdds, samples } from "./odds";

export const tasks = {
  fileRules,
  tables,
  loadErrors,
  check,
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
