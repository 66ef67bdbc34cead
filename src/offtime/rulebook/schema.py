"""The building blocks of every table's schema."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.rulebook.packs import Fault
from offtime.rulebook.references import Check, Known

T = TypeVar("T")
MOST_TABLE_DICE = 12
MOST_TABLE_ROWS = 10_000


def _readable(notation: str) -> str:
    try:
        read_dice(notation)
    except Refused as refused:
        raise ValueError(str(refused)) from None
    return notation


Notation = Annotated[
    str, BeforeValidator(lambda it: str(it) if type(it) is int else it), AfterValidator(_readable)
]
"""Dice, or a whole number."""


def _a_new(empty: Any) -> Any:
    # Given `list` itself, pydantic would spend longer looking for its signature.
    return Field(default_factory=lambda: empty.copy())


class Schema(BaseModel):
    # Building a validator only when its section is read keeps start-up short.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, protected_namespaces=())

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """Pydantic would deep-copy each `[]` and `{}`, which took most of the time to load a plot."""
        super().__init_subclass__(**kwargs)
        for name, default in [*vars(cls).items()]:
            if not name.startswith("_") and default in ([], {}):
                setattr(cls, name, _a_new(default))

    def faults(self, known: Known) -> Iterator[Fault]:
        """What a pack may not do with several fields together. Keys are within this table."""
        yield from ()


class Sourced(Schema):
    """A table that says where its numbers came from, for checking against the printed book."""

    source: str
    """`article`, a named book, or `house`."""
    confirmed: bool = True
    """False where the figures were recalled or proposed rather than seen."""


class DiceTable(Sourced, Generic[T]):
    """Rows keyed `4`, `2-5`, `3-` or `15+`. A total beyond either end reads the nearest row."""

    id: str = ""
    """Its dotted path in the rulebook, filled in on loading."""
    title: str
    dice: Notation
    rows: dict[str, T]

    def __getitem__(self, total: int) -> T:
        by_total = self.by_total
        if total not in by_total:
            total = min(by_total, key=lambda row: abs(row - total))
        return by_total[total]

    @cached_property
    def by_total(self) -> dict[int, T]:
        return {total: row for key, row in self.rows.items() for total in _span(key)}

    def faults(self, known: Known) -> Iterator[Fault]:
        if read_dice(self.dice).notation == "D66":
            yield from (Fault(f"rows.{key}", "D66 can never roll this row") for key in self.beyond_its_dice())

    def beyond_its_dice(self) -> list[str]:
        """The rows that only a DM could reach."""
        keys = {total: key for key in self.rows for total in _span(key)}
        lowest, highest = min(keys), max(keys)
        rolled = {keys.get(min(max(it, lowest), highest)) for it in read_dice(self.dice).results()}
        return [key for key in self.rows if key not in rolled]

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        dice = read_dice(self.dice)
        if dice.counting or len(dice.sides) > MOST_TABLE_DICE or max(dice.sides, default=0) > 100:
            raise ValueError(f"a table is read with a sum of at most {MOST_TABLE_DICE} dice")
        spread = sum(abs(term.times) * (term.dice + 1) for term in dice.terms) * max(dice.sides, default=0)
        if max(spread, sum(len(_span(key)) for key in self.rows)) > MOST_TABLE_ROWS:
            raise ValueError(f"a table can have at most {MOST_TABLE_ROWS:,} results")
        totals = [total for key in self.rows for total in _span(key)]
        if not totals:
            raise ValueError("the table has no rows")
        faults = []
        if twice := sorted(total for total, n in Counter(totals).items() if n > 1):
            faults.append(f"rows overlap at {_some(twice)}")
        lowest, highest = min(totals), max(totals)
        needed = set(dice.results())
        if dice.notation != "D66":
            # DMs can reach any row between the ends.
            needed.update(range(lowest, highest))
        if any(key.endswith("-") for key in self.rows):
            needed = {total for total in needed if total > lowest}
        if any(key.endswith("+") for key in self.rows):
            needed = {total for total in needed if total < highest}
        if gaps := sorted(needed.difference(totals)):
            faults.append(f"no row for {_some(gaps)} on {self.dice}")
        if faults:
            raise ValueError("; ".join(faults))
        return self


def _never_rolled(table: DiceTable[Any] | int, _: Known) -> Iterator[str]:
    if isinstance(table, DiceTable) and read_dice(table.dice).notation != "D66":
        yield from (f"{table.dice} can never roll the row {key}" for key in table.beyond_its_dice())


NO_DMS = Check(_never_rolled)
"""For a table that is rolled with no DM."""


def _span(key: str) -> range:
    found = re.fullmatch(r"(-?[0-9]{1,4})(?:-(-?[0-9]{1,4})|[-+])?", key)
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise ValueError(f"“{key}” is not a row; write 4, 2-5, 3- or 15+")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _some(totals: list[int]) -> str:
    return ", ".join(map(str, totals[:12])) + (" and more" if len(totals) > 12 else "")


class Switch(Schema):
    """A ruling that players will argue about."""

    title: str
    reason: str
    default: bool = False
