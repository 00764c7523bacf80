// The tasks that move tables in and out: pasted HTML, and the files for a saved page.

import { convert, type Input, type Library, TablecastError } from "tablecast/core";
import { allTables } from "tablecast/page";
import type { Aim } from "../storage/entry";
import { targetOf, varsOf } from "./aim";
import { library, readFiles, Refusal, using, withRoller } from "./library";
import { describeDiagnostic, sample } from "./play";
import { textOf } from "./values";

/** Returns the dice tables in some HTML as Markdown, or undefined if it has none. */
export const tablesToMarkdown = (name: string, html: string): string | undefined =>
  unlessItFails(() => convert({ [`${name}.html`]: html }, "markdown").text || undefined);

/** How many results are compared, to see that a generator rolls the same with fewer files. */
const COMPARED = 50;

export interface Bundle {
  files: string[];
  /** The generator's key among those files alone. A key is longer where another file has a table of the same name. */
  key: string;
  /** Its inputs as they are here, where some are answered by stored values that the saved page will not have. */
  inputs: Record<string, string>;
  /** What goes wrong when it is rolled from a new state, as it will be on the saved page. */
  warnings: string[];
}

/** Chooses the files for a page of one generator: those that it can reach, or all with tables if it needs more. */
export function bundle(state: string | undefined, aim: Aim, follow: boolean): Bundle {
  const all = allTables(library());
  const table = all.find(({ key }) => key === aim.key);
  if (!table) throw new Refusal("it is no longer among the tables");
  const roll = (from: Library, key: string) => sample(from, { key }, { count: COMPARED, seed: 0, follow });
  const expected = roll(library(), aim.key);
  const keyAmong = (files: string[]) =>
    using(readFiles().build(files), (fewer) => {
      const isIt = ({ file, line, title }: typeof table) =>
        file === table.file && line === table.line && title === table.title;
      const key = allTables(fewer).find(isIt)?.key ?? aim.key;
      return roll(fewer, key).every(({ text }, at) => text === expected[at]?.text) ? key : undefined;
    });
  const warnings = [...new Set(expected.flatMap((result) => result.warnings.map(describeDiagnostic)))];
  const inputs = { ...storedInputs(state, aim.key), ...varsOf(aim) };
  const needed = readFiles().neededBy(library(), aim.key);
  const key = unlessItFails(() => keyAmong(needed));
  if (key !== undefined) return { files: needed, key, inputs, warnings };
  return { files: [...new Set(all.flatMap(({ file }) => file ?? []))], key: aim.key, inputs, warnings };
}

const storedInputs = (state: string | undefined, key: string) =>
  withRoller(state, (roller) => {
    const answer = ({ name, options }: Input): [string, string][] => {
      const stored = roller.storedNames().find((it) => isSameName(it, name));
      if (stored === undefined) return [];
      const text = textOf(roller.stored(stored));
      return [[name, options.find((option) => isSameName(option, text)) ?? text]];
    };
    return Object.fromEntries(library().show(targetOf({ key })).inputs.flatMap(answer));
  });

const isSameName = (a: string, b: string) =>
  a.toLowerCase().replace(/[ -]/g, "_") === b.toLowerCase().replace(/[ -]/g, "_");

function unlessItFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TablecastError) return undefined;
    throw error;
  }
}
