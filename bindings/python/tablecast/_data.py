"""The data that the engine returns. The names match the command line's `--json`; later releases may add more."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from ._deferred import Deferred

Value: TypeAlias = "str | int | float | bool | list[Value] | dict[str, Value]"
GivenValue: TypeAlias = "str | int | float | bool | Sequence[GivenValue] | Mapping[str, GivenValue]"
"""A `Value` as the engine takes it. It is copied, so it may be read-only."""


class _Text:
    """Prints and formats as its text."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __format__(self, spec: str) -> str:
        return format(self.text, spec)


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """An error or a warning, with its place. It prints as `swamp.json:3: cause (help)`."""

    code: str
    severity: Literal["error", "warning"]
    message: str
    help: str | None
    file: str | None
    line: int | None
    column: int | None
    end_line: int | None
    end_column: int | None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file else ""
        return f"{place}{self.message} ({self.help})" if self.help else f"{place}{self.message}"


@dataclass(frozen=True, kw_only=True)
class RolledRow:
    """A row that came up, expanded. For a macro, it is one of the items."""

    key: str
    table: str
    """The subtable; for a macro, the item's key."""
    result: str
    """The label."""
    desc: str
    row: int
    """The row's written position, from 1."""
    roll: int | None = None
    id: str | None = None
    event: str | None = None
    fields: dict[str, Value] = field(default_factory=dict)
    """The named columns."""

    def __str__(self) -> str:
        return self.result


@dataclass(frozen=True, kw_only=True)
class Step:
    """A row, a throw of dice or a directive behind a result. Its wording is meant for display, not for parsing."""

    what: str
    text: str
    file: str | None
    line: int | None
    steps: list[Step]


@dataclass(frozen=True, kw_only=True)
class Outcome(Deferred, _Text):
    """One result. It prints as its text."""

    text: str
    total: int | None = None
    """The total, if dice were the target."""
    results: list[RolledRow] = field(default_factory=list)
    """The rows that were printed, in order, if a table was the target."""
    events: list[str]
    """The names of all the events that fired, at any depth, in order."""
    warnings: list[Diagnostic]
    steps: list[Step] = field(default_factory=list)
    """The steps that produced it, if `explain` was on."""


@dataclass(frozen=True, kw_only=True)
class Caption:
    """The display name of a record's field."""

    name: str
    caption: str


@dataclass(frozen=True, kw_only=True)
class Record(_Text):
    """A copy of a record that a roller keeps. It prints as its captioned fields."""

    name: str
    """The name by which texts refer to it, such as `alien1`."""
    key: str
    fields: dict[str, Value]
    """A record inside a field is a dict of its own fields."""
    captions: list[Caption]
    locked: list[str] = field(default_factory=list)
    """The path of each locked field, such as `size` or `shops.2.keeper`."""
    text: str
    events: list[str]
    warnings: list[Diagnostic]
    steps: list[Step] = field(default_factory=list)


class Cards(NamedTuple):
    """How many draws are left before a deck reshuffles, and the total."""

    left: int
    total: int


@dataclass(frozen=True, kw_only=True)
class Input:
    """An input that `{{ask:...}}` declares. Give it a value in `vars`."""

    name: str
    options: list[str]
    """The values that it can have. There are none if it can have any."""
    default: str
    """Its value if none is given or stored, as written."""


@dataclass(frozen=True, kw_only=True)
class TableInfo:
    """One table of a library."""

    key: str
    title: str
    kind: str
    """`table`, `macro`, `record` or `names`. Later releases may add others."""
    file: str | None
    """None for a built-in."""
    line: int | None
    id: str | None
    author: str | None
    description: str | None
    source: str | None
    tags: list[str]
    mode: str
    subtables: list[str]
    dependencies: list[str]
    inputs: list[Input] = field(default_factory=list)
    """Its own inputs, and those of every table that it can lead to."""
    loose: bool = False
    """Whether it is only a plain list or grid in someone's notes."""


@dataclass(frozen=True, kw_only=True)
class ShownRow:
    """A row as it is written."""

    label: str
    chance: Fraction
    range: str | None
    description: str
    event: str | None
    subtables: list[str]
    fields: dict[str, Value]
    id: str | None = None
    when: str | None = None
    """Its `$when`, as written. `chance` takes no account of this, `weight` or `once`."""
    weight: str | None = None
    """Its `$weight` as written, unless that is a plain number."""
    once: bool = False


@dataclass(frozen=True, kw_only=True)
class ShownTable:
    """A table's rows as they are written, each with its chance."""

    key: str
    title: str
    subtable: str
    dice: str | None
    mode: str
    rows: list[ShownRow]
    inputs: list[Input] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Possibility:
    """A result that could come up. Dice also have `total` and `at_least`."""

    text: str
    chance: Fraction
    probability: float
    total: int | None = None
    at_least: float | None = None


@dataclass(frozen=True, kw_only=True)
class Odds:
    """The chance of each result. Dice also have `mean` and `spread`, the standard deviation."""

    exact: bool
    """False if it was sampled; each chance may then be off by `margin`."""
    outcomes: list[Possibility]
    rest: Fraction
    """The total chance of the results that are not listed."""
    margin: float | None
    samples: int | None
    mean: Fraction | None = None
    spread: float | None = None
    warnings: list[Diagnostic]


@dataclass(frozen=True, kw_only=True)
class RowChance:
    """The chance that a result includes a row (`seen`), and how often it does on average (`expected`)."""

    key: str
    table: str
    label: str
    row: int
    seen: float
    expected: float | None
    """None where it is infinite."""


@dataclass(frozen=True, kw_only=True)
class RowOdds:
    """How often each row turns up."""

    exact: bool
    rows: list[RowChance]
    margin: float | None
    samples: int | None
    warnings: list[Diagnostic]


@dataclass(frozen=True, kw_only=True)
class Converted(_Text):
    """A converted file's text, and warnings about what its format could not represent."""

    text: str
    warnings: list[Diagnostic]
