import assert from "node:assert/strict";
import { test } from "node:test";

import { Library, Roller } from "tablecast";

const bell = { mode: "cyclic", table: [{ event: "ring", label: "{bell.rings}" }, "still"] };
const CALLING = ["{cyclic:a|b}{{call}}", "{table:bell}"];

const rollerThatCalls = (call) => new Roller(new Library({ bell }, { tokens: { call } }), { seed: 1, onEvent: call });

test("callbacks draw from the roller's stream", () => {
  const plain = new Roller(new Library(), { seed: 1 });
  const roller = rollerThatCalls((call) => call.dice(call.args[0]));
  assert.equal(roller.say("{{call:d999}} {{call:d999}}").text, `${plain.dice("d999")} ${plain.dice("d999")}`);
  assert.equal(roller.float(), plain.float());
});

test("a label sees what its event changed", () => {
  const roller = new Roller(new Library({ bell }));
  roller.onEvent = (event) => {
    roller.world.set("bell", "rings", 3);
    event.say("{roll:1} ");
  };
  assert.equal(roller.roll("bell").text, "{roll:1} 3");
});

test("whatever a callback throws comes through, and changes nothing", () => {
  for (const exception of [new RangeError("mine"), "text", undefined]) {
    const roller = rollerThatCalls((call) => {
      call.float();
      throw exception;
    });
    const [before, isSame] = [roller.save(), (caught) => caught === exception];
    for (const text of CALLING) assert.throws(() => roller.say(text), isSame);
    assert.equal(roller.save(), before);
    assert.throws(() => roller.roll("nowhere"), { code: "unknown-table" });
  }
});

test("a roller cannot be used inside its own callbacks, however often that is tried", () => {
  for (const use of [
    (it) => it.save(),
    (it) => it.float(),
    (it) => it.say("x"),
    (it) => (it.library = new Library()),
  ]) {
    const roller = rollerThatCalls(() => use(roller));
    for (let round = 0; round < 1000; round++) assert.throws(() => roller.say(CALLING[round % 2]), /inside its own/);
    assert.equal(roller.say("fine").text, "fine");
  }
});

test("a callback can use other rollers, up to a nesting limit", () => {
  const inner = rollerThatCalls(() => "in");
  assert.equal(rollerThatCalls(() => `${inner.say("{{call}}")}out`).say("{{call}}{{call}}").text, "inoutinout");
  const library = new Library({}, { tokens: { again: () => new Roller(library).say("{{again}}").text } });
  assert.throws(() => new Roller(library).say("{{again}}"), { code: "limit" });
});

test("callbacks are synchronous, and cannot draw later", () => {
  const calls = [];
  const roller = rollerThatCalls(async (call) => calls.push(call));
  for (const text of CALLING) assert.throws(() => roller.say(text), { name: "TypeError", message: /promise/ });
  assert.throws(() => calls[0].float(), /is over/);
});
