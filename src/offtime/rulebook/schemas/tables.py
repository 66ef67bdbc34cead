"""The schema of `data/tables/`: the oracles, a file for each.

A row can call for more:

    {table.motive}    a roll on that table; {table.relic.a} adds "a" or "an", and {table.relic.s} is plural
    {name}            a person's name; {name.iberian} is one from that tradition in `names.toml`
    {ship}            a ship's name
"""

import re
from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.rulebook.packs import Fault
from offtime.rulebook.references import Known, ever, having, hint, one_of, world_word
from offtime.rulebook.schema import MOST_TABLE_ROWS, NO_DMS, DiceTable, Schema, Sourced
from offtime.rulebook.schemas.sparks import Spark

CALL = re.compile(r"\{table\.(?P<id>[\w-]+)(?:\.(?P<form>[as]))?\}|\{name(?:\.(?P<names>\w+))?\}|\{ship\}")
LONGEST_ROW = 1000
MOST_CALLS = 100
"""For one result."""
DEEPEST_CALL = 20
NEEDED = (
    *("place", "place_name", "relic", "cargo", "ship_type", "organisation", "organisation_name"),
    *("motive", "secret", "complication", "cost", "worse", "opening", "clue", "danger"),
    *("name", "person", "bond", "named_place", "landmark", "custom", "world_trouble"),
)
"""The rules and the stories roll on these."""

Kind = Literal["person", "place", "item", "thread"]


class Row(Spark):
    text: Annotated[str, Field(pattern=r"\S", max_length=LONGEST_ROW)]

    @model_validator(mode="before")
    @classmethod
    def _from_plain_text(cls, row: Any) -> Any:
        return row if isinstance(row, dict) else {"text": row}

    @cached_property
    def calls(self) -> list[str]:
        """The tables that it rolls on."""
        return [call["id"] for call in CALL.finditer(self.text) if call["id"]] if "{" in self.text else []


class Oracle(Sourced):
    source: str = "house"
    title: str = ""
    group: str = ""
    """The heading that it is listed under."""
    makes: Kind | None = None
    """What its results most readily become."""

    @property
    def keyed(self) -> dict[str, Row]:
        """Its rows, by their totals or else by their places."""
        raise NotImplementedError


class ListOracle(Oracle):
    """Every row is as likely."""

    rows: Annotated[list[Row], Field(min_length=1, max_length=MOST_TABLE_ROWS)]

    @cached_property
    def keyed(self) -> dict[str, Row]:
        return {str(n): row for n, row in enumerate(self.rows, 1)}


class DiceOracle(Oracle, DiceTable[Row]):
    source: str = "house"
    title: str = ""

    @property
    def keyed(self) -> dict[str, Row]:
        return self.rows


def _either_kind(table: Any) -> Oracle:
    """Chosen here and not by a union, whose errors would speak of both kinds."""
    table = table if isinstance(table, dict) else {"rows": table}
    if "dice" not in table and not isinstance(table.get("rows"), dict):
        return ListOracle.model_validate(table)
    if isinstance(table.get("dice"), str) and isinstance(table.get("rows"), list):
        table = {**table, "rows": _numbered(table["dice"], table["rows"])}
    return DiceOracle.model_validate(table)


def _numbered(dice: str, rows: list[Any]) -> dict[str, Any]:
    try:
        totals = read_dice(dice).results() if len(read_dice(dice).sides) <= 3 else {}
    except Refused as refused:
        raise ValueError(str(refused)) from None
    if len(totals) != len(rows):
        raise ValueError(f"{dice} does not have {len(rows)} results; number the rows, or leave the dice out")
    return dict(zip(map(str, totals), rows, strict=True))


class Tables(Schema):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[Oracle, BeforeValidator(_either_kind)]]

    @property
    def by_id(self) -> dict[str, Oracle]:
        return self.__pydantic_extra__

    def title(self, id: str) -> str:
        return self.by_id[id].title or id.replace("_", " ").capitalize()

    def depth(self, row: Row) -> float:
        """How deep its calls go if each takes the shortest way out. Infinite if there is none."""
        return 1 + max((self._depths.get(id, 0) for id in row.calls), default=-1)

    @cached_property
    def _depths(self) -> dict[str, float]:
        depths = dict.fromkeys(self.by_id, inf)
        for depth in range(DEEPEST_CALL):
            ending = [
                id
                for id, table in self.by_id.items()
                if depths[id] == inf
                and any(all(depths.get(it, 0) < inf for it in row.calls) for row in table.keyed.values())
            ]
            depths.update(dict.fromkeys(ending, depth))
        return depths

    def faults(self, known: Known) -> Iterator[Fault]:
        yield from (Fault("", cause) for cause in having(*NEEDED).causes(self.by_id, known))
        for id, table in self.by_id.items():
            if not re.fullmatch(r"[\w-]+", id):
                yield Fault(id, "a table's id can have only letters, digits, _ and -")
            if self._depths[id] == inf:
                yield Fault(id, f"its calls go round without end, or more than {DEEPEST_CALL} tables deep")
            yield from (Fault(f"{id}.{at}", cause) for at, cause in table.faults(known))
            yield from (Fault(id, cause) for cause in NO_DMS.causes(table, known))
            for key, row in table.keyed.items():
                yield from (Fault(f"{id}.rows.{key}", cause) for cause in self._row_faults(row, known))

    def _row_faults(self, row: Row, known: Known) -> Iterator[str]:
        for word in (*row.needs, *row.unless):
            yield from world_word().causes(word, known)
        for id in (id for id in row.calls if id not in self.by_id):
            yield f"there is no table called {id}{hint(id, self.by_id)}"
        for id in (it["names"] for it in CALL.finditer(row.text) if it["names"]):
            yield from ever(one_of("tradition", lambda book: book.names.traditions)).causes(id, known)
        if stray := re.search(r"\{[^{}]{0,30}\}?|\}", CALL.sub("", row.text)):
            yield f"{stray[0]} is not a call; write one as {{table.motive}}, {{name}} or {{ship}}"
