"""Worlds that are read as they are at the moment of a roll."""

import inspect
import types
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from decimal import Decimal
from enum import Enum
from functools import cached_property
from numbers import Integral, Real
from typing import Protocol, cast

from ._data import GivenValue
from ._json import dumps


class LiveWorld(Protocol):
    """An object that answers for a game's objects, by name.

    It may also have `contents(name)`, which returns the names of the objects directly inside one in a stable order,
    and `is_a(name, type)`.
    """

    def has(self, name: str, /) -> bool: ...

    def attribute(self, name: str, attribute: str, /) -> "GivenValue | None":
        """Returns None if the attribute is unset."""


# No path or list nests deeper than this, unless it holds itself.
_MAX_DEPTH = 100

_SCALARS = (str, Real, Decimal, Enum)

# Parts of the program, not of the game's data. Through a frame or a module, a text could reach any variable.
_CODE = (
    type,
    types.ModuleType,
    types.FrameType,
    types.TracebackType,
    types.CodeType,
    types.GeneratorType,
    types.CoroutineType,
    types.AsyncGeneratorType,
)


def to_live_world(world: object) -> LiveWorld:
    """Checks a world that is not a `World`, and returns what answers for it."""
    if callable(getattr(world, "has", None)) and callable(getattr(world, "attribute", None)):
        return cast(LiveWorld, world)
    if not isinstance(world, Mapping):
        kinds = "a World, a mapping of a game's objects by name, or an object with `has` and `attribute`"
        raise TypeError(f"a world must be {kinds}, not {type(world).__name__}")
    if "objects" in world and set(world) <= {"objects", "types", "$schema"}:
        raise TypeError("this looks like a world's data: make a world of it with World(...)")
    return _ObjectsByName(world)


def answer(world: LiveWorld, kind: str, name: str, detail: str | None) -> str:
    """Returns the answer to one of the engine's questions, as JSON."""
    method = getattr(world, "is_a" if kind == "isA" else kind, None)
    result = method and (method(name) if detail is None else method(name, detail))
    if inspect.iscoroutine(result):
        result.close()
        raise TypeError("a world's methods cannot be async: no roll waits")
    if kind == "contents" and isinstance(result, Iterable) and not isinstance(result, str):
        return dumps(list(result))
    try:
        return dumps(bool(result) if kind in ("has", "isA") else result)
    except (TypeError, ValueError) as error:
        raise type(error)(f"`{name}.{detail or kind}`: {error}") from None


class _ObjectsByName:
    """An object inside another is known by its path, such as `hero.pack.2`. So nothing is read until a text asks."""

    def __init__(self, objects: Mapping[object, object]) -> None:
        self._objects = objects

    def has(self, name: str) -> bool:
        return self._find(name) is not None

    def attribute(self, name: str, attribute: str) -> "GivenValue | None":
        return self._describe(_read(self._find(name), attribute), f"{name}.{attribute}")

    def contents(self, name: str) -> list[str]:
        found = self._find(name)
        listed = self.attribute(name, "contents") if _items(found) is None else self._describe(found, name)
        if isinstance(listed, list):
            return [item for item in listed if isinstance(item, str) and item]

        def is_parent(parent: object) -> bool:
            return parent == name if isinstance(parent, str) else parent is not None and parent is found

        return sorted(other for other in self._names() if is_parent(_read(self._find(other), "parent")))

    def is_a(self, name: str, kind: str) -> bool:
        own = self.attribute(name, "types")
        classes = [cls.__name__ for cls in type(self._find(name)).__mro__]
        return kind in classes or kind in (own if isinstance(own, list) else [own])

    def _names(self) -> list[str]:
        return [name for name in self._objects if isinstance(name, str)]

    def _find(self, path: str, depth: int = 0) -> object:
        found, (owner, dot, name) = _read(self._objects, path), path.rpartition(".")
        if found is None and dot and depth < _MAX_DEPTH:
            found = _read(self._find(owner, depth + 1), name)
        return None if isinstance(found, _SCALARS) else found

    def _describe(self, value: object, path: str, depth: int = 0) -> "GivenValue | None":
        """Returns a value as texts see it: an object is its name in the world, or else its path."""
        if isinstance(value, Enum):
            return value.value if isinstance(value.value, str) else value.name
        if value is None or isinstance(value, str | bool):
            return value
        if isinstance(value, Real | Decimal):
            return int(value) if isinstance(value, Integral) else float(value)
        if (items := _items(value)) is None:
            return next((name for name in self._names() if self._objects[name] is value), path)
        if depth > _MAX_DEPTH:
            raise ValueError("a list in the world holds itself, or nests too deeply")
        described = [self._describe(_data(item), f"{path}.{at}", depth + 1) for at, item in enumerate(items, 1)]
        return ["" if item is None else item for item in described]


def _data(value: object) -> object:
    return None if isinstance(value, _CODE) or inspect.isroutine(value) else value


def _items(value: object) -> Sequence[object] | None:
    """Returns the items of a list or a set. A named tuple is an object."""
    if isinstance(value, AbstractSet):
        # A set's own order differs from run to run, which would spoil a seed.
        return sorted(value, key=lambda item: str(_read(item, "name") or item))
    return value if isinstance(value, Sequence) and not isinstance(value, str) and not _is_named_tuple(value) else None


def _is_named_tuple(value: object) -> bool:
    return isinstance(value, tuple) and hasattr(value, "_fields")


def _read(owner: object, name: str) -> object:
    """Returns a public attribute, a mapping's entry, or a list's item counted from 1."""
    if owner is None or name.startswith("_"):
        return None
    if isinstance(owner, Mapping):
        return _data(owner.get(name))
    if name.isdecimal() and len(name) < 20 and (items := _items(owner)) is not None:
        return _data(items[int(name) - 1]) if 1 <= int(name) <= len(items) else None
    # An AttributeError from inside a property is a bug in the game, and must not pass for an unset attribute.
    is_property = isinstance(getattr(type(owner), name, None), property | cached_property)
    return _data(getattr(owner, name) if is_property else getattr(owner, name, None))
