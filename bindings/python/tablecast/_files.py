"""Passing files to the engine."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from . import _engine
from ._data import Converted
from ._errors import call_engine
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

    def add(self, path: Path, required: bool) -> None:
        real_path = os.path.realpath(path)
        if real_path in self._seen:
            return
        self._seen.add(real_path)
        if path.is_dir():
            for name in sorted(os.listdir(path)):
                self._add_folder_entry(path / name)
        elif not self._into.accept_size(_display_name(path), path.stat().st_size, required):
            return
        elif path.is_file():
            self._into.add(_display_name(path), path.read_bytes(), required)
        else:
            self._into.add_unreadable(_display_name(path), "it is not a regular file", required)

    def _add_folder_entry(self, path: Path) -> None:
        # Skip hidden files, Microsoft Office lock files and node_modules.
        if path.name.startswith((".", "~$")) or path.name == "node_modules":
            return
        try:
            if os.path.isdir(path) or _engine.is_table_file(_display_name(path)):
                self.add(path, required=False)
        except OSError as error:
            self._into.add_unreadable(_display_name(path), error.strerror or str(error), False)


def _display_name(path: Path) -> str:
    """Returns the path as text, replacing any bytes that are not valid UTF-8."""
    return os.fsencode(path).decode(errors="replace")
