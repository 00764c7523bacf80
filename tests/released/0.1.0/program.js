// A user's program, written against the JavaScript API of 0.1.0. Never edit it: see ../README.md.
// The types in comments are checked against the package's declarations.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { convert, isTableFile, Library, Outcome, RolledRecord, Roller, TablecastError, World } from "tablecast";
import * as core from "tablecast/core";

/** @import * as T from "tablecast" */

const TABLES = new URL("tables.json", import.meta.url);
const library = new Library({ "tables.json": readFileSync(TABLES, "utf8") });

/**
 * Asserts that an object has at least these properties, and that its type declares them.
 * @template {object} Actual
 * @param {Actual | undefined} actual
 * @param {NoInfer<Partial<Actual>>} expected
 */
function assertHas(actual, expected) {
  assert.ok(actual);
  for (const [name, value] of Object.entries(expected)) assert.deepEqual(Reflect.get(actual, name), value, name);
}

/** @param {T.Draws} draws */
function checkDraws(draws) {
  /** @type {[boolean, boolean, number, number, string | undefined, number | undefined]} */
  const drawn = [
    draws.chance(100),
    draws.chanceIn(0, 3),
    draws.int(4, 4),
    draws.dice("3d1+2"),
    draws.pick("a;a"),
    draws.pick([7]),
  ];
  assert.deepEqual(drawn, [true, false, 4, 5, "a", 7]);
  assert.ok(draws.float() >= 0 && draws.float() < 1);
  assert.equal(draws.pick([]), undefined);
}

test("seeds give the same results", () => {
  const text = "{roll:3d6} {table:cards} {table:loot} {random:a:b:c} {int:1:1000}";
  const roller = new Roller(library, { seed: "moon" });
  assert.equal(`${roller.say(text)}, ${roller.say(text).text}`, "10 queen rope c 326, 9 jack rope c 209");
  for (const seed of [42, "42", 42n]) assertHas(new Roller(new Library(), { seed }).roll("3d6+2"), { total: 14 });
  assertHas(roller, { seed: "moon" });
  assert.equal(typeof new Roller(library).seed, "string");
  checkDraws(roller);
});

test("an outcome has its parts", () => {
  const outcome = new Roller(library).roll("loot@5", { explain: true });
  assert.ok(outcome instanceof Outcome);
  assertHas(outcome, { text: "opal", total: undefined, events: ["shine"], warnings: [] });
  /** @type {T.RolledRow} */
  const row = outcome.results[0];
  assertHas(row, { key: "loot", table: "default", result: "opal", desc: "", row: 2, roll: 5, event: "shine" });
  /** @type {T.Fields | undefined} */
  const fields = row.fields;
  assert.deepEqual(fields, { Cost: 50 });
  /** @type {T.Step} */
  const step = outcome.steps[0];
  assertHas(step, { text: "opal", file: "tables.json", line: 13 });
  assert.ok(step.what.length > 0 && step.steps.length > 0);
  /** @type {T.OutcomeData} */
  const data = structuredClone(outcome.toJSON());
  assertHas(data, { text: "opal", results: [row], events: ["shine"], warnings: [], steps: outcome.steps });
  assertHas(new Roller(library).roll("2d1").toJSON(), { total: 2 });
});

test("options hold for a roller or for one call", () => {
  /** @type {T.RollerOptions} */
  const defaults = { strict: true, explain: false, eachColumn: true, rollDice: true, this: undefined };
  /** @type {T.RollOptions} */
  const lenient = { strict: false };
  const roller = new Roller(library, defaults);
  assert.equal(roller.say("2d1 rats").text, "2 rats");
  assert.throws(() => roller.say("{nobody.name}"), { code: "unresolved" });
  assertHas(roller.say("{nobody.name}", lenient).warnings[0], { code: "unresolved", severity: "warning" });
});

test("names come from a list", () => {
  const roller = new Roller(new Library([{ key: "elf", male: ["Ilo"], female: ["Ila"], surname: ["Ash"] }]));
  /** @type {T.NameOptions} */
  const options = { gender: "female", first: true, invent: false };
  assert.equal(roller.name("elf", options).text, "Ila");
  assert.equal(roller.name("elf", { gender: "male" }).text, "Ilo Ash");
  assert.match(roller.name("elf", { gender: "mixed" }).text, /^Il[ao] Ash$/);
  assert.match(roller.name("elf", { gender: "random" }).text, /^Il[ao] Ash$/);
  assert.notEqual(roller.name().text, "");
  assert.notEqual(roller.name("random", { invent: true }).text, "");
});

test("state is saved, restored and reset", () => {
  const first = new Roller(library, { seed: 42 });
  assertHas(first.nextRow("hints", { strict: true }), { result: "Look up.", row: 1 });
  first.roll("cards");
  /** @type {string} */
  const saved = first.save();

  const roller = Roller.restore(library, JSON.stringify(JSON.parse(saved)), { strict: true });
  assertHas(roller, { seed: undefined, library });
  roller.library = Library.load(TABLES);
  assertHas(roller.cardsLeft("cards"), { left: 3, total: 4 });
  assert.equal(roller.roll("hints").text, "Pull it.");
  assert.equal(roller.nextRow("hints"), undefined);
  assert.equal(roller.reset("hints"), true);
  assert.equal(roller.roll("hints").text, "Look up.");
  roller.resetAll();
  assertHas(roller.cardsLeft("cards"), { left: 4 });
  assert.throws(() => Roller.restore(library, "{"), { code: "bad-state" });
});

test("records are made and kept", () => {
  const roller = new Roller(library, { seed: 42 });
  const owl = roller.make("owl", { strict: true });
  assert.ok(owl instanceof RolledRecord);
  /** @type {T.RecordData} */
  const data = owl;
  assertHas(data, { name: "owl1", key: "owl", fields: { age: 646, call: "hoot" }, events: [], warnings: [] });
  assertHas(owl, { text: "Age: 646\nCall: hoot", steps: [] });
  assertHas(owl.captions[0], { name: "age", caption: "Age" });
  assert.equal(roller.say("{this.age}", { this: "owl1" }).text, "646");
  assert.equal(String(roller.reroll("owl1", "call", { strict: true })), owl.text);
  assertHas(roller.record("owl1"), { fields: owl.fields });
  assert.deepEqual([roller.records(), roller.record("owl2")], [["owl1"], undefined]);
});

test("a library takes text, bytes, data and paths", () => {
  const bytes = new TextEncoder().encode('{"table": ["opal"]}');
  /** @type {T.FileContent[]} */
  const contents = ['{"table": ["opal"]}', bytes, bytes.buffer, { table: ["opal"] }, ["opal"]];
  /** @type {T.Files[]} */
  const forms = [...contents.map((gem) => ({ "gem.json": gem })), new Map([["gem", ["opal"]]])];
  /** @type {T.Path[]} */
  const paths = [TABLES, fileURLToPath(TABLES)];
  const loaded = [Library.load(paths, { lenient: false }), new Library({}, { paths })];
  for (const each of [...forms.map((files) => new Library(files)), ...loaded]) {
    assert.equal(new Roller(each).roll("gem").text, "opal");
  }
  assert.deepEqual([isTableFile("notes.md"), isTableFile("map.png")], [true, false]);
});

test("a library takes tokens and limits", () => {
  /** @type {T.Token} */
  const shout = (/** @type {T.TokenCall} */ call) => {
    checkDraws(call);
    return call.args.join("! ");
  };
  const failure = new RangeError("mine");
  const fail = () => {
    throw failure;
  };
  const limits = { depth: 50, steps: 10000, resultSize: 1000, dice: 10, fileSize: 100000, oddsWork: 1000000 };
  /** @type {T.LibraryOptions} */
  const options = { tokens: { shout, fail, three: () => 3 }, limits };
  const roller = new Roller(new Library({}, options));
  /** @type {T.Limits} */
  const inForce = roller.library.limits;
  assertHas(inForce, limits);
  assert.equal(roller.say("{{shout:Stop:Thief}} {{three}}").text, "Stop! Thief 3");
  assert.throws(() => roller.dice("11d6"), { code: "limit" });
  assert.throws(() => roller.say("{{fail}}"), failure);
});

test("a library describes its tables", () => {
  /** @type {T.TableInfo} */
  const info = library.list()[0];
  assertHas(info, { key: "loot", title: "Loot", kind: "table", file: "tables.json", line: 3, id: "loot-1" });
  assertHas(info, { author: "Ann", description: "What a chest holds", source: "Book 1", tags: ["chest"] });
  assertHas(info, { mode: "random", subtables: ["default"], dependencies: ["gem"] });
  /** @type {T.ShownTable} */
  const shown = library.show("loot");
  assertHas(shown, { key: "loot", title: "Loot", subtable: "default", dice: "1d6", mode: "random" });
  /** @type {T.ShownRow} */
  const rope = shown.rows[0];
  assertHas(rope, { label: "rope", chance: "2/3", range: "1-4", description: "frayed", event: null });
  assertHas(rope, { subtables: [], fields: { Cost: 2 } });
});

test("odds are exact", () => {
  const roller = new Roller(library);
  /** @type {T.OddsOptions} */
  const options = { strict: true };
  /** @type {T.Odds} */
  const odds = roller.odds("2d2", options);
  assertHas(odds, { exact: true, rest: "0", margin: null, samples: null, mean: "3", warnings: [] });
  assert.equal(odds.spread?.toFixed(6), "0.707107");
  /** @type {T.Possibility} */
  const three = odds.outcomes[1];
  assertHas(three, { text: "3", chance: "1/2", probability: 0.5, total: 3, atLeast: 0.75 });

  /** @type {T.Subject} */
  const subject = { text: "{table:gem} {table:gem}" };
  assertHas(roller.odds(subject).outcomes[0], { text: "opal opal", chance: "1" });
  /** @type {T.RowOdds} */
  const rowOdds = roller.rowOdds(subject, options);
  assertHas(rowOdds, { exact: true, margin: null, samples: null, warnings: [] });
  /** @type {T.RowChance} */
  const row = rowOdds.rows[0];
  assertHas(row, { key: "gem", table: "default", label: "opal", row: 1, seen: 1, expected: 2 });
});

test("mistakes have a code and a place", () => {
  const bad = new Library({ "bad.json": '{"table":\n["{table:yeti}"]}' });
  assert.deepEqual(bad.missingKeys(), ["yeti"]);
  /** @type {T.Diagnostic} */
  const found = bad.check()[0];
  assertHas(found, { code: "unknown-table", severity: "error", file: "bad.json" });
  assertHas(found, { line: 2, column: 3, endLine: 2, endColumn: 15 });
  assert.ok(found.message.length > 0 && (found.help === null || found.help.length > 0));

  const broken = { "broken.json": '{"table":\n["a", }' };
  const [diagnostic] = new Library(broken, { lenient: true }).diagnostics;
  assert.throws(
    () => new Library(broken),
    (error) => {
      assert.ok(error instanceof TablecastError && error instanceof Error);
      assertHas(error, { name: "TablecastError", code: "syntax", file: "broken.json", line: 2, column: 7, diagnostic });
      return error.message.startsWith("broken.json:2: ");
    },
  );
  assertHas(new TablecastError("mine", found), { message: "mine", code: "unknown-table" });
});

test("a world holds objects, and a handler changes it", () => {
  /** @type {T.WorldData} */
  const data = { types: { rodent: [] }, objects: { hall: {}, north: { parent: "hall", to: "yard" } } };
  const world = new World(data);
  world.add("rat", { parent: "hall", types: ["rodent"] });
  world.inherit("rodent", ["beast"]);
  assert.equal(world.copy("rat", "mouse"), true);
  world.remove("rat");
  assert.deepEqual([world.has("rat"), world.contents("hall").sort()], [false, ["mouse", "north"]]);
  assertHas(new World(JSON.stringify(world)).toJSON(), { types: { rodent: ["beast"] } });
  assert.deepEqual(world.toJSON().objects.north, { parent: "hall", to: "yard" });

  /** @type {T.EventHandler} */
  const onEvent = (/** @type {T.RowEvent} */ event) => {
    checkDraws(event);
    world.set("hall", "last", event.name);
    event.say("Oh! ");
  };
  const roller = new Roller(library, { world, onEvent });
  assertHas(roller, { world, onEvent });
  assert.equal(`${roller.roll("loot@5")} ${roller.say("{hall.last}")}`, "Oh! opal shine");
  assert.deepEqual([roller.pickChild("hall"), roller.pickChild("hall", "beast")], ["mouse", "mouse"]);
  assert.deepEqual([roller.pickExit("hall"), roller.pickUnlockedExit("hall")], ["north", "north"]);
  /** @type {T.Value | undefined} */
  const last = world.get("hall", "last");
  world.set("hall", "last", null);
  assert.deepEqual([last, world.get("hall", "last")], ["shine", undefined]);

  roller.world = new World();
  roller.onEvent = undefined;
  assert.deepEqual([roller.pickChild("hall"), roller.roll("loot@5").text], [undefined, "opal"]);
});

test("tables convert to other formats", () => {
  const files = { "sky.md": "## Sky\n\n| d6 | Sky |\n|---|---|\n| 1-4 | rain |\n| 5-6 | sun |\n" };
  /** @type {T.ConvertOptions} */
  const options = { paths: [], limits: { fileSize: 1000 } };
  /** @type {["json" | "markdown" | "csv" | "foundry", string][]} */
  const formats = [
    ["json", "sky.json"],
    ["markdown", "sky.md"],
    ["csv", "sky.csv"],
    ["foundry", "sky.json"],
  ];
  for (const [format, name] of formats) {
    /** @type {T.Converted} */
    const { text, warnings } = convert(files, format, options);
    assert.ok(warnings.every(({ code }) => code === "not-converted"));
    assertHas(new Library({ [name]: text }).show("sky").rows[0], { label: "rain", chance: "2/3" });
  }
});

test("the core takes the WebAssembly from its host", async () => {
  const require = createRequire(import.meta.url);
  const bytes = new Uint8Array(readFileSync(require.resolve("tablecast/tablecast.wasm")));
  core.initSync(bytes);
  await core.init(bytes);
  assert.equal(new core.Roller(new core.Library(), { seed: 42 }).roll("3d6+2").text, "14");
  assert.equal(require("tablecast/package.json").name, "tablecast");
});
