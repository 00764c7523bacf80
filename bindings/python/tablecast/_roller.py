from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar, cast

from . import _engine
from ._callbacks import Call, EventHandler
from ._data import Cards, Odds, Outcome, Record, RolledRow, RowOdds
from ._draws import Draws
from ._errors import attempt
from ._json import build, request
from ._library import Library
from ._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


class Options(TypedDict, total=False):
    strict: bool
    """A warning is an error."""
    explain: bool
    """The result has `steps`."""
    each_column: bool
    """Each column gets a roll of its own."""
    roll_dice: bool
    """Dice in the result's prose are rolled, as by `{dice:...}`."""
    this: str | None
    """The object or record that `this` means."""


# The engine has the same numbers.
_FLAGS = {"strict": 1, "explain": 2, "each_column": 4, "roll_dice": 8, "this": 0}
_HANDLE_EVENTS, _TARGET, _TEXT, _NAME = 16, 0, 32, 64


class Roller(Draws):
    """Rolls on a library, and holds the state of play. A call that fails changes none of that.

    A number seed is its text, so `42` is `"42"`; with none, the system gives one. The options (`strict`, `explain`,
    `each_column`, `roll_dice` and `this`) hold for each call that does not say otherwise. Threads take turns.
    """

    def __init__(
        self,
        library: Library,
        seed: str | int | None = None,
        *,
        world: World | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[Options],
    ) -> None:
        if not isinstance(seed, str | int | float | None):
            raise TypeError(f"a seed must be text or a number, not {type(seed).__name__}")
        text = str(secrets.randbits(64) if seed is None else seed)
        self._handle = _engine.Roller(_expect(library, Library)._handle, text)
        self._lock = RLock()
        self._library = library
        self._seed: str | None = text
        self._options = options
        self.world = World() if world is None else world
        self.on_event = on_event
        _flags(options)

    @classmethod
    def restore(
        cls,
        library: Library,
        saved: str,
        *,
        world: World | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[Options],
    ) -> Roller:
        """Goes on from what `save` gave, here or in any other Tablecast, also if the tables have been edited since."""
        roller = cls(library, "", world=world, on_event=on_event, **options)
        roller._ask("restore", saved)
        roller._seed = None
        return roller

    @property
    def seed(self) -> str | None:
        """The seed that it began with, unless it was restored."""
        return self._seed

    @property
    def library(self) -> Library:
        """Set it to go on with edited tables. Lists keep their places."""
        return self._library

    @library.setter
    def library(self, library: Library) -> None:
        with self._lock:
            attempt(self._handle.set_library, _expect(library, Library)._handle)
            self._library = library

    @property
    def world(self) -> World:
        """The objects that texts read; at first there are none."""
        return self._world

    @world.setter
    def world(self, world: World) -> None:
        with self._lock:
            attempt(self._handle.set_world, _expect(world, World)._handle)
            self._world: World = world

    def roll(self, target: str, **options: Unpack[Options]) -> Outcome:
        """Rolls dice, or `KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT]`."""
        return build(Outcome, self._call(self._handle.roll, target, _TARGET, options))

    def say(self, text: str, **options: Unpack[Options]) -> Outcome:
        """Expands a text."""
        return build(Outcome, self._call(self._handle.roll, text, _TEXT, options))

    def name(
        self,
        type: str = "random",
        gender: Literal["male", "female", "mixed", "random"] = "mixed",
        *,
        first: bool = False,
        invent: bool = False,
        **options: Unpack[Options],
    ) -> Outcome:
        """A name from a name list: without a surname if `first`, and new in the list's style if `invent`."""
        typed = f"{type}:{gender}:{'first' if first else ''} {'invent' if invent else ''}"
        return build(Outcome, self._call(self._handle.roll, typed, _NAME, options))

    def next_row(self, target: str, **options: Unpack[Options]) -> RolledRow | None:
        """The next row of a table; None when a `once` list has ended. Its event is named, but not run."""
        row = self._ask("next_row", target, options)
        return build(RolledRow, row) if row else None

    def cards_left(self, target: str) -> Cards | None:
        """For a deck or a shuffled list: the draws left in the pass under way, and how many a pass has."""
        cards = self._ask("cards_left", target)
        return Cards(*cards) if cards else None

    def make(self, key: str, **options: Unpack[Options]) -> Record:
        """Makes a record, and keeps it under a new name."""
        return build(Record, self._ask("make", key, options))

    def reroll(self, record: str, field: str, **options: Unpack[Options]) -> Record:
        """Rolls one of a record's fields again, and then those that read it."""
        return build(Record, self._ask("reroll", [record, field], options))

    def record(self, name: str) -> Record | None:
        """A record that has been made."""
        record = self._ask("record", name)
        return build(Record, record) if record else None

    def records(self) -> list[str]:
        """The names of the records that have been made."""
        return list(self._ask("records"))

    def pick_child(self, parent: str, type: str | None = None) -> str | None:
        """An object directly inside another, and of a type if one is given. Exits do not count."""
        return cast("str | None", self._ask("pick_child", [parent, type]))

    def pick_exit(self, room: str) -> str | None:
        """A visible exit of a room."""
        return cast("str | None", self._ask("pick_exit", room))

    def pick_unlocked_exit(self, room: str) -> str | None:
        """A visible, unlocked exit of a room."""
        return cast("str | None", self._ask("pick_unlocked_exit", room))

    def odds(self, target: str | None = None, *, text: str | None = None, **options: Unpack[Options]) -> Odds:
        """The chance of each result that a target, or else a text, could give next. It changes no state."""
        return build(Odds, self._weigh("odds", target, text, options))

    def row_odds(self, target: str | None = None, *, text: str | None = None, **options: Unpack[Options]) -> RowOdds:
        """How often each row turns up in the next result of a target, or else a text. It changes no state."""
        return build(RowOdds, self._weigh("row_odds", target, text, options))

    def reset(self, name: str) -> bool:
        """Forgets the lists of a `KEY` or `KEY:SUBTABLE`, and the kept text or record of that name, if there is any."""
        return bool(self._ask("reset", name))

    def reset_all(self) -> None:
        """Forgets every list's place, all kept text and all records. The generator goes on."""
        self._ask("reset_all")

    def save(self) -> str:
        """The state of play, as JSON: the generator, lists' places, kept text and records."""
        return str(self._ask("save"))

    def _send(self, request: str) -> str:
        with self._lock:
            return self._handle.draw(request)

    def _weigh(self, name: str, target: str | None, text: str | None, options: Options) -> Any:
        if (target is None) == (text is None):
            raise TypeError(f"{name} needs a target or a text, and not both")
        return self._ask(name, target, options) if text is None else self._ask(name, text, options, _TEXT)

    def _ask(self, name: str, argument: object = None, options: Options | None = None, form: int = _TARGET) -> Any:
        return self._call(self._handle.ask, request(name, argument), form, options or {})

    def _call(self, method: Callable[[str, int, str | None], str], argument: str, form: int, options: Options) -> Any:
        options = {**self._options, **options}
        flags = form | _flags(options) | (_HANDLE_EVENTS if self.on_event else 0)
        with self._lock:
            answer = Call(self._library._tokens, self.on_event).run(method, argument, flags, options.get("this"))
        return json.loads(answer)


def _flags(options: Options) -> int:
    if unknown := options.keys() - _FLAGS.keys():
        raise TypeError(f"there is no option {min(unknown)!r}: they are {', '.join(_FLAGS)}")
    return sum(_FLAGS[name] for name, is_on in options.items() if is_on)


def _expect(value: T, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}: make one with {kind.__name__}(...)")
    return value
