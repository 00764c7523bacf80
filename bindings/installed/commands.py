"""Talks to the programs through which C, C# and Lua run the plain-file cases: `commands` in each binding's tests.

Each reads one command a line, with tabs between the fields:

    load PATH...                    loads these files in place of the others
    start SEED OBJECTS              makes a roller, with a live world of these objects
    answer KIND OBJECT NAME JSON    the same world, one answer at a time, for C
    restore [SAVED]                 goes on in a new roller, from this state or else from the current one
    save                            prints the state
    METHOD ARGUMENTS OPTIONS        calls a roller's method, and prints its result or its error as JSON
"""

import json
from pathlib import Path


def compact(data):
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def call(method, *arguments, **options):
    return [method, compact(arguments), compact(options)]


def load(files, folder):
    """Writes the files into a new folder, and returns the command that loads them."""
    folder.mkdir()
    paths = []
    for name, content in files.items():
        is_text = isinstance(content, str)
        path = folder / (name if is_text else name.removesuffix(".json") + ".json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if is_text else json.dumps(content), encoding="utf-8")
        paths.append(str(path))
    return ["load", *paths]


def start(seed, world):
    """Returns the commands that make a roller. A live world has no inheritance, so each object lists all its types."""

    def with_inherited(kinds):
        return [each for kind in kinds for each in [kind, *with_inherited(world.get("types", {}).get(kind, []))]]

    objects = {
        name: own | {"types": with_inherited(own["types"])} if "types" in own else own
        for name, own in world.get("objects", {}).items()
    }
    answers = []
    for name, own in objects.items():
        contents = sorted(other for other in objects if objects[other].get("parent") == name)
        answers += [("has", name, "-", True), ("contents", name, "-", contents)]
        answers += [("attribute", name, attribute, value) for attribute, value in own.items()]
        answers += [("is_a", name, kind, True) for kind in own.get("types", [])]
    return [["start", seed, compact(objects)], *(["answer", *key, compact(value)] for *key, value in answers)]


def action(step):
    """Returns the command for a step of a case, as tests/cases/README.md describes it."""
    options = {name.replace("-", "_"): True for name in step.get("options", [])}
    options |= {name: step[name] for name in ("this", "vars") if name in step}
    if "set" in step:
        path, _, value = step["set"].partition("=")
        return call("set_field" if "." in path else "store", *path.split(".", 1), value, **options)
    if "make" in step:
        return call("make", step["make"], step.get("as"), **options)
    (method,) = step.keys() & {"roll", "say", "name", "show", "reset", "reroll", "lock", "unlock"}
    arguments = step[method].split(".", 1) if method in ("reroll", "lock", "unlock") else [step[method]]
    return call("record" if method == "show" else method, *arguments, **options)


def send(run, program, commands):
    """Returns the JSON that the program prints for the commands, with files named as the cases name them."""
    printed = run(*program, input="".join("\t".join(command) + "\n" for command in commands))
    for folder in {Path(path).parent for command, *paths in commands if command == "load" for path in paths}:
        printed = printed.replace(f"{folder}/", "")
    return [json.loads(line) for line in printed.split("\n") if line]
