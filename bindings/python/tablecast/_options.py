"""Refusing a misspelt keyword with a suggestion, which Python itself makes only from version 3.13."""

import inspect
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from typing import ParamSpec, TypeVar

from ._engine import unknown_name

P = ParamSpec("P")
T = TypeVar("T")


def check_options(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise TypeError(unknown_name("option", name, list(known)))


def checks_options(*others: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Makes a function check its keywords against its named parameters and the `others` that its `**` takes."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        parameters = inspect.signature(function).parameters.values()
        named = [it.name for it in parameters if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)]
        known = [name for name in [*named, *others] if name not in ("self", "cls")]

        @wraps(function)
        def checked(*args: P.args, **kwargs: P.kwargs) -> T:
            check_options(kwargs, known)
            return function(*args, **kwargs)

        return checked

    return decorate
