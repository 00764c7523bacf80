"""The engine's requests and answers."""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")


def dumps(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, allow_nan=False, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal | Fraction):
        return float(value)
    raise TypeError(f"expected plain data, not {type(value).__name__}")


def request(name: str, argument: object = None) -> str:
    """One request: its name and its argument, or a list of several."""
    return dumps({name: argument})


def build(kind: type[T], data: dict[str, Any]) -> T:
    """Makes one of our dataclasses from its JSON, less what the class does not know."""
    root: list[Any] = [data]
    # No recursion: steps can nest deeper than Python allows.
    waiting: list[tuple[type, list[Any]]] = [(kind, root)]
    while waiting:
        made, items = waiting.pop()
        names, fractions, lists = _shape(made)
        for index, item in enumerate(items):
            known = {name: value for name, value in item.items() if name in names}
            known.update((name, _fraction(known[name])) for name in fractions if known.get(name))
            waiting.extend((inner, known[name]) for name, inner in lists if known.get(name))
            items[index] = made(**known)
    return cast(T, root[0])


@cache
def _shape(kind: type) -> tuple[set[str], list[str], list[tuple[str, Any]]]:
    """A class's fields: all of them, the fractions, and the lists of other dataclasses."""
    hints = get_type_hints(kind)
    fractions = [name for name, hint in hints.items() if hint in (Fraction, Fraction | None)]
    lists = [(name, get_args(hint)[0]) for name, hint in hints.items() if get_origin(hint) is list]
    return set(hints), fractions, [(name, inner) for name, inner in lists if is_dataclass(inner)]


def _fraction(text: str) -> Fraction:
    # Through Decimal, as int() refuses text of more than 4,300 digits.
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))
