"""Handing files to the engine."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from . import _engine
from ._data import Converted
from ._errors import attempt
from ._json import build, dumps

Files: TypeAlias = Mapping[str, object] | Sequence[Mapping[str, object]]
AnyPath: TypeAlias = str | os.PathLike[str]


def convert(
    files: Files,
    to: Literal["json", "markdown", "csv", "foundry"],
    *,
    paths: Iterable[AnyPath] = (),
    limits: Mapping[str, int] | None = None,
) -> Converted:
    """Writes tables as one file of another format, with the same odds. The rest is as for `Library`."""
    return build(Converted, json.loads(attempt(read(files, paths, limits, required=True).convert, to)))


def read(files: Files, paths: Iterable[AnyPath], limits: Mapping[str, int] | None, required: bool) -> _engine.Files:
    """If the files are `required`, one that cannot load is an error."""
    into = attempt(_engine.Files, dumps(limits or {}))
    for name, content in _named(files).items():
        if isinstance(content, str):
            attempt(into.add, name, content.encode(), required)
        elif isinstance(content, bytes | bytearray | memoryview):
            attempt(into.add, name, bytes(content), required)
        else:
            attempt(into.add, name.removesuffix(".json") + ".json", dumps(content).encode(), required)
    disk = _Disk(into)
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        attempt(disk.add, Path(path), required)
    return into


def _named(files: Files) -> Mapping[str, object]:
    if isinstance(files, list | tuple):
        return {"tables": files} if files else {}
    if isinstance(files, Mapping) and not isinstance(files.get("key"), str):
        return files
    raise TypeError('give files by name, as in {"swamp.json": content}, or a list of tables; Library.load takes paths')


class _Disk:
    """Reads files and folders, each once, in the order that the program does."""

    def __init__(self, into: _engine.Files) -> None:
        self._into = into
        self._seen: set[str] = set()

    def add(self, path: Path, required: bool) -> None:
        identity = os.path.realpath(path)
        if identity in self._seen:
            return
        self._seen.add(identity)
        if path.is_dir():
            for name in sorted(os.listdir(path)):
                self._add_found(path / name)
        elif not self._into.accept_size(_name(path), path.stat().st_size, required):
            return
        elif path.is_file():
            self._into.add(_name(path), path.read_bytes(), required)
        else:
            self._into.add_unreadable(_name(path), "it is not a regular file", required)

    def _add_found(self, path: Path) -> None:
        # Hidden files, Office's lock files and other programs' packages.
        if path.name.startswith((".", "~$")) or path.name == "node_modules":
            return
        try:
            if os.path.isdir(path) or _engine.is_table_file(_name(path)):
                self.add(path, required=False)
        except OSError as fault:
            self._into.add_unreadable(_name(path), fault.strerror or str(fault), False)


def _name(path: Path) -> str:
    """A file's name need not be valid Unicode."""
    return os.fsencode(path).decode(errors="replace")
