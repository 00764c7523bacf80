import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import * as full from "tablecast";
import { Library, Roller } from "tablecast/runtime";

test("both forms keep to their size", () => {
  for (const name of ["tablecast/runtime", "tablecast/runtime.script.js"]) {
    const size = gzipSync(readFileSync(new URL(import.meta.resolve(name)))).length;
    assert.ok(size < 780_000, `${name} is ${size} bytes gzipped`);
  }
});

test("it gives what the whole engine gives, and they continue each other's saves", () => {
  const text = "{name:random} {name:orc::invent} {table:color} {cyclic:a|b|c}";
  const [small, whole] = [new Roller(new Library(), { seed: 1 }), new full.Roller(new full.Library(), { seed: 1 })];
  for (let count = 0; count < 50; count++) assert.equal(small.say(text).text, whole.say(text).text);
  const swapped = [Roller.restore(small.library, whole.save()), full.Roller.restore(whole.library, small.save())];
  const next = whole.say(text).text;
  for (const roller of swapped) assert.equal(roller.say(text).text, next);
});

test("it says what it leaves out", () => {
  const library = new Library();
  assert.throws(() => new Library({ "sky.md": "## Sky\n\n- rain" }), /sky\.md:1: .*tablecast convert --to json/);
  assert.throws(() => new Library({ "sky.json": "\n[1, }" }), { code: "syntax", line: 2 });
  assert.throws(() => library.check(), /leaves out `check`/);
  assert.throws(() => new Roller(library).odds("2d6"), /leaves out the odds/);
  assert.throws(() => new Roller(library).roll("tavern"), { code: "unknown-table" });
  assert.throws(() => new Roller(new full.Library()), /expected a Library/);
});
