import assert from "node:assert/strict";
import { test } from "node:test";

import { Library, Roller, World } from "tablecast";

import { initSync } from "../generated/engine.js";

/** Returns by how many bytes the WebAssembly's memory grows while `work` runs many times, after a first time. */
function growth(times, work) {
  const { memory } = initSync();
  work(0);
  const before = memory.buffer.byteLength;
  for (let count = 0; count < times; count++) work(count);
  return memory.buffer.byteLength - before;
}

const smallLibrary = (count, options) => new Library({ hat: [`hat ${count}`, "a {table:color} cap"] }, options);

test("objects that are freed leave nothing behind", () => {
  const grown = growth(4000, (count) => {
    const [library, world] = [smallLibrary(count), new World({ objects: { hall: { size: count } } })];
    const rollers = [new Roller(library, { world }), new Roller(library)];
    for (const roller of rollers) roller.roll("hat");
    for (const object of [library, world, ...rollers]) object.free();
  });
  assert.ok(grown <= 64 << 10, `${grown} bytes`);
});

test("small libraries are small, even if they are never freed", () => {
  for (const options of [{}, { tokens: { shout: () => "Hey", title: () => "Sir" } }, { limits: { steps: 5000 } }]) {
    const grown = growth(1000, (count) => {
      const roller = new Roller(smallLibrary(count, options));
      roller.roll("tavern");
      roller.name("dutch", { invent: true });
    });
    assert.ok(grown < 1000 * 12_000, `${grown} bytes`);
  }
});

test("a freed object cannot be used, but can be freed again", () => {
  const library = new Library();
  const kinds = [
    [() => new Library(), (it) => it.check(), (it) => new Roller(it), (it) => (new Roller(library).library = it)],
    [() => new World(), (it) => it.has("hall"), (it) => new Roller(library, { world: it })],
    [() => new Roller(library), (it) => it.roll("d6"), (it) => it.save(), (it) => it.float(), (it) => it.odds("d6")],
  ];
  for (const [make, ...uses] of kinds) {
    for (const method of ["free", Symbol.dispose]) {
      const object = make();
      object[method]();
      object[method]();
      const message = `this ${object.constructor.name} has been freed, and cannot be used`;
      for (const use of uses) assert.throws(() => use(object), { message });
    }
  }
});

test("a roller outlives its library and its world", () => {
  const library = new Library({ door: ["{{knock}} {door.state}"] }, { tokens: { knock: () => "Knock." } });
  const world = new World({ objects: { door: { state: "shut" } } });
  const roller = new Roller(library, { world });
  library.free();
  world.free();
  assert.equal(roller.roll("door").text, "Knock. shut");
});

test("a library and a world outlive their roller", () => {
  const roller = new Roller(new Library({ sky: ["rain"] }));
  const { library, world } = roller;
  roller.free();
  world.set("hall", "size", 3);
  assert.equal(new Roller(library, { world }).say("{table:sky} {hall.size}").text, "rain 3");
});

test("a token can free the library, but not the roller that is calling it", () => {
  const free = ({ args }) => ((args[0] === "roller" ? roller : roller.library).free(), "freed");
  const roller = new Roller(new Library({}, { tokens: { free } }));
  assert.throws(() => roller.say("{{free:roller}}"), /inside its own token/);
  assert.equal(roller.say("{{free:library}}").text, "freed");
  roller.free();
});
