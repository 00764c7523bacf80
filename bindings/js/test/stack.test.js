// A stack overflow must change nothing, wherever in a call the stack runs out.

import assert from "node:assert/strict";
import { test } from "node:test";

import { convert, Library, Roller, World } from "tablecast";

const nested = (open, inside, close, depth) => `${open.repeat(depth)}${inside}${close.repeat(depth)}`;
const DEEP_TEXT = nested("{cap:", "{table:cards}", "}", 190);
const DEEP_DICE = nested("(1+", "d6", ")", 190);
const DEEP_CONDITION = `{if ${nested("not (", "{roll:d2}=1", ")", 90)}:yes}`;

const links = Array.from({ length: 90 }, (_, at) => ({
  key: `link${at}`,
  table: [{ label: "x", c: at === 89 ? "{table:cards}" : `{distinct:link${at + 1}#c*1}` }],
}));
const TABLES = [
  { key: "cards", mode: "deck", table: ["sun", "moon", "star"] },
  { key: "deep", table: [DEEP_TEXT, `{roll:${DEEP_DICE}}`, DEEP_CONDITION] },
  { key: "owl", fields: { card: "{table:cards}", chain: "{table:link0#c}" } },
  ...links,
];

/** Calls `call` with more and more stack left, starting from almost none, and returns its first result. */
function withLeastStack(call, afterFailure = () => {}) {
  const STEP = 512;
  // Arguments are passed on the stack, so each number takes 8 bytes of it.
  for (let used = (1 << 20) / 8; used >= 0; used -= STEP) {
    try {
      return Reflect.apply(() => call(), undefined, new Array(used));
    } catch (error) {
      assert.ok(error instanceof RangeError || /the stack has room for/.test(error.message), error);
      afterFailure();
    }
  }
  assert.fail("it failed with the whole stack");
}

test("a roller keeps its state until a call has enough stack", () => {
  const tokens = { draw: (call) => call.int(1, 1000) };
  const library = new Library(TABLES, { tokens });
  const calls = [
    (it) => it.say("{table:cards} {keep:pet:{name:elf::invent}} {{draw}} {table:tavern}"),
    (it) => it.say(`{table:cards} {oneof:a|${DEEP_TEXT}} {cyclic:a|b}`),
    (it) => it.say(`{table:cards} ${DEEP_CONDITION}`),
    (it) => it.roll("deep*9", { explain: true }).text,
    (it) => it.roll(DEEP_DICE),
    (it) => it.dice(DEEP_DICE),
    (it) => it.make("owl", { explain: true }).fields,
    (it) => it.odds("deep").outcomes,
    (it) => it.rowOdds("link0#c"),
    (it) => it.save(),
  ];
  const [roller, twin] = [new Roller(library, { seed: 1 }), new Roller(new Library(TABLES, { tokens }), { seed: 1 })];
  for (const call of calls) {
    const before = roller.save();
    const result = withLeastStack(
      () => call(roller),
      () => assert.equal(roller.save(), before),
    );
    assert.equal(JSON.stringify(result), JSON.stringify(call(twin)));
    assert.equal(roller.save(), twin.save());
  }
  roller.free();
});

test("a library is loaded, checked and converted whole or not at all", () => {
  const whole = new Library(TABLES);
  const library = withLeastStack(() => new Library(TABLES));
  const rolled = (it) => new Roller(it, { seed: 1, strict: true }).roll("deep*20").text;
  assert.equal(rolled(library), rolled(whole));
  const deepJson = nested("[", "1", "]", 90);
  const calls = [
    () => library.check(),
    () => library.tables(),
    () => library.show("deep"),
    () => convert(TABLES.slice(0, 2), "markdown"),
    () => new Library({ "a.yaml": `table: [{label: x, list: ${deepJson}}]` }).show("a"),
    () => JSON.stringify(new World(`{"objects": {"box": {"list": ${deepJson}}}}`)),
  ];
  for (const call of calls) assert.deepEqual(withLeastStack(call), call());
  withLeastStack(() => library.free());
});

test("a token that recurses for ever changes nothing, however often it is called", () => {
  const other = new Roller(new Library(TABLES), { seed: 1 });
  const world = new World();
  const steps = [() => 0, (call) => call.float(), () => other.roll("cards"), () => world.set("hall", "size", 1)];
  const forEver = (call) => `${steps[call.args[0]](call)}${forEver(call)}`;
  const roller = new Roller(new Library(TABLES, { tokens: { forEver } }), { seed: 1, world });
  const before = roller.save();
  for (let round = 0; round < 40; round++) {
    assert.throws(() => roller.say(`{table:cards} {{forEver:${round % steps.length}}}`), RangeError);
    assert.equal(roller.save(), before);
  }
  for (const each of [roller, other]) assert.match(each.say(DEEP_TEXT).text, /^(Sun|Moon|Star)$/);
  assert.equal(world.get("hall", "size"), 1);
});
