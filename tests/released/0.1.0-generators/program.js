// A user's program, written against what the JavaScript API gained with generators. Never edit it: see ../README.md.
// The types in comments are checked against the package's declarations.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInThisContext } from "node:vm";

import { convert, Library, Roller, World } from "tablecast";
import * as runtime from "tablecast/runtime";

/** @import * as T from "tablecast" */

const require = createRequire(import.meta.url);
const files = { "fair.md": readFileSync(new URL("fair.md", import.meta.url)) };
const library = new Library(files);

test("a library describes inputs and settings", () => {
  /** @type {T.Input[]} */
  const inputs = library.show("visit").inputs;
  const [sky, purse] = inputs;
  assert.deepEqual([sky.name, sky.options, purse.name, purse.default], ["sky", ["dry", "wet"], "purse", "12"]);
  assert.deepEqual(library.tables().find(({ key }) => key === "visit")?.inputs, inputs);
  const [goose, ribbon] = library.show("prizes").rows;
  assert.deepEqual([goose.id, goose.when, goose.once, ribbon.weight], ["goose", "luck > 2", true, "3 - luck"]);
  assert.equal(new Roller(library).roll("gate", { vars: { sky: "dry" } }).results[0].id, "halt");
  assert.equal(new Library({ "pets.md": "## Pets\n\n- cat\n- dog\n" }).tables()[0].loose, true);
});

test("values are given and stored", () => {
  /** @type {T.Vars} */
  const vars = { luck: 3, party: Object.freeze(["Ann", "Bo"]), cart: { full: true }, unset: undefined };
  const roller = new Roller(library, { vars });
  assert.equal(roller.roll("prizes", { vars: { luck: 1 } }).text, "ribbon");
  assert.equal(roller.odds("prizes", { vars: { luck: 1 } }).outcomes[0].text, "ribbon");
  assert.equal(roller.say("{table:prizes} {{=party[2]}}{if cart.full:!}").text, "goose Bo!");
  assert.throws(() => roller.roll("visit", { vars: { sky: "green" } }), { code: "bad-input" });

  /** @type {T.GivenValue} */
  const visits = 4;
  roller.store("visits", visits);
  roller.roll("visit");
  /** @type {[T.Value | undefined, T.Value | undefined, string[]]} */
  const stored = [roller.stored("visits"), roller.stored("nothing"), roller.storedNames()];
  assert.deepEqual(stored, [5, undefined, ["visits"]]);
});

test("a row's instruction is followed", () => {
  assert.equal(new Roller(library).roll("raffle@1", { follow: true }).text, "ferret");
  assert.equal(new Roller(library, { follow: true }).roll("raffle@1").text, "ferret");
});

test("records are named, edited and locked", () => {
  const roller = new Roller(library);
  /** @type {T.MakeOptions} */
  const options = { as: "corner", vars: { size: 3 } };
  const { name, fields } = roller.make("stall", options);
  assert.deepEqual([name, fields.Tables, fields.Stock], ["corner", 6, ["kettle", "2 pots"]]);
  /** @type {T.RecordData} */
  const locked = roller.lock("corner", "Keeper");
  assert.deepEqual(locked.locked, ["Keeper"]);
  assert.equal(roller.reroll("corner", { strict: true }).fields.Keeper, "Ada");
  assert.deepEqual(roller.unlock("corner", "Keeper").locked, []);
  assert.ok(roller.lock("corner").locked.includes("Sign"));
  assert.deepEqual(roller.unlock("corner").locked, []);

  roller.make("lane", { as: "east" });
  roller.setField("east", "Stalls.2.Keeper", "Moss", { strict: true });
  assert.deepEqual(roller.reroll("east").locked, ["Stalls.2.Keeper"]);
  assert.equal(roller.say("{east.stalls.2.sign}").text, "Moss and kin");
});

test("texts read a game's own objects", () => {
  class Weapon {
    name = "pike";
  }
  class Hero {
    pack = [{ name: "rope" }];
    get load() {
      return this.pack.length;
    }
  }
  const [hero, pike] = [new Hero(), new Weapon()];
  const objects = { hero, pike, shop: { contents: [hero, pike] }, game: { gold: 9 } };
  /** @type {T.GameObjects[]} */
  const worlds = [objects, new Map(Object.entries(objects))];
  const rollers = worlds.map((world) => new Roller(library, { world }));
  hero.pack.push({ name: "lamp" });
  for (const roller of rollers) {
    assert.equal(roller.say("{hero.load} {hero.pack.2.name}{if gold > 5:!}").text, "2 lamp!");
    assert.equal(roller.pickChild("shop", "Weapon"), "pike");
  }
});

test("a world answers for itself", () => {
  /** @type {T.LiveWorld} */
  const least = { has: () => true, attribute: (object, name) => (name === "call" ? `${object}!` : undefined) };
  /** @type {T.LiveWorld} */
  const whole = { ...least, contents: () => new Set(["cat", "rat"]), isA: (object, type) => type === `${object}s` };
  const roller = new Roller(library, { world: least });
  assert.equal(roller.say("{rat.call}").text, "rat!");
  roller.world = whole;
  assert.equal(roller.world, whole);
  assert.equal(roller.pickChild("barn", "rats"), "rat");
});

test("objects are freed", () => {
  const [own, world] = [new Library({ sky: ["{day.sky}"] }), new World({ objects: { day: { sky: "rain" } } })];
  const roller = new Roller(own, { world });
  own.free();
  world.free();
  assert.equal(roller.roll("sky").text, "rain");
  roller.free();
  for (const freed of [own, world, roller]) freed[Symbol.dispose]();
  assert.throws(() => roller.roll("sky"), Error);
});

test("the small runtime continues a save, as a module and as a script", () => {
  const full = new Roller(library, { seed: "moon" });
  full.roll("visit");
  const [saved, next] = [full.save(), full.roll("visit").text];
  const native = { "fair.json": convert(files, "json").text };

  runInThisContext(readFileSync(require.resolve("tablecast/runtime.script.js"), "utf8"));
  /** @type {(typeof runtime)[]} */
  const engines = [runtime, Reflect.get(globalThis, "Tablecast")];
  for (const engine of engines) {
    /** @type {runtime.RollerOptions} */
    const options = { world: new engine.World({ objects: { hero: { hp: 3 } } }) };
    const roller = engine.Roller.restore(new engine.Library(native), saved, options);
    assert.equal(roller.roll("visit").text, next);
    assert.equal(roller.say("{hero.hp}").text, "3");
    assert.ok(roller.roll("cards") instanceof engine.Outcome && roller.make("stall") instanceof engine.RolledRecord);
    assert.throws(() => roller.roll("yeti"), engine.TablecastError);
  }
});

test("the package has the schema", () => {
  assert.match(require("tablecast/tables.schema.json").$schema, /json-schema\.org/);
});
