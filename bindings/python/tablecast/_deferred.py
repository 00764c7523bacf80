"""Results that are built only as far as they are read. Most callers read the text alone."""

from typing import TYPE_CHECKING, Any

from ._json import build, loads


class _WithDict:
    """Owns the real `__dict__`, which `Deferred` hides."""


class Deferred(_WithDict):
    """A base for a dataclass whose lists stay in the engine's own result, `_rolled`, until one of them is needed.

    To make one, set the other fields on a bare `Deferred`, and then its `__class__`. That is several times as quick as
    setting them on a frozen dataclass.
    """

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


def _complete(result: Deferred) -> dict[str, Any]:
    """Builds the fields that are missing, and returns all of them."""
    fields = super(Deferred, result).__dict__
    if rolled := fields.get("_rolled"):
        # If two threads get here at once, both must end up with the same lists.
        for name, value in vars(build(type(result), loads(rolled.to_json()))).items():
            fields.setdefault(name, value)
        fields.pop("_rolled", None)
    return fields
