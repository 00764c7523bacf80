import json
from collections.abc import Iterable, Mapping
from typing import Any, cast

from . import _engine
from ._data import Value
from ._errors import call_engine
from ._json import dumps, request


class World:
    """A game's objects, which texts read by name. It can be changed at any time, in an event handler too.

    It copies `{"types": {TYPE: [INHERITED, ...]}, "objects": {NAME: {ATTRIBUTE: VALUE}}}`, given as data or as JSON.
    `parent` puts an object inside another, `types` lists its types, and `to` makes it an exit.
    """

    def __init__(self, data: Mapping[str, object] | str = "{}") -> None:
        self._handle = call_engine(_engine.World, data if isinstance(data, str) else dumps(data))

    def _call(self, name: str, argument: object = None) -> Any:
        return json.loads(call_engine(self._handle.call, request(name, argument)))

    def __contains__(self, name: str) -> bool:
        return bool(self._call("has", name))

    def contents(self, name: str) -> list[str]:
        """The names of the objects and exits directly inside an object."""
        return list(self._call("contents", name))

    def get(self, name: str, attribute: str) -> "Value | None":
        """An object's attribute."""
        return cast("Value | None", self._call("get", [name, attribute]))

    def set(self, name: str, attribute: str, value: "Value | None") -> None:
        """Sets an attribute, and adds the object if it is missing. Setting `parent` moves it; None unsets."""
        self._call("set", [name, attribute, value])

    def add(self, name: str, /, **attributes: Value) -> None:
        """Adds an object if it is missing, and sets these attributes."""
        self._call("add", name)
        for attribute, value in attributes.items():
            self.set(name, attribute, value)

    def remove(self, name: str) -> None:
        """Removes an object. What was inside it stays in the world."""
        self._call("remove", name)

    def copy(self, original: str, copy: str) -> bool:
        """Adds an object with the attributes of another, or replaces it. Returns whether the other exists."""
        return bool(self._call("copy", [original, copy]))

    def inherit(self, kind: str, parents: Iterable[str]) -> None:
        """Sets which types a type inherits from."""
        self._call("inherit", [kind, [parents] if isinstance(parents, str) else list(parents)])

    def to_dict(self) -> dict[str, Any]:
        """Returns the data that the constructor takes. A roller's saved state does not include the world."""
        return dict(self._call("data"))

    def __reduce__(self) -> tuple[type["World"], tuple[dict[str, Any]]]:
        return World, (self.to_dict(),)
