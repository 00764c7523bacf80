from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ._callbacks import Token
from ._data import Diagnostic, ShownTable, TableInfo
from ._errors import call_engine
from ._files import AnyPath, Files, read
from ._json import build, request
from ._options import checks_options


class Library:
    """An immutable set of tables that are ready to roll: yours and the built-in ones. Threads can share it.

    `files` maps file names to contents, or is a list of tables. A content is text or bytes in any format, or plain
    data, which is read as if it were JSON. A table without a key takes its file's name, less the extension.

    `paths` are files and folders to read as well. `tokens` are custom tokens, by the word in `{{word:arguments}}`.
    `limits` changes some of the limits.

    A file that cannot load raises an error. With `lenient`, or inside a folder, it is reported in `diagnostics`.
    """

    @checks_options()
    def __init__(
        self,
        files: Files = (),
        *,
        paths: Iterable[AnyPath] = (),
        tokens: Mapping[str, Token] | None = None,
        limits: Mapping[str, int] | None = None,
        lenient: bool = False,
    ) -> None:
        self._tokens = dict(tokens or {})
        for word, token in self._tokens.items():
            if not callable(token):
                raise TypeError(f"the token {word} must be a function")
        self._handle = read(files, paths, limits, required=not lenient).build(list(self._tokens))

    @classmethod
    @checks_options()
    def load(
        cls,
        *paths: AnyPath,
        tokens: Mapping[str, Token] | None = None,
        limits: Mapping[str, int] | None = None,
        lenient: bool = False,
    ) -> Library:
        """Reads files and folders."""
        return cls(paths=paths, tokens=tokens, limits=limits, lenient=lenient)

    def _call(self, name: str, argument: str | None = None) -> Any:
        return json.loads(call_engine(self._handle.call, request(name, argument)))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The problems found while loading. The tables that did load still work."""
        return [build(Diagnostic, found) for found in self._call("diagnostics")]

    @property
    def limits(self) -> dict[str, int]:
        """`depth` (at most 500), `steps`, `result_size`, `dice`, `file_size` and `odds_work`."""
        return dict(self._call("limits"))

    def check(self) -> list[Diagnostic]:
        """Returns every mistake that can be found without playing."""
        return [build(Diagnostic, found) for found in self._call("check")]

    def tables(self) -> list[TableInfo]:
        """Describes every table and name list: yours in the order they were loaded, then the built-in ones."""
        return [build(TableInfo, table) for table in self._call("tables")]

    def show(self, target: str) -> ShownTable:
        """Returns a table's rows as they are written, each with its chance."""
        return build(ShownTable, self._call("show", target))

    def missing_keys(self) -> list[str]:
        """Returns the keys that tables refer to but that are not loaded, so that you can fetch them."""
        return list(self._call("missing_keys"))
