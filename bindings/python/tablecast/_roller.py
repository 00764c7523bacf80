from __future__ import annotations

import secrets
from collections.abc import Mapping
from threading import RLock
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, TypeVar, cast

from . import _engine
from ._callbacks import EngineCall, EventHandler, RollerMethod
from ._data import Cards, GivenValue, Odds, Outcome, Record, RolledRow, RowOdds, Value
from ._deferred import Deferred
from ._draws import Draws
from ._errors import FRAMES_PER_RESPONSE, call_engine, require_frames, to_error
from ._json import build, dumps, loads, request
from ._library import Library
from ._live_world import LiveWorld, to_live_world
from ._options import check_options, checks_options
from ._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
AnyWorld: TypeAlias = World | LiveWorld | Mapping[str, object]


class Options(TypedDict, total=False):
    strict: bool
    """Turns warnings into errors."""
    explain: bool
    """Records the result's `steps`."""
    each_column: bool
    """Each column gets a roll of its own."""
    roll_dice: bool
    """Dice in the result's prose are rolled, as by `{dice:...}`."""
    follow: bool
    """What a row says to do, such as `Roll twice`, is done."""
    this: str | None
    """The object or record that `this` means."""
    vars: Mapping[str, GivenValue] | None
    """Variables for the result, which also answer its inputs. A call's lie over the roller's, name by name."""


# These must match the flags in bindings/shared/src/roller.rs.
_FLAGS = {"strict": 1, "explain": 2, "each_column": 4, "roll_dice": 8, "follow": 128, "this": 0, "vars": 0}
_HANDLE_EVENTS, _LIVE_WORLD, _TARGET, _TEXT, _NAME = 16, 256, 0, 32, 64


class Roller(Draws):
    """Rolls on a library, and holds the state of play. A call that fails changes none of that.

    A number seed is treated as text, so `42` equals `"42"`. The default is a random seed. The options given here
    (`strict`, `explain`, `each_column`, `roll_dice`, `follow`, `this` and `vars`) are the defaults for every call.
    Calls from several threads run one at a time.
    """

    @checks_options(*_FLAGS)
    def __init__(
        self,
        library: Library,
        seed: str | int | None = None,
        *,
        world: AnyWorld | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[Options],
    ) -> None:
        if not isinstance(seed, str | int | float | None):
            raise TypeError(f"a seed must be text or a number, not {type(seed).__name__}")
        text = str(secrets.randbits(64) if seed is None else seed)
        self._handle = _engine.Roller(_expect_instance(library, Library)._handle, text)
        self._lock = RLock()
        self._library = library
        self._seed: str | None = text
        self._vars = _vars_json(options.pop("vars", None))
        self._options = options
        self._defaults = self._encode({})
        self.world = World() if world is None else world
        self.on_event = on_event
        if self._vars:
            # Any call reads the variables, so this reports a bad one here and not at the first roll.
            self._call("records")

    @classmethod
    @checks_options(*_FLAGS)
    def restore(
        cls,
        library: Library,
        saved: str,
        *,
        world: AnyWorld | None = None,
        on_event: EventHandler | None = None,
        **options: Unpack[Options],
    ) -> Roller:
        """Continues from a state that any Tablecast front end saved, even if the tables have been edited since."""
        roller = cls(library, "", world=world, on_event=on_event, **options)
        roller._call("restore", saved)
        roller._seed = None
        return roller

    @property
    def seed(self) -> str | None:
        """The seed that it began with, unless it was restored."""
        return self._seed

    @property
    def library(self) -> Library:
        """Assign a new library to continue with edited tables. Lists keep their places."""
        return self._library

    @library.setter
    def library(self, library: Library) -> None:
        with self._lock:
            call_engine(self._handle.set_library, _expect_instance(library, Library)._handle)
            self._library = library

    @property
    def world(self) -> World | Any:
        """The objects that texts read; at first there are none. It returns what was assigned, even if that is live."""
        return self._world

    @world.setter
    def world(self, world: AnyWorld) -> None:
        with self._lock:
            if isinstance(world, World):
                call_engine(self._handle.set_world, world._handle)
            self._live_world = None if isinstance(world, World) else to_live_world(world)
            self._world: AnyWorld = world

    def roll(self, target: str, **options: Unpack[Options]) -> Outcome:
        """Rolls dice, or `KEY[:SUBTABLE][[CONDITION]][#COLUMN][@ROLL][*COUNT]`."""
        return self._roll(target, _TARGET, options)

    def say(self, text: str, **options: Unpack[Options]) -> Outcome:
        """Expands a text."""
        return self._roll(text, _TEXT, options)

    @checks_options(*_FLAGS)
    def name(
        self,
        type: str = "random",
        gender: Literal["male", "female", "mixed", "random"] = "mixed",
        *,
        first: bool = False,
        invent: bool = False,
        **options: Unpack[Options],
    ) -> Outcome:
        """Returns a name from a name list. `first` leaves out the surname, and `invent` makes a new name."""
        description = f"{type}:{gender}:{'first' if first else ''} {'invent' if invent else ''}"
        return self._roll(description, _NAME, options)

    def next_row(self, target: str, **options: Unpack[Options]) -> RolledRow | None:
        """Draws a table's next row, without running its event. Returns None when a `once` list has ended."""
        row = self._call("next_row", target, options)
        return build(RolledRow, row) if row else None

    def cards_left(self, target: str) -> Cards | None:
        """For a deck or a shuffled list, returns how many draws are left before it reshuffles, and the total."""
        cards = self._call("cards_left", target)
        return Cards(*cards) if cards else None

    @checks_options(*_FLAGS)
    def make(self, key: str, *, name: str | None = None, **options: Unpack[Options]) -> Record:
        """Makes a record, and keeps it under `name`, or else one such as `alien1`. A name in use is an error."""
        return build(Record, self._call("make", [key, name], options))

    def reroll(self, record: str, field: str = "", **options: Unpack[Options]) -> Record:
        """Rolls a field again and then those that read it, or else all of a record's fields that are not locked.

        Here and in the other methods on fields, `field` may be a path, such as `shops.2.keeper`.
        """
        return build(Record, self._call("reroll", [record, field], options))

    def set_field(self, record: str, field: str, value: GivenValue, **options: Unpack[Options]) -> Record:
        """Changes a field and locks it, and then rolls again the fields that read it."""
        return build(Record, self._call("set_field", [record, field, value], options))

    def lock(self, record: str, field: str = "") -> Record:
        """Keeps a field, or else all of a record's fields, from being rolled again."""
        return build(Record, self._call("lock", [record, field]))

    def unlock(self, record: str, field: str = "") -> Record:
        """Undoes `lock`."""
        return build(Record, self._call("unlock", [record, field]))

    def record(self, name: str) -> Record | None:
        """Returns the record of this name, if one has been made."""
        record = self._call("record", name)
        return build(Record, record) if record else None

    def records(self) -> list[str]:
        """The names of the records that have been made."""
        return list(self._call("records"))

    def store(self, name: str, value: GivenValue) -> None:
        """Stores a value in the state, as `{{store:...}}` does. The name of a record is an error."""
        self._call("store", [name, value])

    def stored(self, name: str) -> Value | None:
        """Returns the value that is stored or kept under this name. A row gives its label, and a record its fields."""
        return cast("Value | None", self._call("stored", name))

    def stored_names(self) -> list[str]:
        """The names of the stored values."""
        return list(self._call("stored_names"))

    def pick_child(self, parent: str, type: str | None = None) -> str | None:
        """Picks an object directly inside another, of the given type if there is one. Exits do not count."""
        return cast("str | None", self._call("pick_child", [parent, type]))

    def pick_exit(self, room: str) -> str | None:
        """Picks a visible exit of a room."""
        return cast("str | None", self._call("pick_exit", room))

    def pick_unlocked_exit(self, room: str) -> str | None:
        """Picks a visible, unlocked exit of a room."""
        return cast("str | None", self._call("pick_unlocked_exit", room))

    @checks_options(*_FLAGS)
    def odds(self, target: str | None = None, *, text: str | None = None, **options: Unpack[Options]) -> Odds:
        """Returns the chance of each result that a target or a text could give next. It changes no state."""
        return build(Odds, self._odds("odds", target, text, options))

    @checks_options(*_FLAGS)
    def row_odds(self, target: str | None = None, *, text: str | None = None, **options: Unpack[Options]) -> RowOdds:
        """Returns how often each row turns up in the next result of a target or a text. It changes no state."""
        return build(RowOdds, self._odds("row_odds", target, text, options))

    def reset(self, name: str) -> bool:
        """Forgets the lists of a `KEY` or `KEY:SUBTABLE`, and any stored value or record of that name."""
        return bool(self._call("reset", name))

    def reset_all(self) -> None:
        """Forgets every list's place, all stored values and all records. The random generator is not reset."""
        self._call("reset_all")

    def save(self) -> str:
        """Returns the state of play as JSON: the generator, lists' places, stored values and records."""
        return str(self._call("save"))

    def _send(self, request: str) -> str:
        with self._lock:
            return self._handle.draw(request)

    def _roll(self, source: str, input_kind: int, options: Options) -> Outcome:
        # Nothing is called once the state has changed, so no RecursionError can lose the result.
        result: Any = Deferred()
        result.text, result.total, result._rolled = self._invoke(self._handle.roll, source, input_kind, options)
        result.__class__ = Outcome
        return result  # type: ignore[no-any-return]

    def _odds(self, name: str, target: str | None, text: str | None, options: Options) -> Any:
        if (target is None) == (text is None):
            raise TypeError(f"{name} needs a target or a text, and not both")
        return self._call(name, target, options) if text is None else self._call(name, text, options, _TEXT)

    def _call(
        self, name: str, argument: object = None, options: Options | None = None, input_kind: int = _TARGET
    ) -> Any:
        require_frames(FRAMES_PER_RESPONSE)
        return loads(self._invoke(self._handle.call, request(name, argument), input_kind, options))

    def _invoke(self, method: RollerMethod[T], argument: str, input_kind: int, options: Options | None) -> T:
        flags, this, variables = self._encode(options) if options else self._defaults
        flags |= input_kind
        with self._lock:
            tokens, on_event, world = self._library._tokens, self.on_event, self._live_world
            try:
                if not tokens and not on_event and world is None:
                    return method(argument, flags, this, variables)
                flags |= (_HANDLE_EVENTS if on_event else 0) | (0 if world is None else _LIVE_WORLD)
                return EngineCall(tokens, on_event, world).run(method, argument, flags, this, variables)
            except _engine.Failure as failure:
                report = failure.args[0]
        raise to_error(report)

    def _encode(self, options: Options) -> tuple[int, str | None, str | None]:
        """Lays a call's options over the roller's, and returns the flags, `this` and the JSON of the variables."""
        check_options(options, _FLAGS)
        options = {**self._options, **options}
        flags = 0
        for name, is_on in options.items():
            if is_on:
                flags |= _FLAGS[name]
        below, above = self._vars, _vars_json(options.get("vars"))
        layers = f"{below},{above}" if below and above else below or above
        return flags, options.get("this"), layers and f"[{layers}]"


def _vars_json(variables: Mapping[str, GivenValue] | None) -> str | None:
    if variables is not None and not isinstance(variables, Mapping):
        raise TypeError(f"vars must be a mapping of values by name, not {type(variables).__name__}")
    return dumps(variables) if variables else None


def _expect_instance(value: T, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}: make one with {kind.__name__}(...)")
    return value
