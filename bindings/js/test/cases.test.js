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
    vars: step.vars,
    strict: has("strict"),
    eachColumn: has("each-column"),
    rollDice: has("roll-dice"),
    follow: has("follow"),
  };
  if ("name" in step) {
    const [type, gender, style = ""] = step.name.split(":");
    return roller.name(type, { ...options, gender, first: style.includes("first"), invent: style.includes("invent") });
  }
  if ("make" in step) return roller.make(step.make, { ...options, as: step.as });
  if ("show" in step) return roller.record(step.show);
  if ("set" in step) {
    const [path, value] = split(step.set, "=");
    const [name, field] = split(path, ".");
    return field ? roller.setField(name, field, value, options) : roller.store(name, value);
  }
  if ("reroll" in step) return roller.reroll(...split(step.reroll, "."), options);
  if ("lock" in step) return roller.lock(...split(step.lock, "."));
  if ("unlock" in step) return roller.unlock(...split(step.unlock, "."));
  return "roll" in step ? roller.roll(step.roll, options) : roller.say(step.say, options);
}

/** Returns what is before the first separator, and what is after it. */
function split(text, separator) {
  const [first, ...rest] = text.split(separator);
  return [first, rest.join(separator)];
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
  else if (!("expect" in step)) act(roller, step);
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
