import { admit, check, loadErrors, sheet, tables } from "./look";
import { cards, reroll, reset, roll, save } from "./play";
import { odds, rowOdds, samples } from "./study";

export const tasks = {
  admit,
  tables,
  loadErrors,
  check,
  sheet,
  roll,
  reroll,
  reset,
  cards,
  save,
  odds,
  rowOdds,
  samples,
};

export type Tasks = typeof tasks;
