import enum
import os
from collections import namedtuple
from dataclasses import dataclass, field
from fractions import Fraction

import pytest
from tablecast import Library, Roller, TablecastError, World

LIBRARY = Library({"owl": {"fields": {"age": "1"}}, "cry": [{"label": "Ow", "event": "hurt"}]})
Mood = enum.Enum("Mood", "calm grim")


@dataclass
class Item:
    name: str


class Sword(Item):
    pass


@dataclass
class Hero:
    _hp: int = 3
    contents: list = field(default_factory=lambda: [Item("rope"), Sword("Burr")])

    @property
    def hp(self):
        return self._hp

    @property
    def broken(self):
        return self.misspelt

    def hurt(self, *_):
        self._hp -= 1


def test_texts_read_a_games_objects_as_they_are_now():
    hero = Hero()
    world = {"hero": hero}
    roller = Roller(LIBRARY, world=world, on_event=hero.hurt)
    assert roller.say("{hero.hp} {table:cry} {this.hp}", this="hero").text == "3 Ow 2"
    hero.rival, hero.mood, hero.tags = hero, Mood.grim, {"c", "a", "b"}
    hero.at, hero.flags = namedtuple("Point", "x y")(1, Fraction(1, 2)), {"met": True}
    text = "{hero.rival} {hero.rival.hp} {hero.mood} {hero.tags} {hero.at.y} {hero.flags.met}"
    assert roller.say(text).text == "hero 2 grim a, b, c 0.5 true"
    assert roller.say("{set:it:{pick:child:hero:Sword}}{it.name} {hero.contents.1.name}").text == "Burr rope"
    world["game"] = {"score": 6}
    world["cat"] = {"parent": world["game"], "types": "pet"}
    assert roller.say("{if score>5:{pick:child:game:pet}}").text == "cat"
    assert roller.world is world
    roller.world = World({"objects": {"hero": {"hp": 9}}})
    assert roller.say("{hero.hp}").text == "9"


def test_only_public_data_is_read_and_no_method_is_called():
    hero = Hero()
    hero.os, hero.kind, hero.plan = os, Hero, (step for step in "ab")
    paths = ["hurt", "_hp", "__class__", "__dict__", "os.sep", "kind.hp", "plan.gi_frame.f_lineno", "contents.clear"]
    assert Roller(LIBRARY, world={"hero": hero}).say("".join(f"{{hero.{path}}}" for path in paths)).text == ""
    assert hero == Hero()


def test_what_a_property_raises_reaches_the_caller_and_nothing_has_changed():
    hero = Hero()
    roller = Roller(LIBRARY, world={"hero": hero}, on_event=hero.hurt)
    before, text = roller.save(), "{cyclic:a|b}{roll:d6}{hero.broken}{table:cry}"
    with pytest.raises(AttributeError, match="misspelt"):
        roller.say(text)
    with pytest.raises(AttributeError, match="misspelt"):
        roller.odds(text=text)
    hero.speed = float("nan")
    with pytest.raises(ValueError, match=r"`hero\.speed`"):
        roller.say("{hero.speed}")
    hero.contents.append(hero.contents)
    with pytest.raises(ValueError, match="holds itself"):
        roller.say("{hero.contents}")
    assert (roller.save(), hero.hp) == (before, 3)


class Town:
    def has(self, name):
        return name.startswith("npc")

    def attribute(self, name, attribute):
        return {"id": name[3:]} if attribute == "stats" else None

    def contents(self, name):
        yield from ("npc1", "npc2")

    def is_a(self, name, kind):
        return (name, kind) == ("npc2", "guard")


def test_an_object_can_answer_for_the_world():
    town = Town()
    roller = Roller(LIBRARY, world=town)
    assert roller.say("{npc7.stats.id} {pick:child:npc7:guard}").text == "7 npc2"
    town.has = lambda name: roller.chance(50)
    with pytest.raises(TablecastError, match="by its world"):
        roller.say("{npc7.id}")


@pytest.mark.parametrize("world", ["hero", [Hero()], Hero(), {"objects": {}}])
def test_what_is_no_world_is_refused(world):
    with pytest.raises(TypeError, match="World"):
        Roller(LIBRARY, world=world)
