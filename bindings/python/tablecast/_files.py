"""Passing files to the engine."""

import contextlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from . import _engine
from ._data import Converted
from ._errors import call_engine
from ._json import build, dumps
from ._options import checks_options

Files: TypeAlias = Mapping[str, object] | Sequence[Mapping[str, object]]
AnyPath: TypeAlias = str | os.PathLike[str]


@checks_options()
def convert(
    files: Files,
    to: Literal["json", "markdown", "csv", "foundry"],
    *,
    paths: Iterable[AnyPath] = (),
    limits: Mapping[str, int] | None = None,
) -> Converted:
    """Writes tables as one file of another format, with the same odds. Other arguments are as for `Library`."""
    return build(Converted, json.loads(call_engine(read(files, paths, limits, required=True).convert, to)))


def read(files: Files, paths: Iterable[AnyPath], limits: Mapping[str, int] | None, required: bool) -> _engine.Files:
    """Reads contents and paths. If the files are `required`, one that cannot load is an error."""
    into = call_engine(_engine.Files, dumps(limits or {}))
    for name, content in _named_contents(files).items():
        if isinstance(content, str):
            call_engine(into.add, name, content.encode(), required)
        elif isinstance(content, bytes | bytearray | memoryview):
            call_engine(into.add, name, bytes(content), required)
        else:
            call_engine(into.add, name.removesuffix(".json") + ".json", dumps(content).encode(), required)
    reader = _PathReader(into)
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        call_engine(reader.add, Path(path), required)
    return into


def _named_contents(files: Files) -> Mapping[str, object]:
    if isinstance(files, list | tuple):
        return {"tables": files} if files else {}
    if isinstance(files, Mapping) and not isinstance(files.get("key"), str):
        return files
    raise TypeError('give files by name, as in {"swamp.json": content}, or a list of tables; Library.load takes paths')


class _PathReader:
    """Reads files and folders, each once, in the same order as the command-line program."""

    def __init__(self, into: _engine.Files) -> None:
        self._into = into
        self._seen: set[str] = set()
        # The files in folders that were taken to hold no table. One that is then named by itself is read again.
        self._passed_over: set[str] = set()

    def add(self, path: Path, required: bool) -> None:
        real_path = os.path.realpath(path)
        if real_path in self._passed_over:
            self._passed_over.remove(real_path)
        elif not self._is_new(path):
            return
        if path.is_dir():
            for parent in Path(real_path).parents:
                self._add_ignore_files(parent)
            self._add_folder(path, Path(real_path))
        elif self._can_read(path, required):
            self._into.add(_display_name(path), path.read_bytes(), required)

    def _is_new(self, path: Path) -> bool:
        count = len(self._seen)
        self._seen.add(os.path.realpath(path))
        return len(self._seen) > count

    def _can_read(self, path: Path, required: bool) -> bool:
        if not self._into.accept_size(_display_name(path), path.stat().st_size, required):
            return False
        if not path.is_file():
            self._into.add_unreadable(_display_name(path), "it is not a regular file", required)
        return path.is_file()

    def _add_ignore_files(self, folder: Path) -> None:
        for path in (folder / ".tablecastignore", folder / ".ignore"):
            # As in the program, an ignore file that cannot be read leaves nothing out.
            with contextlib.suppress(OSError):
                if path.is_file():
                    self._into.add_ignore_file(_display_name(path.as_posix()), path.read_bytes())

    def _add_folder(self, path: Path, absolute: Path) -> None:
        """Reads a folder. Ignore files are matched against `absolute`, and messages name `path`."""
        self._add_ignore_files(absolute)
        for name in sorted(os.listdir(path)):
            # Skip hidden files, Microsoft Office lock files and node_modules.
            if not name.startswith((".", "~$")) and name != "node_modules":
                self._add_folder_entry(path / name, absolute / name)

    def _add_folder_entry(self, path: Path, absolute: Path) -> None:
        name, is_folder = _display_name(path), os.path.isdir(path)
        if not is_folder and not _engine.is_table_file(name):
            return
        if self._into.is_ignored(_display_name(absolute.as_posix()), is_folder) or not self._is_new(path):
            return
        try:
            if is_folder:
                self._add_folder(path, absolute)
            elif self._can_read(path, required=False) and not self._into.add_from_folder(name, path.read_bytes()):
                self._passed_over.add(os.path.realpath(path))
        except OSError as error:
            self._into.add_unreadable(name, error.strerror or str(error), False)


def _display_name(path: AnyPath) -> str:
    """Returns the path as text, replacing any bytes that are not valid UTF-8."""
    return os.fsencode(path).decode(errors="replace")
