"""Both packages as a user has them: installed from target/dist into an empty folder."""

import subprocess
import sys
from pathlib import Path

import pytest

DIST = Path(__file__).parents[2] / "target/dist"


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs a command in that folder, and returns what it printed."""
    folder = tmp_path_factory.mktemp("installed")

    def run(*command):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("npm", "install", "--prefix", ".", "--offline", "--no-audit", next(DIST.glob("tablecast-*.tgz")))
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/python", "-m", "pip", "install", "--no-index", next(DIST.glob("tablecast-*.whl")))
    return run


@pytest.fixture(scope="session")
def script(run):
    """Runs `js` or `python` source with arguments."""
    commands = {"js": ["node", "--input-type=module", "--eval"], "python": ["venv/bin/python", "-I", "-c"]}
    return lambda language, source, *arguments: run(*commands[language], source, *arguments)
