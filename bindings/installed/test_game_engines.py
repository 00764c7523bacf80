"""Each binding, installed into an empty folder, runs its example from docs/game-engines.md."""

import os
import re
import shutil
import zipfile

import pytest
from programs import BINDINGS, SHARED, STATIC, VALGRIND, WARNINGS

GUIDE = (BINDINGS.parent / "docs/game-engines.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}(?: [^\n]*)?\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)


(BARKS,), (PRINTED,) = blocks("markdown"), blocks("text")


def write(folder, files):
    for name, text in {"barks.md": BARKS, **files}.items():
        (folder.path / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("compiler", "linking"),
    [(["cc", "-std=c99"], SHARED), (["cc", "-std=c99"], STATIC), (["c++"], SHARED)],
    ids=["shared", "static", "c++"],
)
def test_c(install, compiler, linking):
    run = write(install("c"), {"game.c": blocks("c")[0]})
    run(*compiler, *WARNINGS, "game.c", "-o", "game", *linking)
    assert run(*VALGRIND, "./game") == PRINTED


def test_csharp(install):
    run = install("csharp")
    version = run("dotnet", "--version").split(".")[0]
    project = f"""<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net{version}.0</TargetFramework>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
  </PropertyGroup>
  {re.search("<Import .*?/>", GUIDE)[0]}
</Project>"""
    no_packages = "<configuration><packageSources><clear /></packageSources></configuration>"
    write(run, {"Game.csproj": project, "Game.cs": blocks("csharp")[0], "nuget.config": no_packages})
    run("dotnet", "build", "--disable-build-servers", "--output", "out")
    assert run("dotnet", "out/Game.dll") == PRINTED


def test_luajit(install):
    assert write(install("lua"), {"game.lua": blocks("lua")[0]})("luajit", "game.lua") == PRINTED


@pytest.mark.parametrize("is_packed", [False, True], ids=["folder", "packed"])
def test_love(install, is_packed):
    modules = ["window", "graphics", "audio", "sound", "joystick"]
    conf = f"function love.conf(t) {' '.join(f't.modules.{name} = false' for name in modules)} end"
    run = write(install("lua"), {"main.lua": blocks("lua")[0] + "love.event.quit()", "conf.lua": conf})
    if is_packed:
        with zipfile.ZipFile(run.path / "game.love", "w") as archive:
            for name in ("main.lua", "conf.lua", "tablecast.lua", "barks.md"):
                archive.write(run.path / name, name)
                (run.path / name).unlink()
    # It starts in another folder, so that nothing is found by chance.
    assert run("env", "--chdir=/", "love", run.path / "game.love" if is_packed else run.path) == PRINTED


@pytest.mark.parametrize("source", blocks("js"), ids=["runtime", "ink"])
def test_javascript(run, script, source):
    write(run, {"shop.ink": blocks("ink")[0]})
    shutil.copytree(BINDINGS / "js/node_modules/inkjs", run.path / "node_modules/inkjs", dirs_exist_ok=True)
    (run.path / "barks.json").unlink(missing_ok=True)
    run(os.environ["TABLECAST"], *blocks("console")[0].split()[2:])
    assert script("js", source) == PRINTED


def test_python(run, script):
    write(run, {})
    assert script("python", blocks("python")[0]) == PRINTED
