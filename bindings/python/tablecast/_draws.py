from __future__ import annotations

import builtins
import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from ._errors import call_engine
from ._json import request

T = TypeVar("T")


class Draws(ABC):
    """Random numbers and picks. A roller, its tokens and its event handler all draw from the same seeded stream."""

    @abstractmethod
    def _send(self, request: str) -> str: ...

    def _draw(self, name: str, argument: object = None) -> Any:
        return json.loads(call_engine(self._send, request(name, argument)))

    def chance(self, percent: builtins.float) -> bool:
        """Returns True this percentage of the time: always for 100, never for 0."""
        return bool(self._draw("chance", percent))

    def chance_in(self, times: builtins.int, out_of: builtins.int) -> bool:
        """Returns True with a chance of `times` in `out_of`."""
        return bool(self._draw("chance_in", [times, out_of]))

    def int(self, low: builtins.int, high: builtins.int) -> builtins.int:
        """Returns a whole number from `low` to `high`, inclusive."""
        return int(self._draw("int", [low, high]))

    def float(self) -> builtins.float:
        """Returns a number from 0 up to but not including 1."""
        return float(self._draw("float"))

    def dice(self, dice: str) -> builtins.int:
        """Rolls dice such as `3d6+2`, and returns the total."""
        return int(self._draw("dice", dice))

    def pick(self, items: Sequence[T]) -> T | None:
        """Picks an item from a sequence, or from a semicolon-separated string. Returns None if that is empty."""
        if isinstance(items, str):
            return cast("T | None", self._draw("pick_string", items))
        return items[self.int(0, len(items) - 1)] if len(items) else None
