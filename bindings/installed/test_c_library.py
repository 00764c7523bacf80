"""The C library, and the C# and Lua bindings that stand on it."""

import functools
import json
import re

import commands
import pytest
from programs import BINDINGS, BUILDERS, VALGRIND

CASES = sorted(BINDINGS.parent.glob("tests/cases/*.json"))


def plan(path, restores, folder):
    """Returns a case's commands, and for each line that they print, what is expected of it."""
    case = json.loads(path.read_text(encoding="utf-8"))
    sent = [
        commands.load(case.get("files", {}), folder / "start"),
        *commands.start(case["seed"], case.get("world", {})),
    ]
    expected = []
    for number, step in enumerate(case["steps"]):
        if "files" in step:
            sent.append(commands.load(step["files"], folder / str(number)))
        else:
            items = [{"text": item} if isinstance(item, str) else item for item in step.get("expect", [])]
            outcome = {"error": {"code": step["error"]} if "error" in step else None}
            for item in [{"warnings": []} | item for item in items] or [{}]:
                sent.append(commands.action(step))
                expected.append(item | outcome)
        sent += [["restore"]] if restores else []
    return [*sent, ["save"]], [*expected, {"error": None}]


def part(actual, expected):
    """Returns the part of `actual` that `expected` has properties for."""
    if isinstance(expected, dict):
        return {name: part(actual.get(name) if isinstance(actual, dict) else None, it) for name, it in expected.items()}
    is_alike = isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected)
    return list(map(part, actual, expected)) if is_alike else actual


def without_empty(data):
    """C# gives an empty list where the JSON has none, and Lua cannot tell an empty list from an empty object."""
    if isinstance(data, dict):
        return {name: without_empty(it) for name, it in data.items() if it not in (None, [], {})}
    return list(map(without_empty, data)) if isinstance(data, list) else data


@pytest.fixture(scope="module")
def results(programs, tmp_path_factory):
    """Runs all the cases in one process for each language. Gives, for a case, what was expected and what was printed."""
    plans = {
        (path, restores): plan(path, restores, tmp_path_factory.mktemp(path.stem))
        for path in CASES
        for restores in (False, True)
    }

    @functools.cache
    def results(language):
        folder, built = programs(language)
        program = VALGRIND + built.commands if language == "c" else built.commands
        printed = iter(commands.send(folder, program, [command for sent, _ in plans.values() for command in sent]))
        return {key: (expected, [next(printed) for _ in expected]) for key, (_, expected) in plans.items()}

    return results


@pytest.mark.parametrize("restores", [False, True], ids=["straight", "restored"])
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
@pytest.mark.parametrize("language", BUILDERS)
def test_case(results, language, path, restores):
    expected, printed = results(language)[path, restores]
    assert part(printed, expected) == expected
    assert without_empty(printed) == without_empty(results("c")[path, restores][1])


@pytest.mark.parametrize("language", BUILDERS)
def test_callbacks_and_bad_input(programs, language):
    folder, built = programs(language)
    assert re.search(r"\b0 failures\n$", folder(*(VALGRIND if language == "c" else []), *built.checks))


def test_csharp_in_mono(programs):
    """Unity runs on Mono."""
    folder, _ = programs("csharp")
    assert folder("mono", "tests.exe", "checks") == "0 failures\n"


def test_lua_declares_what_the_header_does():
    def declarations(source):
        source = re.sub(r"/\*.*?\*/|//[^\n]*|#[^\n]*|extern \"C\" \{", "", source, flags=re.DOTALL)
        return {re.sub(r"\s", "", declaration) for declaration in source.split(";")} - {""}

    lua = re.search(r"ffi\.cdef\(\[\[(.*?)\]\]", (BINDINGS / "lua/tablecast.lua").read_text(), re.DOTALL)[1]
    assert declarations(lua) - declarations((BINDINGS / "c/include/tablecast.h").read_text()) == set()
