"""A result is built only as far as it is read, and nobody must be able to tell."""

import copy
import dataclasses
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from tablecast import Library, Outcome, RolledRow, Roller

TABLES = {
    "pit": [{"label": "{roll:2d1} rats", "event": "squeak"}],
    "bell": {"mode": "cyclic", "table": [{"label": "{table:lost}", "event": "ring"}, "still"]},
}
PIT = Outcome(
    text="2 rats",
    results=[RolledRow(key="pit", table="default", result="2 rats", desc="", row=1, event="squeak")],
    events=["squeak"],
    warnings=[],
)


@pytest.mark.parametrize(
    "use",
    [
        lambda it: it,
        repr,
        dir,
        dataclasses.asdict,
        dataclasses.astuple,
        lambda it: dataclasses.replace(it, text="none"),
        lambda it: list(vars(it).items()),
        lambda it: vars(copy.copy(it)),
        lambda it: vars(copy.deepcopy(it)),
        lambda it: hasattr(it, "rows"),
        *(lambda it, n=n: vars(pickle.loads(pickle.dumps(it, n))) for n in range(pickle.HIGHEST_PROTOCOL + 1)),
    ],
)
def test_an_unread_result_is_like_one_made_by_hand(use):
    result = Roller(Library(TABLES)).roll("pit")
    assert type(result) is Outcome
    assert use(result) == use(PIT)


def test_an_unread_result_is_frozen():
    result = Roller(Library(TABLES)).roll("pit")
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.events = []
    with pytest.raises(AttributeError, match="'Outcome' object has no attribute 'rows'"):
        _ = result.rows
    assert result == PIT


def test_a_copy_shares_its_lists():
    result = Roller(Library(TABLES)).roll("pit")
    assert copy.copy(result).events is result.events


def test_a_total_of_zero_is_a_total():
    result = Roller(Library()).roll("d1-1")
    assert (result.total, vars(result)["total"], result.results) == (0, 0, [])


def test_a_result_read_late_has_its_own_parts_and_keeps_no_roller():
    roller, twin = (Roller(Library(TABLES), seed=1, explain=True) for _ in range(2))
    targets = ["bell", "pit", "bell", "3d6"]
    expected = [dataclasses.asdict(twin.roll(target)) for target in targets]
    results = [roller.roll(target) for target in targets]
    roller.library = Library({"bell": ["gone"]})
    assert roller.roll("bell").text == "gone"
    reference = weakref.ref(roller)
    del roller
    assert reference() is None
    assert [dataclasses.asdict(result) for result in results] == expected
    assert (results[0].events, results[0].warnings[0].file, results[2].warnings) == (["ring"], "bell.json", [])


def test_threads_that_read_a_result_at_once_get_the_same_lists():
    roller = Roller(Library(TABLES))
    results, start = [roller.roll("pit") for _ in range(500)], Barrier(4)

    def read(_):
        start.wait()
        return [result.results for result in results]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            seen = list(pool.map(read, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert all(rows is result.results for lists in seen for rows, result in zip(lists, results, strict=True))
    assert results == [PIT] * 500


def test_more_texts_than_a_roller_remembers_each_give_their_own_result():
    roller = Roller(Library(TABLES))
    texts = [f"{{roll:{number}}}" for number in range(600)]
    assert [roller.say(text).text for text in texts for _ in range(2)] == [str(n // 2) for n in range(1200)]
    assert [roller.say("pit").text, roller.roll("pit").text, roller.say("pit").text] == ["pit", "2 rats", "pit"]
