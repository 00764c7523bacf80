"""The engine's requests and responses."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")

# A bracket, a string or another scalar. Commas and colons are skipped.
_TOKEN = re.compile(r'[][{}]|"[^"\\]*(?:\\.[^"\\]*)*"|[^][{}",:\s]+')


def _to_plain_data(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray | memoryview):
        return list(value)
    if isinstance(value, Decimal | Fraction):
        return float(value)
    raise TypeError(f"expected plain data, not {type(value).__name__}")


# `json.dumps` would make an encoder for each call.
dumps = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_to_plain_data).encode


def request(name: str, argument: object = None) -> str:
    """Builds a request from its name and its argument. Several arguments are passed as a list."""
    return dumps({name: argument})


def loads(response: str) -> Any:
    """Parses the response to a call that has changed the state, and so must not fail however deeply its steps nest."""
    try:
        return json.loads(response)
    except RecursionError:
        return _loads_without_recursion(response)


def _loads_without_recursion(response: str) -> Any:
    # The items of each array or object that is open. An object's keys and values alternate.
    open_items: list[list[Any]] = [[]]
    for token in _TOKEN.findall(response):
        if token in ("[", "{"):
            open_items.append([])
        elif token in ("]", "}"):
            items = open_items.pop()
            open_items[-1].append(items if token == "]" else dict(zip(items[::2], items[1::2], strict=True)))
        else:
            open_items[-1].append(json.loads(token))
    return open_items[0][0]


def build(kind: type[T], data: dict[str, Any]) -> T:
    """Makes one of our dataclasses from its JSON, ignoring properties that the class does not have."""
    root: list[Any] = [data]
    # No recursion: steps can nest deeper than Python allows.
    pending: list[tuple[type, list[Any]]] = [(kind, root)]
    while pending:
        cls, items = pending.pop()
        names, fractions, lists = _field_types(cls)
        for index, item in enumerate(items):
            known = {name: value for name, value in item.items() if name in names}
            known.update((name, _fraction(known[name])) for name in fractions if known.get(name))
            pending.extend((inner, known[name]) for name, inner in lists if known.get(name))
            items[index] = cls(**known)
    return cast(T, root[0])


@cache
def _field_types(kind: type) -> tuple[set[str], list[str], list[tuple[str, Any]]]:
    """Returns all of a dataclass's field names, those that are fractions, and those that are lists of dataclasses."""
    hints = get_type_hints(kind)
    fractions = [name for name, hint in hints.items() if hint in (Fraction, Fraction | None)]
    lists = [(name, get_args(hint)[0]) for name, hint in hints.items() if get_origin(hint) is list]
    return set(hints), fractions, [(name, inner) for name, inner in lists if is_dataclass(inner)]


def _fraction(text: str) -> Fraction:
    # The digits go through Decimal because int() refuses text of more than 4,300 digits.
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))
