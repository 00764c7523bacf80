import assert from "node:assert/strict";
import { test } from "node:test";

import { Library, Roller, World } from "tablecast";

class Item {
  name = "rope";
}

class Sword extends Item {
  name = "Burr";
}

class Hero {
  #hp = 3;
  _secret = "hidden";
  contents = [new Item(), new Sword()];
  flags = new Map([["met", true]]);
  tags = new Set(["brave", 10n]);
  rival = this;

  get hp() {
    return this.#hp;
  }

  get broken() {
    throw new RangeError("no such level");
  }

  hurt() {
    return --this.#hp;
  }
}

const library = new Library({ owl: { fields: { age: "1" } }, cry: [{ label: "Ow", event: "hurt" }] });

test("texts read a game's objects as they are now", () => {
  const hero = new Hero();
  const world = { hero };
  const roller = new Roller(library, { world, onEvent: () => hero.hurt() });
  assert.equal(roller.say("{hero.hp} {table:cry} {this.hp}", { this: "hero" }).text, "3 Ow 2");
  assert.equal(
    roller.say("{hero.flags.met} {hero.tags} {hero.rival} {hero.rival.rival.hp}").text,
    "true brave, 10 hero 2",
  );
  assert.equal(roller.say("{set:it:{pick:child:hero:Sword}}{it.name} {hero.contents.1.name}").text, "Burr rope");
  world.game = { score: 6 };
  world.cat = { parent: world.game, types: "pet" };
  assert.equal(roller.say("{if score>5:{pick:child:game:pet}}").text, "cat");
  assert.equal(roller.world, world);
  roller.world = new World({ objects: { hero: { hp: 9 } } });
  assert.equal(roller.say("{hero.hp}").text, "9");
});

test("only public data is read, and no method is called", () => {
  const hero = new Hero();
  const roller = new Roller(library, { world: { hero } });
  const paths = ["hurt", "_secret", "__proto__", "constructor", "constructor.name", "toString", "flags.clear"];
  assert.equal(roller.say(paths.map((path) => `{hero.${path}}`).join("")).text, "");
  assert.equal(roller.say("{constructor.name}").warnings[0].code, "unresolved");
  assert.equal(hero.hp, 3);
});

test("what a getter throws reaches the caller, and nothing has changed", () => {
  const hero = new Hero();
  const roller = new Roller(library, { world: { hero }, onEvent: () => hero.hurt() });
  const before = roller.save();
  const text = "{cyclic:a|b}{roll:d6}{hero.broken}{table:cry}";
  assert.throws(() => roller.say(text), RangeError);
  assert.throws(() => roller.odds({ text }), RangeError);
  Object.defineProperty(hero.contents[1], "to", { get: () => hero.broken });
  assert.throws(() => roller.pickChild("hero"), RangeError);
  hero.speed = NaN;
  assert.throws(() => roller.say("{hero.speed}"), /`hero.speed` must be .* not NaN/);
  hero.contents.push(hero.contents);
  assert.throws(() => roller.say("{hero.contents}"), /holds itself/);
  assert.equal(roller.save(), before);
  assert.equal(hero.hp, 3);
});

test("an object can answer for the world", () => {
  const world = {
    has: (object) => object.startsWith("npc"),
    attribute: (object, name) => (name === "stats" ? { id: object.slice(3) } : null),
    contents: () => new Set(["npc1", "npc2"]),
    isA: (object, type) => type === "guard" && object === "npc2",
  };
  const roller = new Roller(library, { world });
  assert.equal(roller.say("{npc7.stats.id} {pick:child:npc7:guard}").text, "7 npc2");
  world.contents = () => "npc1";
  assert.throws(() => roller.pickChild("npc7"), /a list of objects' names/);
  world.has = () => roller.chance(50);
  assert.throws(() => roller.say("{npc7.id}"), /by its world/);
  world.has = async () => true;
  assert.throws(() => roller.say("{npc7.id}"), /promise/);
  world.has = () => true;
  assert.throws(() => roller.make("owl"), { code: "limit" });
});

test("what is no world is refused", () => {
  for (const world of ["hero", [new Hero()], { attribute() {} }]) {
    assert.throws(() => new Roller(library, { world }), TypeError);
  }
});
