// A result is parsed only when its parts are read, from a response whose buffer the next roll uses again.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Library, Roller } from "tablecast";

import { initSync } from "../generated/engine.js";

const TABLES = {
  pit: [{ label: "{roll:2d1} rats", event: "squeak" }],
  bell: { mode: "cyclic", table: [{ label: "{table:lost}", event: "ring" }, "still"] },
};

test("a result's data has only the properties that apply to it", () => {
  const roller = new Roller(new Library(TABLES));
  const row = { key: "pit", table: "default", result: "2 rats", desc: "", row: 1, event: "squeak" };
  const expected = [
    [roller.roll("pit"), { text: "2 rats", results: [row], events: ["squeak"], warnings: [] }],
    [roller.roll("d1-3"), { text: "-2", total: -2, events: [], warnings: [] }],
    [roller.say(""), { text: "", events: [], warnings: [] }],
  ];
  for (const [result, data] of expected) {
    assert.equal(JSON.stringify(result), JSON.stringify(data));
    assert.equal(result.events, result.toJSON().events);
  }
});

test("a result that is read late has its own parts", () => {
  const [roller, twin] = [1, 1].map((seed) => new Roller(new Library(TABLES), { seed, explain: true }));
  const targets = ["bell", "pit", "bell", "3d6"];
  const expected = targets.map((target) => twin.roll(target).toJSON());
  const results = targets.map((target) => roller.roll(target));
  roller.library.free();
  roller.library = new Library({ bell: ["gone"] });
  assert.equal(roller.roll("bell").text, "gone");
  roller.free();
  assert.equal(JSON.stringify(results), JSON.stringify(expected));
  assert.deepEqual([results[0].events, results[0].warnings[0].file, results[2].warnings], [["ring"], "bell.json", []]);
});

test("any text comes through whole", () => {
  const texts = ["a\nb", '"a" \\ b', "a\0\x1f\x7fb", "\ufeffé", "a\u202eb\u{1f409}", "ü".repeat(100_000), "a"];
  const roller = new Roller(new Library({ echo: ["{get:it}"] }));
  for (const it of texts) {
    const result = roller.roll("echo", { vars: { it } });
    assert.deepEqual([result.text, result.toJSON().text, result.results[0].result], [it, it, it]);
  }
});

test("a roll inside a token does not disturb the roll that called it", () => {
  const inner = new Roller(new Library(TABLES));
  const tokens = { pit: () => inner.roll("pit").text };
  const result = new Roller(new Library({ cave: ["{{pit}} run"] }, { tokens })).roll("cave");
  assert.deepEqual([result.text, result.results[0].key, result.events], ["2 rats run", "cave", []]);
});

test("results take none of the engine's memory, and rolls go on when that has grown", () => {
  const [{ memory }, roller] = [initSync(), new Roller(new Library(TABLES))];
  roller.roll("pit");
  memory.grow(1);
  const before = memory.buffer.byteLength;
  const results = Array.from({ length: 100_000 }, () => roller.roll("pit"));
  assert.equal(memory.buffer.byteLength, before);
  assert.ok(results.every(({ text }) => text === "2 rats"));
});

test("results with the same text keep their own parts", () => {
  const rows = ["1", "1", { label: "1", event: "a" }, "1{table:hidden}"];
  const library = new Library({
    one: { mode: "cyclic", table: rows },
    hidden: { mode: "cyclic", table: ["b", "c"].map((event) => ({ label: "", event })) },
  });
  const roller = new Roller(library);
  const events = Array.from({ length: 2 * rows.length }, (_, at) => {
    const result = roller.roll("one");
    assert.deepEqual([result.text, result.results[0].row], ["1", (at % rows.length) + 1]);
    return result.events;
  });
  assert.deepEqual(events.flat(), ["a", "b", "a", "c"]);
  const others = [roller.say("1"), roller.roll("d1"), roller.roll("d1", { explain: true }), roller.roll("d1")];
  const parts = others.map(({ total, results, steps }) => [total, results.length, steps.length]);
  assert.equal(parts.join(" "), ",0,0 1,0,0 1,0,1 1,0,0");
});

test("equal results share nothing that can be changed", () => {
  const roller = new Roller(new Library(TABLES));
  const first = roller.roll("pit");
  first.events.push("mine");
  first.results[0].result = "mine";
  const second = roller.roll("pit");
  assert.deepEqual([second.events, second.results[0].result], [["squeak"], "2 rats"]);
});

test("a table with thousands of rows gives each one's own result", () => {
  const roller = new Roller(new Library({ many: Array.from({ length: 2000 }, (_, at) => `row ${at + 1}`) }));
  for (let count = 0; count < 10_000; count++) {
    const { text, results } = roller.roll("many");
    assert.equal(text, `row ${results[0].row}`);
    assert.equal(text, results[0].result);
  }
});

test("an input is rolled as itself, however many others the roller has seen since", () => {
  const roller = new Roller(new Library({ dutch: ["table"] }));
  for (let count = 0; count < 600; count++) {
    assert.equal(roller.say(`{roll:${count}}`).text, `${count}`);
    assert.equal(roller.odds({ text: `odds ${count}` }).outcomes[0].text, `odds ${count}`);
    assert.deepEqual([roller.say("dutch").text, roller.roll("dutch").text], ["dutch", "table"]);
    assert.equal(roller.say(`{roll:${count >> 1}}`).text, `${count >> 1}`);
  }
  const long = "a".repeat(5000);
  assert.deepEqual([roller.say(long).text, roller.say(long).text], [long, long]);
});

test("an input that has been rolled before follows a new library, and each call's options", () => {
  const roller = new Roller(new Library({ sky: ["rain"], sea: ["calm"] }));
  const rolled = (target, options) => roller.roll(target, options).text;
  assert.deepEqual([rolled("sky"), rolled("sea"), rolled("sky")], ["rain", "calm", "rain"]);
  roller.library = new Library({ sea: ["{get:wind}"] });
  assert.deepEqual([rolled("sea", { vars: { wind: 1 } }), rolled("sea", { vars: { wind: 2 } })], ["1", "2"]);
  assert.throws(() => rolled("sea", { strict: true }), { name: "TablecastError" });
  assert.throws(() => rolled("sky"), { code: "unknown-table" });
});
