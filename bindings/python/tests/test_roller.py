import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from tablecast import Library, Roller, TablecastError, World

DECK = {"deck": {"mode": "deck", "table": [{"label": "ace", "suit": "cups"}, "two"]}}


def test_seeds():
    assert Roller(Library(), seed=42).float() == Roller(Library(), seed="42").float()
    one, other = Roller(Library()), Roller(Library())
    assert one.seed != other.seed
    assert one.float() == Roller(Library(), one.seed).float()


def test_a_result_prints_as_its_text_and_has_parts():
    roller = Roller(Library({"pit": [{"label": "{roll:2d1} rats", "event": "squeak"}]}), explain=True)
    result = roller.roll("pit")
    assert f"{result}|{result:>8}" == "2 rats|  2 rats"
    assert (result.results[0].row, result.events, result.steps[0].file) == (1, ["squeak"], "pit.json")
    assert pickle.loads(pickle.dumps(result)) == result
    assert roller.roll("pit", explain=False).steps == []
    assert roller.roll("3d1").total == 3
    with pytest.raises(TypeError, match="stict"):
        roller.roll("pit", stict=True)


def test_plain_draws():
    roller = Roller(Library(), seed=1)
    assert (roller.chance(100), roller.chance(0), roller.chance_in(3, 3), roller.dice("2d1")) == (True, False, True, 2)
    assert {roller.int(-1, 1) for _ in range(99)} == {-1, 0, 1}
    assert {roller.pick("a;b") for _ in range(99)} == {"a", "b"}
    assert (roller.pick([len]), roller.pick([]), roller.pick("")) == (len, None, None)
    with pytest.raises(TypeError):
        roller.int(1, 2.5)


def test_picks_follow_the_world():
    world = World({"objects": {"hall": {}, "door": {"parent": "hall", "to": "yard", "locked": True}}})
    roller = Roller(Library(), world=world)
    assert [roller.pick_child("hall"), roller.pick_unlocked_exit("hall")] == [None, None]
    assert roller.pick_exit("hall") == "door"
    world.add("axe", parent="hall", types=["blade"])
    world.inherit("blade", ["weapon"])
    world.set("door", "locked", None)
    assert [roller.pick_child("hall", "weapon"), roller.pick_unlocked_exit("hall")] == ["axe", "door"]
    assert world.copy("axe", "axe2")
    world.remove("axe")
    assert ("axe" in world, world.contents("hall"), world.get("axe2", "types")) == (False, ["axe2", "door"], ["blade"])
    assert pickle.loads(pickle.dumps(world)).to_dict() == world.to_dict()


def test_decks_and_records():
    roller = Roller(Library(DECK | {"owl": {"fields": {"wing_span": "{int:3:3}"}}}))
    rows = [roller.next_row("deck")]
    assert (roller.cards_left("deck"), roller.cards_left("color")) == ((1, 2), None)
    rows.append(roller.next_row("deck"))
    assert {row.row: row.fields for row in rows} == {1: {"suit": "cups"}, 2: {}}
    assert roller.make("owl") == roller.record("owl1")
    assert (roller.record("owl1").fields, roller.records()) == ({"wing_span": 3}, ["owl1"])
    assert roller.record("owl1").captions[0].caption == "Wing span"
    roller.reset_all()
    assert roller.record("owl1") is None


def test_odds():
    roller = Roller(Library({"coin": ["heads", "tails"]}))
    assert roller.odds("2d6").mean == 7
    assert [each.chance for each in roller.odds(text="{oneof:a|a|b}").outcomes] == [Fraction(2, 3), Fraction(1, 3)]
    assert [row.seen for row in roller.row_odds("coin").rows] == [0.5, 0.5]


def test_errors_can_be_pickled():
    with pytest.raises(TablecastError) as raised:
        Roller.restore(Library(), "{")
    assert pickle.loads(pickle.dumps(raised.value)).code == "bad-state"


def test_threads_share_a_library_and_take_turns_on_a_roller():
    library = Library(tokens={"d": lambda call: call.int(1, 10**9)})
    alone, shared = Roller(library, 1), Roller(library, 1)
    expected = [alone.say("{{d}}").text for _ in range(400)]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: Roller(library, 1).say("{{d}}").text, range(400))) == {expected[0]}
        assert sorted(pool.map(lambda _: shared.say("{{d}}").text, range(400))) == sorted(expected)


def test_the_deepest_nesting_fits_a_small_thread():
    source = """
import threading
from tablecast import Library, Roller, TablecastError

def nest():
    roller = Roller(Library({"pit": [{"label": "x", "c": "{distinct:pit#c*1}"}]}, limits={"depth": 500}), explain=True)
    for text in ["{table:pit#c}", "{cap:" * 999 + "}" * 999, "{roll:" + "(" * 999 + "1" + ")" * 999 + "}"]:
        try:
            roller.say(text, strict=True)
        except TablecastError as error:
            print(error.code)
    print(roller.say("{cap:" * 190 + "x" + "}" * 190))

threading.stack_size(1 << 20)
threading.Thread(target=nest).start()
"""
    assert subprocess.check_output([sys.executable, "-c", source], text=True).split() == ["limit"] * 3 + ["X"]
