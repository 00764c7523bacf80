import json
from collections.abc import Iterable, Mapping
from typing import Any, cast

from . import _engine
from ._data import Value
from ._errors import attempt
from ._json import dumps, request


class World:
    """A game's objects, which texts read by name. It can be changed at any time, in an event handler too.

    It copies `{"types": {TYPE: [INHERITED, ...]}, "objects": {NAME: {ATTRIBUTE: VALUE}}}`, given as data or as JSON.
    `parent` puts an object inside another, `types` lists its types, and `to` makes it an exit.
    """

    def __init__(self, data: Mapping[str, object] | str = "{}") -> None:
        self._handle = attempt(_engine.World, data if isinstance(data, str) else dumps(data))

    def _ask(self, name: str, argument: object = None) -> Any:
        return json.loads(attempt(self._handle.ask, request(name, argument)))

    def __contains__(self, name: str) -> bool:
        return bool(self._ask("has", name))

    def contents(self, name: str) -> list[str]:
        """The names of the objects and exits directly inside an object."""
        return list(self._ask("contents", name))

    def get(self, name: str, attribute: str) -> "Value | None":
        """An object's attribute."""
        return cast("Value | None", self._ask("get", [name, attribute]))

    def set(self, name: str, attribute: str, value: "Value | None") -> None:
        """Sets an attribute, and adds the object if need be. Setting `parent` moves it; None unsets."""
        self._ask("set", [name, attribute, value])

    def add(self, name: str, /, **attributes: Value) -> None:
        """Adds an object if need be, and sets these attributes."""
        self._ask("add", name)
        for attribute, value in attributes.items():
            self.set(name, attribute, value)

    def remove(self, name: str) -> None:
        """Removes an object. What was inside it stays in the world."""
        self._ask("remove", name)

    def copy(self, original: str, copy: str) -> bool:
        """Adds an object with the attributes of another, or replaces it. Returns whether the other exists."""
        return bool(self._ask("copy", [original, copy]))

    def inherit(self, kind: str, parents: Iterable[str]) -> None:
        """Says which types a type inherits from."""
        self._ask("inherit", [kind, [parents] if isinstance(parents, str) else list(parents)])

    def to_dict(self) -> dict[str, Any]:
        """The data that the constructor takes. A roller's saved state does not hold it."""
        return dict(self._ask("data"))

    def __reduce__(self) -> tuple[type["World"], tuple[dict[str, Any]]]:
        return World, (self.to_dict(),)
