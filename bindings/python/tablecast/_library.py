from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ._callbacks import Token
from ._data import Diagnostic, ShownTable, TableInfo
from ._errors import attempt
from ._files import AnyPath, Files, read
from ._json import build, request


class Library:
    """Tables, ready to roll, beside the built-in ones. It never changes, and threads can share it.

    `files` is contents by file name, or else a list of tables. A content is text or bytes in any format, or data as
    its JSON would be. A name's stem is the key of a table that has none. `paths` are files and folders to read too.
    `tokens` are custom tokens, by the word in `{{word:arguments}}`. `limits` changes some of the limits.

    A file that cannot load is an error; if it was found in a folder, or with `lenient`, it goes to `diagnostics`.
    """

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
    def load(
        cls,
        *paths: AnyPath,
        tokens: Mapping[str, Token] | None = None,
        limits: Mapping[str, int] | None = None,
        lenient: bool = False,
    ) -> Library:
        """Reads files and folders."""
        return cls(paths=paths, tokens=tokens, limits=limits, lenient=lenient)

    def _ask(self, name: str, argument: str | None = None) -> Any:
        return json.loads(attempt(self._handle.ask, request(name, argument)))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """What did not load, and why. The rest works."""
        return [build(Diagnostic, found) for found in self._ask("diagnostics")]

    @property
    def limits(self) -> dict[str, int]:
        """`depth` (at most 500), `steps`, `result_size`, `dice`, `file_size` and `odds_work`."""
        return dict(self._ask("limits"))

    def check(self) -> list[Diagnostic]:
        """Every mistake that can be found before play."""
        return [build(Diagnostic, found) for found in self._ask("check")]

    def tables(self) -> list[TableInfo]:
        """Every table and name list: yours in the order loaded, then the built-in ones."""
        return [build(TableInfo, table) for table in self._ask("tables")]

    def show(self, target: str) -> ShownTable:
        """A table's rows as they are written, each with its chance."""
        return build(ShownTable, self._ask("show", target))

    def missing_keys(self) -> list[str]:
        """The keys that tables need and that no table has, for a host that must fetch them."""
        return list(self._ask("missing_keys"))
