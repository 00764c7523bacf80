"""The packages as a user has them: installed from target/dist into an empty folder."""

import functools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from programs import BUILDERS

DIST = Path(__file__).parents[2] / "target/dist"


class Folder:
    def __init__(self, path):
        self.path = path

    def __call__(self, *command, input=None):
        """Runs a command here, and returns what it printed."""
        done = subprocess.run(
            command, cwd=self.path, input=input, capture_output=True, encoding="utf-8", timeout=900, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Copies the C, C# or Lua package into a new folder. Lua's files go straight into it, as into a game's."""

    def install(language):
        folder, package = tmp_path_factory.mktemp(language), f"tablecast-{language}"
        shutil.copytree(DIST / package, folder if language == "lua" else folder / package, dirs_exist_ok=True)
        return Folder(folder)

    return install


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """A folder that has the npm package and the wheel."""
    run = Folder(tmp_path_factory.mktemp("installed"))
    run("npm", "install", "--prefix", ".", "--offline", "--no-audit", next(DIST.glob("tablecast-*.tgz")))
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/python", "-m", "pip", "install", "--no-index", next(DIST.glob("tablecast-*.whl")))
    return run


@pytest.fixture(scope="session")
def script(run):
    """Runs `js` or `python` source with arguments."""
    commands = {"js": ["node", "--input-type=module", "--eval"], "python": ["venv/bin/python", "-I", "-c"]}
    return lambda language, source, *arguments: run(*commands[language], source, *arguments)


@pytest.fixture(scope="session")
def programs(install):
    """For C, C# and Lua: a folder, and the command lines of the binding's test programs, built there on first use."""

    @functools.cache
    def programs(language):
        folder = install(language)
        return folder, BUILDERS[language](folder)

    return programs
