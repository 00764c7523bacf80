"""The plain-file cases, as tests/cases/README.md describes them."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
from tablecast import Library, Roller, TablecastError, World

CASES = sorted((Path(__file__).parents[3] / "tests/cases").glob("*.json"))


def act(roller, step):
    options = {name.replace("-", "_"): True for name in step.get("options", [])}
    options |= {"this": step.get("this"), "vars": step.get("vars")}
    if "name" in step:
        kind, gender, style, *_ = f"{step['name']}::".split(":")
        return roller.name(kind, gender, first="first" in style, invent="invent" in style, **options)
    if "reroll" in step:
        return roller.reroll(*step["reroll"].split(".", 1), **options)
    if "make" in step:
        return roller.make(step["make"], name=step.get("as"), **options)
    if "show" in step:
        return roller.record(step["show"])
    if "set" in step:
        path, _, value = step["set"].partition("=")
        name, _, field = path.partition(".")
        return roller.set_field(name, field, value, **options) if field else roller.store(name, value)
    (action,) = step.keys() & {"roll", "say", "lock", "unlock"}
    if action in ("lock", "unlock"):
        return getattr(roller, action)(*step[action].split(".", 1))
    return getattr(roller, action)(step[action], **options)


def part(actual, expected):
    """Returns the part of `actual` that `expected` has properties for."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {name: part(actual.get(name), value) for name, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return list(map(part, actual, expected))
    return actual


def run_step(roller, step):
    if "files" in step:
        roller.library = Library(step["files"], lenient=True)
    elif "reset" in step:
        roller.reset(step["reset"])
    elif "error" in step:
        with pytest.raises(TablecastError) as raised:
            act(roller, step)
        assert raised.value.code == step["error"], step
    elif "expect" not in step:
        act(roller, step)
    else:
        for item in step["expect"]:
            expected = {"warnings": []} | ({"text": item} if isinstance(item, str) else item)
            assert part(asdict(act(roller, step)), expected) == expected, step


@pytest.mark.parametrize("restores", [False, True], ids=["straight", "restored"])
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path, restores):
    case = json.loads(path.read_text(encoding="utf-8"))
    roller = Roller(Library(case.get("files", {}), lenient=True), case["seed"], world=World(case.get("world", {})))
    for step in case["steps"]:
        run_step(roller, step)
        if restores:
            roller = Roller.restore(roller.library, roller.save(), world=roller.world)


@pytest.mark.parametrize(
    "path", [path for path in CASES if "world" in json.loads(path.read_bytes())], ids=lambda it: it.stem
)
def test_case_in_a_live_world(path):
    case = json.loads(path.read_bytes())
    objects, types = case["world"]["objects"], case["world"].get("types", {})
    # A live world has no inheritance, so each object lists all its types.
    for own in objects.values():
        for kind in own.get("types", []):
            own["types"] += types.get(kind, [])
    roller = Roller(Library(case.get("files", {}), lenient=True), case["seed"], world=objects)
    for step in case["steps"]:
        run_step(roller, step)
