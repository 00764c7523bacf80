from __future__ import annotations

import builtins
import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from ._errors import attempt
from ._json import request

T = TypeVar("T")


class Draws(ABC):
    """Plain random draws. A roller, a token and an event all take theirs from the roller's one stream."""

    @abstractmethod
    def _send(self, request: str) -> str: ...

    def _draw(self, name: str, argument: object = None) -> Any:
        return json.loads(attempt(self._send, request(name, argument)))

    def chance(self, percent: builtins.float) -> bool:
        """True this percentage of the time: always for 100, never for 0."""
        return bool(self._draw("chance", percent))

    def chance_in(self, times: builtins.int, out_of: builtins.int) -> bool:
        """True `times` in `out_of`."""
        return bool(self._draw("chance_in", [times, out_of]))

    def int(self, low: builtins.int, high: builtins.int) -> builtins.int:
        """A whole number between two others, both included."""
        return int(self._draw("int", [low, high]))

    def float(self) -> builtins.float:
        """A number from 0 up to but not including 1."""
        return float(self._draw("float"))

    def dice(self, dice: str) -> builtins.int:
        """The total of dice such as `3d6+2`."""
        return int(self._draw("dice", dice))

    def pick(self, items: Sequence[T]) -> T | None:
        """One of the items, or of the parts of a text between its semicolons; None if there is none."""
        if isinstance(items, str):
            return cast("T | None", self._draw("pick_string", items))
        return items[self.int(0, len(items) - 1)] if len(items) else None
