"""A RecursionError must change nothing, wherever in a call it is raised."""

import subprocess
import sys

import pytest
from tablecast import Library, Roller

TABLES = {
    "cards": {"mode": "deck", "table": ["sun", 'a "moon" [full], \\ é', "star"]},
    "owl": {"fields": {"card": "{table:cards}"}},
}


def nested(depth):
    return "{cap:" * depth + "{table:cards}" + "}" * depth


def with_least_stack(call):
    """Calls `call` with more and more frames left, starting from none, and returns its first result."""
    try:
        return with_least_stack(call)
    except RecursionError:
        return call()


@pytest.mark.parametrize(
    "call",
    [
        lambda it: it.say("{table:cards} {{draw}} {nobody.name}"),
        lambda it: it.say(nested(60), explain=True),
        lambda it: it.make("owl", explain=True),
        lambda it: it.next_row("cards"),
        lambda it: it.pick([1, 2, 3]),
    ],
)
def test_only_the_call_that_has_enough_frames_changes_the_state(call):
    library = Library(TABLES, tokens={"draw": lambda token: token.int(1, 1000)})
    roller, twin = Roller(library, 1), Roller(library, 1)
    for _ in range(3):
        assert with_least_stack(lambda: call(roller)) == call(twin)
        assert roller.save() == twin.save()


def test_the_first_call_of_a_program_is_no_different():
    source = """
from tablecast import Library, Roller

def descend():
    try:
        return descend()
    except RecursionError:
        return roller.make("character", explain=True)

roller = Roller(Library())
print(descend().name)
"""
    assert subprocess.check_output([sys.executable, "-c", source], text=True).strip() == "character1"


def test_steps_can_nest_deeper_than_python_recurses():
    roller = Roller(Library(TABLES, limits={"depth": 500}))
    steps, depth = roller.say(nested(495), explain=True).steps, 0
    while steps:
        steps, depth = steps[0].steps, depth + 1
    assert depth > 495


def test_a_token_that_recurses_for_ever_changes_nothing():
    def for_ever(call):
        return f"{call.float()}{for_ever(call)}"

    roller = Roller(Library(TABLES, tokens={"again": for_ever}))
    before = roller.save()
    for _ in range(20):
        with pytest.raises(RecursionError):
            roller.say("{table:cards} {{again}}")
        assert roller.save() == before
