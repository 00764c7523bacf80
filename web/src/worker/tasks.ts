import { builtInFile } from "tablecast/page";
import { requestFor, requestForTyped } from "./aim";
import { complete, syntaxHelp } from "./editor";
import { editRecord, fieldsOf, forget, kept, renameTables, storeValue } from "./kept";
import { odds, rowOdds, samples } from "./odds";
import { cardsLeft, cardsOfRows, reset, roll, save } from "./play";
import { rowPage } from "./rows";
import { bundle, tablesToMarkdown } from "./sharing";
import { check, fileRules, loadErrors, prepare, tables } from "./tables";

export const tasks = {
  ...{ fileRules, prepare, tables, loadErrors, check, rowPage },
  ...{ requestFor, requestForTyped, roll, reset, cardsLeft, cardsOfRows, save },
  ...{ kept, fieldsOf, storeValue, forget, editRecord, renameTables },
  ...{ odds, rowOdds, samples, complete, syntaxHelp },
  ...{ builtInFile, tablesToMarkdown, bundle },
};

export type Tasks = typeof tasks;
