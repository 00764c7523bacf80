import assert from "node:assert/strict";
import { test } from "node:test";

import { convert, Library, Roller } from "tablecast";

const files = { owl: { fields: { age: "{int:1:9}" } }, sky: ["rain", "sun"] };
const library = new Library(files);
const roller = new Roller(library);
roller.make("owl");

test("an unknown option is a TypeError that suggests the nearest one", () => {
  const saved = roller.save();
  const calls = [
    ["token", "tokens", (options) => new Library({}, options)],
    ["lenent", "lenient", (options) => Library.load([], options)],
    ["limit", "limits", (options) => convert({ sky: ["rain"] }, "csv", options)],
    ["filesize", "fileSize", (limits) => convert({ sky: ["rain"] }, "csv", { limits })],
    ["resultSise", "resultSize", (limits) => new Library({}, { limits })],
    ["sead", "seed", (options) => new Roller(library, options)],
    ["on_event", "onEvent", (options) => Roller.restore(library, saved, options)],
    ["stirct", "strict", (options) => roller.roll("sky", options)],
    ["roll_dice", "rollDice", (options) => roller.say("x", options)],
    ["Gender", "gender", (options) => roller.name("dutch", options)],
    ["explian", "explain", (options) => roller.make("owl", options)],
    ["thsi", "this", (options) => roller.reroll("owl1", "age", options)],
    ["eachColumns", "eachColumn", (options) => roller.nextRow("sky", options)],
    ["strikt", "strict", (options) => roller.odds("sky", options)],
    ["txt", "text", (subject) => roller.rowOdds(subject)],
  ];
  for (const [typed, meant, call] of calls) {
    const message = new RegExp(`^there is no (option|limit) named \`${typed}\` \\(did you mean \`${meant}\`\\?\\)$`);
    assert.throws(() => call({ [typed]: true }), { name: "TypeError", message });
  }
  assert.equal(roller.save(), saved);
});

test("an option of another call is refused, with a list of the right ones", () => {
  const calls = [
    () => roller.roll("sky", { seed: 1 }),
    () => roller.roll("sky", { constructor: 1 }),
    () => new Roller(library, { gender: "male" }),
    () => Roller.restore(library, roller.save(), { seed: 1 }),
    () => Library.load([], { paths: [] }),
    () => convert(files, "json", { lenient: true }),
  ];
  for (const call of calls) assert.throws(call, { name: "TypeError", message: /the options here are `/ });
});

test("options must be an object", () => {
  const calls = [
    () => new Roller(library, "moon"),
    () => roller.name("dutch", "female"),
    () => roller.roll("sky", true),
    () => new Library({}, ["tables"]),
    () => new Library({}, { limits: new Map([["dice", 3]]) }),
  ];
  for (const call of calls) assert.throws(call, { name: "TypeError", message: /must be an object/ });
});

test("known options may be undefined, and limits may be in snake case", () => {
  assert.equal(new Roller(library, { seed: undefined, world: undefined }).say("x", { this: undefined }).text, "x");
  assert.equal(new Library({}, { limits: { file_size: 9, dice: undefined } }).limits.fileSize, 9);
});
