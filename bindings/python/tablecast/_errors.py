import json
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ._data import Diagnostic
from ._engine import Failure
from ._json import build

P = ParamSpec("P")
T = TypeVar("T")

# Reading a response takes fewer frames than this, even the first time.
_FRAMES_PER_CALL = 24


class TablecastError(Exception):
    """Why a call failed. It prints as `swamp.json:3: cause (help)`."""

    __module__ = "tablecast"

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
        self.code = diagnostic.code
        self.file = diagnostic.file
        self.line = diagnostic.line
        self.column = diagnostic.column


def call_engine(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls the engine, and turns the JSON failure that it raises into a `TablecastError` or a `TypeError`."""
    _require_frames(_FRAMES_PER_CALL)
    try:
        return call(*args, **kwargs)
    except Failure as failure:
        data = json.loads(failure.args[0])
    raise TablecastError(build(Diagnostic, data["error"])) if "error" in data else TypeError(data["text"])


def _require_frames(count: int) -> None:
    """Raises a `RecursionError` before the engine changes anything, if one could be raised afterwards."""
    if count:
        _require_frames(count - 1)
