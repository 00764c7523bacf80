import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = {"js": "javascript.md", "python": "python.md"}


def examples(language):
    """Each block of source, and the block of output after it, if there is one."""
    guide = (DOCS / GUIDES[language]).read_text()
    return re.findall(rf"```{language}\n(.*?)```\n\n(?:```text\n(.*?)```)?", guide, re.DOTALL)


@pytest.mark.parametrize("language", GUIDES)
def test_examples_print_what_the_guide_says(script, language):
    shown = [(source, output) for source, output in examples(language) if output]
    assert shown
    for source, output in shown:
        assert script(language, source) == output


def test_the_seeded_examples_agree(script):
    js, python = ([script(each, source) for source, output in examples(each) if not output] for each in GUIDES)
    assert js == python
    assert js[0].startswith("You meet ")


def test_both_packages_have_the_schema(script):
    js = """import { readFileSync } from "node:fs";
process.stdout.write(readFileSync(new URL(import.meta.resolve("tablecast/tables.schema.json"))));"""
    python = """from importlib.resources import files
print((files("tablecast") / "tables.schema.json").read_text(encoding="utf-8"), end="")"""
    assert script("js", js) == script("python", python) == (DOCS.parent / "schema/tables.schema.json").read_text()
