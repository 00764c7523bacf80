"""Random tables and varying text for games.

>>> roller = Roller(Library({"swamp": ["{roll:2d1} leeches"]}), seed="moon")
>>> print(roller.roll("swamp"))
2 leeches
"""

from ._callbacks import Event, TokenCall
from ._data import (
    Caption,
    Cards,
    Converted,
    Diagnostic,
    GivenValue,
    Input,
    Odds,
    Outcome,
    Possibility,
    Record,
    RolledRow,
    RowChance,
    RowOdds,
    ShownRow,
    ShownTable,
    Step,
    TableInfo,
    Value,
)
from ._draws import Draws
from ._engine import is_table_file
from ._errors import TablecastError
from ._files import convert
from ._library import Library
from ._live_world import LiveWorld
from ._roller import Roller
from ._world import World

__all__ = [
    "Caption",
    "Cards",
    "Converted",
    "Diagnostic",
    "Draws",
    "Event",
    "GivenValue",
    "Input",
    "Library",
    "LiveWorld",
    "Odds",
    "Outcome",
    "Possibility",
    "Record",
    "RolledRow",
    "Roller",
    "RowChance",
    "RowOdds",
    "ShownRow",
    "ShownTable",
    "Step",
    "TableInfo",
    "TablecastError",
    "TokenCall",
    "Value",
    "World",
    "convert",
    "is_table_file",
]
