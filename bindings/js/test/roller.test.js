import assert from "node:assert/strict";
import { test } from "node:test";

import { Library, Roller, World } from "tablecast";

const deck = { mode: "deck", table: [{ label: "ace", card_suit: "cups" }, "two"] };
const seen = (draw) => [...new Set(Array.from({ length: 99 }, draw))].sort();

test("a number seed equals its text, and the default seed is random", () => {
  const first = (seed) => new Roller(new Library(), { seed }).float();
  assert.equal(first(42), first("42"));
  assert.notEqual(first(), first());
  const roller = new Roller(new Library());
  assert.equal(roller.float(), first(roller.seed));
});

test("a result prints as its text and has parts", () => {
  const pit = [{ label: "{roll:2d1} rats\n🐀", event: "squeak" }];
  const roller = new Roller(new Library({ pit }), { explain: true });
  const result = roller.roll("pit");
  assert.equal(`${result}`, "2 rats\n🐀");
  assert.deepEqual([result.results[0].row, result.events, result.steps[0].file], [1, ["squeak"], "pit.json"]);
  assert.equal(JSON.parse(JSON.stringify(result)).text, result.text);
  assert.deepEqual(roller.roll("pit", { explain: false }).steps, []);
  assert.equal(roller.roll("3d1").total, 3);
});

test("plain draws", () => {
  const roller = new Roller(new Library(), { seed: 1 });
  assert.deepEqual([roller.chance(100), roller.chance(0), roller.chanceIn(3, 3)], [true, false, true]);
  assert.equal(seen(() => roller.int(-1, 1)).join(), "-1,0,1");
  assert.equal(seen(() => roller.pick("a;b")).join(), "a,b");
  assert.deepEqual([roller.pick([deck]), roller.pick([]), roller.pick("")], [deck, undefined, undefined]);
});

test("arguments of the wrong kind are type errors", () => {
  const roller = new Roller(new Library());
  const calls = [["roll"], ["say", 3], ["make", {}], ["int", 1, 2.5], ["chance", NaN], ["say", "x", { this: 1 }]];
  for (const [method, ...given] of calls) assert.throws(() => roller[method](...given), TypeError);
  assert.throws(() => new Roller(), /expected a Library/);
  assert.throws(() => new Roller(new Library(), { world: { objects: {} } }), /new World/);
});

test("picks follow the world", () => {
  const world = new World({ objects: { hall: {}, door: { parent: "hall", to: "yard", locked: true } } });
  const roller = new Roller(new Library(), { world });
  assert.deepEqual([roller.pickChild("hall"), roller.pickUnlockedExit("hall")], [undefined, undefined]);
  assert.equal(roller.pickExit("hall"), "door");
  world.add("axe", { parent: "hall", types: ["blade"] });
  world.inherit("blade", ["weapon"]);
  world.set("door", "locked", null);
  assert.deepEqual([roller.pickChild("hall", "weapon"), roller.pickUnlockedExit("hall")], ["axe", "door"]);
  assert.ok(world.copy("axe", "axe2"));
  world.remove("axe");
  assert.deepEqual([world.has("axe"), world.contents("hall")], [false, ["axe2", "door"]]);
  assert.deepEqual(new World(JSON.stringify(world)).get("axe2", "types"), ["blade"]);
});

test("decks and records keep the author's names", () => {
  const roller = new Roller(new Library({ deck, owl: { fields: { wing_span: "{int:3:3}" } } }));
  const rows = [roller.nextRow("deck")];
  assert.deepEqual([roller.cardsLeft("deck"), roller.cardsLeft("color")], [{ left: 1, total: 2 }, undefined]);
  rows.push(roller.nextRow("deck"));
  assert.deepEqual(rows.find(({ row }) => row === 1).fields, { card_suit: "cups" });
  assert.equal(`${roller.make("owl")}`, "Wing span: 3");
  assert.deepEqual([roller.record("owl1").fields, roller.records()], [{ wing_span: 3 }, ["owl1"]]);
  roller.resetAll();
  assert.equal(roller.record("owl1"), undefined);
});

test("odds", () => {
  const roller = new Roller(new Library({ coin: ["heads", "tails"] }));
  assert.deepEqual([roller.odds("2d6").mean, roller.odds("d4").outcomes[2].atLeast], ["7", 0.5]);
  assert.equal(roller.odds({ text: "{oneof:a|a|b}" }).outcomes[0].chance, "2/3");
  assert.equal(roller.rowOdds("coin").rows[0].seen.toFixed(1), "0.5");
});

test("the deepest nesting fits the stack", () => {
  for (const limits of [{}, { depth: 300 }]) {
    const library = new Library(
      { pit: ["{table:pit}"], well: [{ label: "x", c: "{distinct:well#c*1}" }], macro: { macro: ["macro"] } },
      { limits },
    );
    const roller = new Roller(library, { explain: true, strict: true });
    const nested = (open, close, depth = 999) => `${open.repeat(depth)}1${close.repeat(depth)}`;
    for (const text of [
      "{table:pit}",
      "{table:well#c}",
      "{table:macro}",
      nested("{cap:", "}"),
      `{roll:${nested("(", ")")}}`,
    ]) {
      assert.throws(() => roller.say(text), { code: "limit" });
    }
    assert.throws(() => new Library({ "deep.json": nested("[", "]") }, { limits }), { code: "limit" });
    assert.equal(roller.say(nested("{cap:", "}", library.limits.depth - 10)).toJSON().text, "1");
  }
});
