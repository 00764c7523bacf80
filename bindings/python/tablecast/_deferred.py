"""Results that are built only as far as they are read. Most callers read the text alone."""

from typing import TYPE_CHECKING, Any, TypeVar

from . import _engine
from ._json import build, loads

T = TypeVar("T", bound="Deferred")

# These get past a frozen dataclass's `__init__` and `__setattr__`.
_new, _set = object.__new__, object.__setattr__


class _WithDict:
    """Owns the real `__dict__`, which `Deferred` hides."""


class Deferred(_WithDict):
    """A base for a dataclass whose lists stay in the engine's own result until one of them is needed."""

    # A type checker that saw `__getattr__` would accept any misspelt attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            _complete(self)
            return object.__getattribute__(self, name)

        @property
        def __dict__(self) -> dict[str, Any]:
            """`vars` and many serializers read the fields from here."""
            return _complete(self)

    def __getstate__(self) -> dict[str, Any]:
        return _complete(self)


def defer(kind: type[T], text: str, total: int | None, rolled: _engine.Rolled) -> T:
    result = _new(kind)
    _set(result, "text", text)
    # A field's default is found on the class, so `__getattr__` would never be asked for this one.
    if total is not None:
        _set(result, "total", total)
    _set(result, "_rolled", rolled)
    return result


def _complete(result: Deferred) -> dict[str, Any]:
    """Builds the fields that are missing, and returns all of them."""
    fields = super(Deferred, result).__dict__
    if rolled := fields.get("_rolled"):
        # If two threads get here at once, both must end up with the same lists.
        for name, value in vars(build(type(result), loads(rolled.to_json()))).items():
            fields.setdefault(name, value)
        fields.pop("_rolled", None)
    return fields
