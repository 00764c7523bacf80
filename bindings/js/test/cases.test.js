// The plain-file cases, as tests/cases/README.md describes them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import * as full from "tablecast";
import * as runtime from "tablecast/runtime";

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

function take({ Library }, roller, step) {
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

function run(engine, { seed, files, steps }, world, restores) {
  let roller = new engine.Roller(new engine.Library(files, { lenient: true }), { seed, world });
  for (const step of steps) {
    take(engine, roller, step);
    const saved = JSON.stringify(JSON.parse(roller.save()));
    if (restores) roller = engine.Roller.restore(roller.library, saved, { world: roller.world });
  }
}

/** A live world has no inheritance, so each object lists all its types. */
function liveObjects({ types = {}, objects }) {
  const withInherited = (kinds = []) => kinds.flatMap((kind) => [kind, ...withInherited(types[kind])]);
  return new Map(Object.entries(objects).map(([name, own]) => [name, { ...own, types: withInherited(own.types) }]));
}

for (const name of readdirSync(CASES).filter((name) => name.endsWith(".json"))) {
  const data = JSON.parse(readFileSync(new URL(name, CASES), "utf8"));
  const files = [data, ...data.steps].flatMap((part) => Object.keys(part.files ?? {}));
  const needsReaders = files.some((file) => /\.(?!json$)\w+$/.test(file));
  for (const restores of [false, true]) {
    const title = restores ? `${name}, restored between steps` : name;
    test(title, () => run(full, data, new full.World(data.world), restores));
    if (!needsReaders)
      test(`${title}, in the runtime`, () => run(runtime, data, new runtime.World(data.world), restores));
  }
  if (data.world) test(`${name}, in a live world`, () => run(full, data, liveObjects(data.world), false));
}
