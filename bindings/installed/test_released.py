"""The programs written against earlier releases still run and type-check with the installed packages."""

import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NODE_MODULES = ROOT / "bindings/js/node_modules"


@pytest.fixture(params=sorted(ROOT.glob("tests/released/*/program.rs")), ids=lambda program: program.parent.name)
def release(request, run):
    """Copies one release's programs beside the installed packages, and gives the name of their folder."""
    folder = request.param.parent
    run("cp", "-R", folder, ".")
    run("npm", "pkg", "set", "type=module")
    return folder.name


def test_the_javascript_program(run, release):
    program = f"{release}/program.js"
    run("node", "--test", program)
    options = ["--noEmit", "--checkJs", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"]
    run(NODE_MODULES / ".bin/tsc", *options, "--typeRoots", NODE_MODULES / "@types", program)


def test_the_python_program(run, release):
    program = f"{release}/program.py"
    run("venv/bin/python", "-I", program)
    run(sys.executable, "-m", "mypy", "--python-executable", "venv/bin/python", program)
