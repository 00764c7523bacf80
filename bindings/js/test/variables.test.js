import assert from "node:assert/strict";
import { test } from "node:test";

import { Library, Roller } from "tablecast";

const library = new Library({
  trip: ["{{ask:terrain:Forest|Swamp}}{get:terrain}, {table:pace}"],
  pace: ["{{ask:miles:20}}{{=miles}} miles"],
  bark: {
    mode: "best",
    table: [{ label: "Ow.", id: "hurt", $when: "hp<3", $weight: "4-hp", $once: true }, "Hello."],
  },
});

test("vars keep their types, and a call's lie over the roller's", () => {
  const vars = { n: 1.5, brave: false, party: ["Ann", "Bo"], hero: { max_hp: 7, pack: [1, 2] } };
  const roller = new Roller(library, { vars });
  const text = "{{=n*2}} {either brave:on|back} {{=party[2]}} {{=hero.max_hp+sum(hero.pack)}}";
  vars.n = 100;
  assert.equal(roller.say(text).text, "3 back Bo 10");
  assert.equal(roller.say(text, { vars: { brave: true, n: undefined } }).text, "3 on Bo 10");
  assert.equal(roller.say(text).text, "3 back Bo 10");
});

test("vars reach odds and rows, and are not saved", () => {
  const roller = new Roller(library, { vars: { hp: 1 } });
  const texts = (odds) => odds.outcomes.map(({ text }) => text);
  assert.deepEqual(texts(roller.odds("bark")), ["Ow."]);
  assert.deepEqual(texts(roller.odds("bark", { vars: { hp: 9 } })), ["Hello."]);
  assert.equal(roller.rowOdds("bark").rows.find(({ seen }) => seen === 1).label, "Ow.");
  const saved = roller.save();
  assert.equal(roller.nextRow("bark").id, "hurt");
  assert.equal(Roller.restore(library, saved).roll("bark").text, "Hello.");
  assert.equal(Roller.restore(library, saved, { vars: { hp: 2 } }).roll("bark").results[0].id, "hurt");
});

test("what is not a value is a TypeError", () => {
  const roller = new Roller(library);
  for (const bad of [null, NaN, 1n, new Map(), new Set(), new Date(), () => 1, [undefined], { deep: [null] }]) {
    const error = { name: "TypeError", message: /must be text, a number/ };
    assert.throws(() => roller.say("x", { vars: { bad } }), error);
    assert.throws(() => new Roller(library, { vars: { bad } }), error);
    assert.throws(() => roller.store("bad", bad), error);
  }
  for (const vars of ["hp=1", [1], new Map()]) assert.throws(() => roller.say("x", { vars }), /vars must be an object/);
  assert.throws(() => roller.store("bad"), TypeError);
  assert.deepEqual(roller.storedNames(), []);
});

test("inputs are data, and a value that is no option is an error", () => {
  const inputs = [
    { name: "terrain", options: ["Forest", "Swamp"], default: "Forest" },
    { name: "miles", options: [], default: "20" },
  ];
  assert.deepEqual([library.tables()[0].inputs, library.show("trip").inputs], [inputs, inputs]);
  const roller = new Roller(library);
  assert.equal(roller.roll("trip", { vars: { terrain: "swamp" } }).text, "Swamp, 20 miles");
  assert.throws(() => roller.roll("trip", { vars: { terrain: "sea" } }), { code: "bad-input", message: /Swamp/ });
});

test("a row's settings are shown and checked", () => {
  const { mode, rows } = library.show("bark");
  assert.equal(mode, "best");
  assert.deepEqual(
    rows.map(({ id, when, weight, once }) => [id, when, weight, once]),
    [["hurt", "hp<3", "4-hp", true], Array(4).fill(undefined)],
  );
  const [found] = new Library({ twins: ["a {{$id:x}}", "b {{$id:x}}"] }).check();
  assert.equal(found.code, "duplicate-id");
});

test("stored values keep their types and names through a save", () => {
  const values = { brave: false, gold: 0, hero: { max_hp: 7, pack: ["rope", 1.5] }, note: "" };
  const roller = new Roller(library);
  for (const [name, value] of Object.entries(values)) roller.store(name, value);
  const later = Roller.restore(library, roller.save());
  assert.deepEqual(Object.fromEntries(later.storedNames().map((name) => [name, later.stored(name)])), values);
  later.say("{{store:gold:gold+hero.max_hp}}");
  assert.deepEqual([later.stored("gold"), later.stored("silver")], [7, undefined]);
});

test("a record's fields take any value, and the field may be left out", () => {
  const owl = { fields: { prey: "mice", diet: "{{=list(this.prey)}}", age: "{{=years}}" } };
  const roller = new Roller(new Library({ owl }), { vars: { years: 1 } });
  assert.equal(roller.make("owl", { as: "hoot", vars: { years: 2 } }).fields.age, 2);
  assert.equal(roller.setField("hoot", "prey", ["voles", "moths"]).fields.diet, "voles and moths");
  assert.equal(roller.reroll("hoot", { vars: { years: 3 } }).fields.age, 3);
  assert.deepEqual(roller.reroll("hoot").fields, { prey: ["voles", "moths"], diet: "voles and moths", age: 1 });
  assert.deepEqual([roller.lock("hoot").locked, roller.unlock("hoot").locked], [["prey", "diet", "age"], []]);
  assert.throws(() => roller.reroll("hoot", { as: "x" }), TypeError);
  assert.throws(() => roller.make("owl", { as: 3 }), TypeError);
});
