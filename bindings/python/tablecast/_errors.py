import json
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ._data import Diagnostic
from ._engine import Failure
from ._json import build

P = ParamSpec("P")
T = TypeVar("T")

# Reading a response takes fewer frames than this, even the first time.
FRAMES_PER_RESPONSE = 24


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
    """Calls the engine, and turns its failure into one of our errors."""
    require_frames(FRAMES_PER_RESPONSE)
    try:
        return call(*args, **kwargs)
    except Failure as failure:
        report = failure.args[0]
    raise to_error(report)


def to_error(report: str) -> TablecastError | TypeError:
    """Reads the JSON of a `Failure`. Raise the error outside the `except` block, so that it has no `__context__`."""
    data = json.loads(report)
    return TablecastError(build(Diagnostic, data["error"])) if "error" in data else TypeError(data["text"])


def require_frames(count: int) -> None:
    """Raises a `RecursionError` before the engine changes anything, if one could be raised afterwards."""
    if count:
        require_frames(count - 1)
