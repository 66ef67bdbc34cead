"""Loose throws, and a few readable words for a row of any of the rulebook's tables."""

import secrets
from textwrap import shorten
from typing import Any

from pydantic import BaseModel

from offtime.model.dice import Dice
from offtime.rulebook.book import Rulebook
from offtime.rulebook.prose import SLOT, capital, fill, name_of
from offtime.rulebook.schema import DiceTable

_NAMING_FIELDS = ("title", "name", "label", "word", "verdict", "role", "what", "text")
_UNITS = {"cr": "Cr{}", "per_soc_squared": "Cr{} × Soc²", "percent": "{}%", "kg": "{} kg"}
LONGEST_LABEL = 90


def thrown(dice: Dice) -> tuple[list[int], int]:
    """Faces and a total that are no part of any campaign."""
    return dice.roll(lambda sides: [1 + secrets.randbelow(most) for most in sides])


def row_label(rules: Rulebook, table: DiceTable[Any], row: object) -> str:
    if table.id.startswith("week.boxes.") and isinstance(row, int):
        return f"Box {row}, {rules.week.boxes[row].title}"
    if table.id.startswith("ship.space.meetings.by_starport.") and isinstance(row, str) and row:
        ship = rules.ship.space.meetings.types[row[0]]
        return capital(ship + " (a pirate)" * ("P" in row[1:]) + ", with a small craft" * ("*" in row))
    return capital(shorten(_worded(rules, table.id, row), LONGEST_LABEL, placeholder="…"))


def _worded(rules: Rulebook, path: str, row: object) -> str:
    """As `text/row.toml` has it or, failing that, as the row itself does. A pair's figure is a detail."""
    first, second = map(_words, row if isinstance(row, tuple) and len(row) == 2 else (row, ""))
    first = first or "nothing"
    while path:
        if ways := rules.text(f"row.{path}.{first.replace(' ', '_')}") or rules.text(f"row.{path}"):
            return fill(ways[0], {"first": first, "second": second})
        path = path.rpartition(".")[0]
    return first if second in ("", "0") else f"{first} ({second})"


def _words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case str():
            # An id or a step's name has no spaces.
            return SLOT.sub("…", value) if " " in value else value.replace("_", " ").replace(".", " ")
        case list() | tuple():
            return ", ".join(map(_words, value))
        case BaseModel():
            return _words(value.model_dump(exclude_defaults=True))
        case dict():
            named = next((value[field] for field in _NAMING_FIELDS if value.get(field)), None)
            return _words(named or [_figure(key, it) for key, it in value.items() if key != "lines"])
    return f"{value:,g}" if isinstance(value, float) else name_of(value)


def _figure(key: str, value: object) -> str:
    if key in _UNITS:
        return _UNITS[key].format(_words(value))
    return _words(key) if value is True or value == 0 else f"{_words(key)} {_words(value)}"
