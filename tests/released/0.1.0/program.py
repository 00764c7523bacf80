"""A user's program, written against the Python API of 0.1.0. Never edit it: see ../README.md.

Arguments are given by keyword where they can be, because their names are part of the API.
"""

import pickle
import unittest
from fractions import Fraction
from pathlib import Path
from typing import Literal

from tablecast import (
    Caption,
    Cards,
    Converted,
    Diagnostic,
    Draws,
    Event,
    Library,
    Odds,
    Outcome,
    Possibility,
    Record,
    RolledRow,
    Roller,
    RowChance,
    RowOdds,
    ShownRow,
    ShownTable,
    Step,
    TablecastError,
    TableInfo,
    TokenCall,
    Value,
    World,
    convert,
    is_table_file,
)

TABLES = Path(__file__).with_name("tables.json")
LIBRARY = Library(files={"tables.json": TABLES.read_text()})


def check_draws(draws: Draws) -> None:
    truths: list[bool] = [draws.chance(percent=100), draws.chance_in(times=0, out_of=3)]
    numbers: list[int | None] = [draws.int(low=4, high=4), draws.dice(dice="3d1+2"), draws.pick(items=[7])]
    assert (truths, numbers) == ([True, False], [4, 5, 7])
    assert (draws.pick("a;a"), draws.pick("")) == ("a", None)
    assert 0 <= draws.float() < 1


class Released(unittest.TestCase):
    def test_seeds_give_the_same_results(self) -> None:
        text = "{roll:3d6} {table:cards} {table:loot} {random:a:b:c} {int:1:1000}"
        roller = Roller(library=LIBRARY, seed="moon")
        assert f"{roller.say(text=text)}, {roller.say(text).text}" == "10 queen rope c 326, 9 jack rope c 209"
        assert Roller(Library(), 42).roll(target="3d6+2").total == Roller(LIBRARY, "42").roll("3d6+2").total == 14
        assert roller.seed == "moon" and isinstance(Roller(LIBRARY).seed, str)
        check_draws(roller)

    def test_an_outcome_has_its_parts(self) -> None:
        outcome: Outcome = Roller(LIBRARY).roll("loot@5", explain=True)
        assert (str(outcome), f"{outcome:>5}", outcome.total) == ("opal", " opal", None)
        assert outcome.events == ["shine"] and outcome.warnings == []
        row: RolledRow = outcome.results[0]
        assert (row.key, row.table, row.result, row.desc, str(row)) == ("loot", "default", "opal", "", "opal")
        assert (row.row, row.roll, row.event, row.fields) == (2, 5, "shine", {"Cost": 50})
        step: Step = outcome.steps[0]
        assert (step.text, step.file, step.line) == ("opal", "tables.json", 13)
        assert step.what and isinstance(step.steps[0], Step)
        assert pickle.loads(pickle.dumps(outcome)) == outcome

    def test_options_hold_for_a_roller_or_for_one_call(self) -> None:
        roller = Roller(LIBRARY, strict=True, explain=False, each_column=True, roll_dice=True, this=None)
        assert roller.say("2d1 rats").text == "2 rats"
        self.assertRaises(TablecastError, roller.say, "{nobody.name}")
        warning: Diagnostic = roller.say("{nobody.name}", strict=False).warnings[0]
        assert (warning.code, warning.severity) == ("unresolved", "warning")

    def test_names_come_from_a_list(self) -> None:
        roller = Roller(Library([{"key": "elf", "male": ["Ilo"], "female": ["Ila"], "surname": ["Ash"]}]))
        assert roller.name(type="elf", gender="female", first=True, invent=False, strict=True).text == "Ila"
        assert roller.name("elf", "male").text == "Ilo Ash"
        assert {roller.name("elf", "mixed").text, roller.name("elf", "random").text} <= {"Ila Ash", "Ilo Ash"}
        assert roller.name().text and roller.name(invent=True).text

    def test_state_is_saved_restored_and_reset(self) -> None:
        first = Roller(LIBRARY, 42)
        row: RolledRow | None = first.next_row(target="hints", strict=True)
        assert row and row.result == "Look up."
        first.roll("cards")
        saved: str = first.save()

        roller: Roller = Roller.restore(library=LIBRARY, saved=saved, world=None, on_event=None, strict=True)
        assert roller.seed is None and roller.library is LIBRARY
        roller.library = Library.load(TABLES)
        cards: Cards | None = roller.cards_left(target="cards")
        assert cards and (cards.left, cards.total) == tuple(cards) == (3, 4)
        assert roller.roll("hints").text == "Pull it."
        assert roller.next_row("hints") is None
        assert roller.reset(name="hints") is True
        assert roller.roll("hints").text == "Look up."
        roller.reset_all()
        assert roller.cards_left("cards") == Cards(left=4, total=4)
        self.assertRaises(TablecastError, Roller.restore, LIBRARY, "{")

    def test_records_are_made_and_kept(self) -> None:
        roller = Roller(LIBRARY, 42)
        owl: Record = roller.make(key="owl", strict=True)
        assert (owl.name, owl.key, owl.fields) == ("owl1", "owl", {"age": 646, "call": "hoot"})
        assert owl.text == str(owl) == "Age: 646\nCall: hoot"
        assert owl.events == [] and owl.warnings == [] and owl.steps == []
        caption: Caption = owl.captions[0]
        assert (caption.name, caption.caption) == ("age", "Age")
        assert roller.say("{this.age}", this="owl1").text == "646"
        assert roller.reroll(record="owl1", field="call", strict=True) == roller.record(name="owl1") == owl
        assert (roller.records(), roller.record("owl2")) == (["owl1"], None)

    def test_a_library_takes_text_bytes_data_and_paths(self) -> None:
        contents: list[object] = ['{"table": ["opal"]}', b'{"table": ["opal"]}', {"table": ["opal"]}, ["opal"]]
        loaded = [Library.load(TABLES, str(TABLES), tokens={}, limits={}, lenient=False), Library(paths=[TABLES])]
        for library in [Library({"gem.json": content}) for content in contents] + loaded:
            assert Roller(library).roll("gem").text == "opal"
        assert is_table_file(name="notes.md") and not is_table_file("map.png")

    def test_a_library_takes_tokens_and_limits(self) -> None:
        def shout(call: TokenCall) -> str:
            check_draws(call)
            return "! ".join(call.args)

        limits = {"depth": 50, "steps": 9000, "result_size": 900, "dice": 10, "file_size": 90000, "odds_work": 900000}
        library = Library(tokens={"shout": shout, "three": lambda _: 3, "fail": lambda _: 1 / 0}, limits=limits)
        assert library.limits.items() >= limits.items()
        roller = Roller(library)
        assert roller.say("{{shout:Stop:Thief}} {{three}}").text == "Stop! Thief 3"
        self.assertRaises(TablecastError, roller.dice, "11d6")
        self.assertRaises(ZeroDivisionError, roller.say, "{{fail}}")

    def test_a_library_describes_its_tables(self) -> None:
        info: TableInfo = LIBRARY.tables()[0]
        assert (info.key, info.title, info.kind, info.file, info.line) == ("loot", "Loot", "table", "tables.json", 3)
        assert (info.id, info.author, info.description) == ("loot-1", "Ann", "What a chest holds")
        assert (info.source, info.tags, info.mode) == ("Book 1", ["chest"], "random")
        assert (info.subtables, info.dependencies) == (["default"], ["gem"])
        shown: ShownTable = LIBRARY.show(target="loot")
        assert (shown.key, shown.title, shown.subtable) == ("loot", "Loot", "default")
        assert (shown.dice, shown.mode) == ("1d6", "random")
        rope: ShownRow = shown.rows[0]
        assert (rope.label, rope.chance, rope.range, rope.description) == ("rope", Fraction(2, 3), "1-4", "frayed")
        assert rope.event is None and rope.subtables == [] and rope.fields == {"Cost": 2}

    def test_odds_are_exact(self) -> None:
        roller = Roller(LIBRARY)
        odds: Odds = roller.odds(target="2d2", strict=True)
        assert (odds.exact, odds.margin, odds.samples, odds.warnings) == (True, None, None, [])
        assert (odds.rest, odds.mean, f"{odds.spread:.6f}") == (Fraction(0), Fraction(3), "0.707107")
        three: Possibility = odds.outcomes[1]
        assert (three.text, three.chance, three.probability) == ("3", Fraction(1, 2), 0.5)
        assert (three.total, three.at_least) == (3, 0.75)
        assert roller.odds(text="{table:gem}!").outcomes[0].text == "opal!"

        row_odds: RowOdds = roller.row_odds(text="{table:gem} {table:gem}", strict=True)
        assert (row_odds.exact, row_odds.margin, row_odds.samples, row_odds.warnings) == (True, None, None, [])
        row: RowChance = row_odds.rows[0]
        assert (row.key, row.table, row.label, row.row, row.seen, row.expected) == ("gem", "default", "opal", 1, 1, 2)
        assert roller.row_odds(target="gem").rows[0].expected == 1

    def test_mistakes_have_a_code_and_a_place(self) -> None:
        bad = Library({"bad.json": '{"table":\n["{table:yeti}"]}'})
        assert bad.missing_keys() == ["yeti"]
        found: Diagnostic = bad.check()[0]
        assert (found.code, found.severity, found.file) == ("unknown-table", "error", "bad.json")
        assert (found.line, found.column, found.end_line, found.end_column) == (2, 3, 2, 15)
        assert str(found).startswith(f"bad.json:2: {found.message}") and (found.help or "") in str(found)

        broken = {"broken.json": '{"table":\n["a", }'}
        with self.assertRaises(TablecastError) as raised:
            Library(broken)
        error = raised.exception
        assert (error.code, error.file, error.line, error.column) == ("syntax", "broken.json", 2, 7)
        assert error.diagnostic == Library(broken, lenient=True).diagnostics[0]
        assert str(error).startswith("broken.json:2: ")
        assert TablecastError(diagnostic=found).code == "unknown-table"

    def test_a_world_holds_objects_and_a_handler_changes_it(self) -> None:
        world = World(data={"objects": {"hall": {}, "north": {"parent": "hall", "to": "yard"}}})
        world.add("rat", parent="hall", types=["rodent"])
        world.inherit(kind="rodent", parents=["beast"])
        assert world.copy(original="rat", copy="mouse") is True
        world.remove(name="rat")
        assert "rat" not in world and sorted(world.contents(name="hall")) == ["mouse", "north"]
        assert pickle.loads(pickle.dumps(world)).to_dict()["types"] == {"rodent": ["beast"]}
        assert "cave" in World('{"objects": {"cave": {}}}')

        def on_event(event: Event) -> None:
            check_draws(event)
            world.set(name="hall", attribute="last", value=event.name)
            event.say(text="Oh! ")

        roller = Roller(LIBRARY, world=world, on_event=on_event)
        assert roller.world is world and roller.on_event is on_event
        assert f"{roller.roll('loot@5')} {roller.say('{hall.last}')}" == "Oh! opal shine"
        assert roller.pick_child("hall") == roller.pick_child(parent="hall", type="beast") == "mouse"
        assert roller.pick_exit(room="hall") == roller.pick_unlocked_exit(room="hall") == "north"
        last: Value | None = world.get(name="hall", attribute="last")
        world.set("hall", "last", None)
        assert (last, world.get("hall", "last")) == ("shine", None)

        roller.world = World()
        roller.on_event = None
        assert (roller.pick_child("hall"), roller.roll("loot@5").text) == (None, "opal")

    def test_tables_convert_to_other_formats(self) -> None:
        files = {"sky.md": "## Sky\n\n| d6 | Sky |\n|---|---|\n| 1-4 | rain |\n| 5-6 | sun |\n"}
        names: dict[Literal["json", "markdown", "csv", "foundry"], str] = {
            "json": "sky.json",
            "markdown": "sky.md",
            "csv": "sky.csv",
            "foundry": "sky.json",
        }
        for to, name in names.items():
            converted: Converted = convert(files=files, to=to, paths=[], limits={"file_size": 1000})
            assert all(warning.code == "not-converted" for warning in converted.warnings)
            assert str(converted) == converted.text
            assert Library({name: converted.text}).show("sky").rows[0].chance == Fraction(2, 3)


if __name__ == "__main__":
    unittest.main()
