"""State that one front end saved can be continued in each of the others."""

import itertools
import json
import os

import commands
import pytest
from programs import BUILDERS

TABLES = [
    {"key": "cards", "mode": "deck", "table": list("abcdefghij")},
    {"key": "owl", "fields": {"age": "{int:1:999}"}},
]
TEXT = "{table:cards} {cyclic:x|y|z} {keep:inn:{name:dutch}} {owl1.age} {roll:1d1000000} {float}"

# Each begins a game if there is no state, says the text twice, and saves.
SCRIPTS = {
    "js": """
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Library, Roller } from "tablecast";
const [tables, state, text] = process.argv.slice(1);
const library = Library.load(tables);
const isNew = !existsSync(state);
const roller = isNew ? new Roller(library, { seed: 42 }) : Roller.restore(library, readFileSync(state, "utf8"));
if (isNew) roller.make("owl");
console.log(`${roller.say(text)}\\n${roller.say(text)}`);
writeFileSync(state, roller.save());
""",
    "python": """
import pathlib, sys
from tablecast import Library, Roller
library, state, text = Library.load(sys.argv[1]), pathlib.Path(sys.argv[2]), sys.argv[3]
roller = Roller.restore(library, state.read_text()) if state.exists() else Roller(library, seed=42)
if not state.exists():
    roller.make("owl")
print(roller.say(text), roller.say(text), sep="\\n")
state.write_text(roller.save())
""",
}


# Each front end begins a game that each of the others continues.
@pytest.mark.parametrize("order", list(itertools.permutations(["program", *SCRIPTS, *BUILDERS], 2)), ids=" ".join)
def test_a_saved_game_continues_in_another_front_end(run, script, programs, tmp_path, order):
    tables = tmp_path / "tables.json"
    tables.write_text(json.dumps(TABLES))

    def play_by_commands(language, state):
        folder, built = programs(language)
        begin = ["restore", state.read_text().replace("\n", " ")] if state.exists() else commands.call("make", "owl")
        say = commands.call("say", TEXT)
        sent = [["load", str(tables)], *commands.start("42", {}), begin, say, say, ["save"]]
        *_, first, second, saved = commands.send(folder, built.commands, sent)
        state.write_text(json.dumps(saved))
        return f"{first['text']}\n{second['text']}\n"

    def play(front_end, state):
        if front_end in BUILDERS:
            return play_by_commands(front_end, state)
        if front_end in SCRIPTS:
            return script(front_end, SCRIPTS[front_end], tables, state, TEXT)
        program, options = os.environ["TABLECAST"], ["-f", tables, "--state", state, "--strict"]
        if not state.exists():
            run(program, "make", "owl", "--seed", "42", *options)
        return run(program, "say", TEXT, "-n", "2", *options)

    expected = [play("program", tmp_path / "alone.json") for _ in order]
    assert [play(front_end, tmp_path / "shared.json") for front_end in order] == expected
