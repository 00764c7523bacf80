"""A user's program, written against what the Python API gained with generators. Never edit it: see ../README.md.

Arguments are given by keyword where they can be, because their names are part of the API.
"""

import importlib.resources
import json
import unittest
from dataclasses import dataclass
from pathlib import Path

from tablecast import GivenValue, Input, Library, LiveWorld, Record, Roller, TablecastError, Value

LIBRARY = Library.load(Path(__file__).with_name("fair.md"))


class Weapon:
    pass


@dataclass
class Hero:
    pack: list[dict[str, str]]

    @property
    def load(self) -> int:
        return len(self.pack)


class Echo:
    """The least that a world must answer."""

    def has(self, thing: str) -> bool:
        return True

    def attribute(self, thing: str, name: str) -> str | None:
        return f"{thing}!" if name == "call" else None


class Barn(Echo):
    def contents(self, thing: str) -> list[str]:
        return ["cat", "rat"]

    def is_a(self, thing: str, kind: str) -> bool:
        return kind == f"{thing}s"


class Released(unittest.TestCase):
    def test_a_library_describes_inputs_and_settings(self) -> None:
        inputs: list[Input] = LIBRARY.show("visit").inputs
        sky, purse = inputs
        assert (sky.name, sky.options, purse.name, purse.default) == ("sky", ["dry", "wet"], "purse", "12")
        assert [table.inputs for table in LIBRARY.tables() if table.key == "visit"] == [inputs]
        goose, ribbon = LIBRARY.show("prizes").rows
        assert (goose.id, goose.when, goose.once, ribbon.weight) == ("goose", "luck > 2", True, "3 - luck")
        assert Roller(LIBRARY).roll("gate", vars={"sky": "dry"}).results[0].id == "halt"
        assert Library({"pets.md": "## Pets\n\n- cat\n- dog\n"}).tables()[0].loose is True

    def test_values_are_given_and_stored(self) -> None:
        given: dict[str, GivenValue] = {"luck": 3, "party": ("Ann", "Bo"), "cart": {"full": True}}
        roller = Roller(LIBRARY, vars=given)
        assert roller.roll("prizes", vars={"luck": 1}).text == "ribbon"
        assert roller.odds("prizes", vars={"luck": 1}).outcomes[0].text == "ribbon"
        assert roller.say("{table:prizes} {{=party[2]}}{if cart.full:!}").text == "goose Bo!"
        with self.assertRaises(TablecastError) as raised:
            roller.roll("visit", vars={"sky": "green"})
        assert raised.exception.code == "bad-input"

        roller.store(name="visits", value=4)
        roller.roll("visit")
        visits: Value | None = roller.stored(name="visits")
        names: list[str] = roller.stored_names()
        assert (visits, roller.stored("nothing"), names) == (5, None, ["visits"])

    def test_an_instruction_is_followed(self) -> None:
        assert Roller(LIBRARY).roll("raffle@1", follow=True).text == "ferret"
        assert Roller(LIBRARY, follow=True).roll("raffle@1").text == "ferret"

    def test_records_are_named_edited_and_locked(self) -> None:
        roller = Roller(LIBRARY)
        corner: Record = roller.make(key="stall", name="corner", vars={"size": 3})
        assert (corner.name, corner.fields["Tables"], corner.fields["Stock"]) == ("corner", 6, ["kettle", "2 pots"])
        locked: list[str] = roller.lock(record="corner", field="Keeper").locked
        assert locked == ["Keeper"]
        assert roller.reroll(record="corner").fields["Keeper"] == "Ada"
        assert roller.unlock(record="corner", field="Keeper").locked == []
        assert "Sign" in roller.lock("corner").locked
        assert roller.unlock("corner").locked == []

        roller.make("lane", name="east")
        east: Record = roller.set_field(record="east", field="Stalls.2.Keeper", value="Moss", strict=True)
        assert east.locked == roller.reroll("east").locked == ["Stalls.2.Keeper"]
        assert roller.say("{east.stalls.2.sign}").text == "Moss and kin"

    def test_texts_read_the_objects_of_a_game(self) -> None:
        hero, pike = Hero(pack=[{"name": "rope"}]), Weapon()
        world = {"hero": hero, "pike": pike, "shop": {"contents": [hero, pike]}, "game": {"gold": 9}}
        roller = Roller.restore(LIBRARY, Roller(LIBRARY).save(), world=world)
        hero.pack.append({"name": "lamp"})
        assert roller.say("{hero.load} {hero.pack.2.name}{if gold > 5:!}").text == "2 lamp!"
        assert roller.pick_child("shop", "Weapon") == "pike"

    def test_a_world_answers_for_itself(self) -> None:
        least: LiveWorld = Echo()
        roller = Roller(LIBRARY, world=least)
        assert roller.world is least and roller.say("{rat.call}").text == "rat!"
        roller.world = Barn()
        assert roller.pick_child("barn", "rats") == "rat"

    def test_the_package_has_the_schema(self) -> None:
        schema = importlib.resources.files("tablecast") / "tables.schema.json"
        assert "json-schema.org" in json.loads(schema.read_text(encoding="utf-8"))["$schema"]


if __name__ == "__main__":
    unittest.main()
