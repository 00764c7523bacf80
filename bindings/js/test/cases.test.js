// The plain-file cases, as tests/cases/README.md describes them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { Library, Roller, World } from "tablecast";

const CASES = new URL("../../../tests/cases/", import.meta.url);

function act(roller, step) {
  const has = (option) => step.options?.includes(option);
  const options = {
    this: step.this,
    strict: has("strict"),
    eachColumn: has("each-column"),
    rollDice: has("roll-dice"),
  };
  if ("name" in step) {
    const [type, gender, style = ""] = step.name.split(":");
    return roller.name(type, { ...options, gender, first: style.includes("first"), invent: style.includes("invent") });
  }
  if ("reroll" in step) return roller.reroll(...step.reroll.split("."), options);
  const action = ["roll", "say", "make"].find((action) => action in step);
  return roller[action](step[action], options);
}

/** Returns the part of `actual` that `expected` has properties for. */
function part(actual, expected) {
  if (typeof actual !== "object" || typeof expected !== "object" || !actual || !expected) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => part(item, expected[index]));
  return Object.fromEntries(Object.keys(expected).map((name) => [name, part(actual[name], expected[name])]));
}

function take(roller, step) {
  if ("files" in step) roller.library = new Library(step.files, { lenient: true });
  else if ("reset" in step) roller.reset(step.reset);
  else if ("error" in step) assert.throws(() => act(roller, step), { code: step.error });
  else {
    for (const item of step.expect) {
      const expected = { warnings: [], ...(typeof item === "string" ? { text: item } : item) };
      assert.deepEqual(part(act(roller, step), expected), expected);
    }
  }
}

for (const name of readdirSync(CASES).filter((name) => name.endsWith(".json"))) {
  for (const restores of [false, true]) {
    test(restores ? `${name}, restored between steps` : name, () => {
      const { seed, files, world, steps } = JSON.parse(readFileSync(new URL(name, CASES), "utf8"));
      let roller = new Roller(new Library(files, { lenient: true }), { seed, world: new World(world) });
      for (const step of steps) {
        take(roller, step);
        const saved = JSON.stringify(JSON.parse(roller.save()));
        if (restores) roller = Roller.restore(roller.library, saved, { world: roller.world });
      }
    });
  }
}
