"""Builds the test programs of the C, C# and Lua bindings, in a folder that has the binding's package."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

BINDINGS = Path(__file__).parents[1]

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wno-unused-parameter", "-Werror", "-Itablecast-c/include"]
SHARED = ["-Ltablecast-c/lib", "-ltablecast_c", "-Wl,-rpath,tablecast-c/lib"]
STATIC = ["tablecast-c/lib/libtablecast_c.a", "-lm", "-lpthread", "-ldl"]

# The built-in tables are compiled once and kept, which valgrind counts as possibly lost.
LOST = ["--errors-for-leak-kinds=definite,indirect", "--show-leak-kinds=definite,indirect"]
VALGRIND = ["valgrind", "--quiet", "--error-exitcode=9", "--leak-check=full", *LOST]


class Programs(NamedTuple):
    commands: list
    checks: list


def build_c(run):
    for name in ("commands", "checks"):
        run("cc", "-std=c99", "-g", *WARNINGS, BINDINGS / f"c/tests/{name}.c", "-o", name, "-pthread", *SHARED)
    return Programs(["./commands"], ["./checks"])


def build_csharp(run):
    """Compiles as C# 9, as Unity does, against .NET Standard 2.0, which the SDK has and which is a part of 2.1."""
    sdk = Path(os.environ["DOTNET_ROOT"]) / "sdk" / run("dotnet", "--version").strip()
    csc = ["dotnet", sdk / "Roslyn/bincore/csc.dll", "-nologo", "-langversion:9", "-warn:9999", "-warnaserror"]
    sources = [*run.path.glob("tablecast-csharp/Runtime/*.cs"), *BINDINGS.glob("csharp/tests/*.cs")]
    run(*csc, f"-reference:{sdk}/ref/netstandard.dll", "-out:tests.exe", *sources)
    shutil.copy(sdk / "Roslyn/bincore/csc.runtimeconfig.json", run.path / "tests.runtimeconfig.json")
    shutil.copy(next(run.path.glob("tablecast-csharp/Plugins/*/*/*")), run.path)
    return Programs(["dotnet", "tests.exe"], ["dotnet", "tests.exe", "checks"])


def build_lua(run):
    return Programs(["luajit", BINDINGS / "lua/tests/commands.lua"], ["luajit", BINDINGS / "lua/tests/checks.lua"])


BUILDERS = {"c": build_c, "csharp": build_csharp, "lua": build_lua}
