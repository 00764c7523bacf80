/** The engines that run in Node. Each loads only when asked for, so that none pays for another's start. */

import { readFileSync } from "node:fs";

/** @typedef {() => string} Roll */

/** @type {Record<string, (json: string, key: string) => Promise<Roll>>} */
const engines = {
  async tablecast(json, key) {
    const { Library, Roller } = await import("tablecast");
    const roller = new Roller(new Library({ "tables.json": json }));
    return () => roller.roll(key).text;
  },

  async "rpg-table-randomizer"(json, key) {
    const { RandomTable, TableRoller } = await import("rpg-table-randomizer");
    /** @type {{key: string}[]} */
    const written = JSON.parse(json);
    const tables = new Map(written.map((table) => [table.key, new RandomTable(table)]));
    const roller = new TableRoller({});
    roller.setTableKeyLookup((wanted) => tables.get(wanted));
    return () => roller.getTableResultSetByKey(key).niceString();
  },

  async "tracery-grammar"(json, key) {
    const [grammar, rule] = [await readGrammar(json), `#${key}#`];
    return () => grammar.flatten(rule);
  },

  // Used as its README shows, it keeps every expansion, and collecting garbage takes most of its time.
  async "tracery-grammar, state cleared"(json, key) {
    const [grammar, rule] = [await readGrammar(json), `#${key}#`];
    return () => {
      grammar.clearState();
      return grammar.flatten(rule);
    };
  },
};

/** @param {string} json */
async function readGrammar(json) {
  const { default: tracery } = await import("tracery-grammar");
  return tracery.createGrammar(JSON.parse(json));
}

/**
 * The roll that the command line names with `ENGINE FILE KEY`.
 * @returns {Promise<Roll>}
 */
export function rollFromArguments() {
  const [name = "", file = "", key = ""] = process.argv.slice(2);
  const engine = engines[name];
  if (!engine) {
    throw new Error(`the engines are ${Object.keys(engines).join(", ")}`);
  }
  return engine(readFileSync(file, "utf8"), key);
}
