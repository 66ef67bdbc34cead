"""Rolling on the rulebook's oracle tables."""

import re
from collections.abc import Set

from offtime.engine.table import Table
from offtime.model.world import World
from offtime.rulebook.prose import FORMS, capital
from offtime.rulebook.schemas.tables import CALL, MOST_CALLS, DiceOracle, Row
from offtime.rules.core.names import roll_person, roll_ship_name
from offtime.rules.core.sparks import not_lately
from offtime.rules.core.worlds import conditions

FREE_CALLS = 12
"""After so many, a table that can call itself takes its shortest way out."""


def roll_table(table: Table, id: str, world: World | None = None) -> str:
    """A row that fits the world, by default the party's, and has not come up lately. No dice are shown.

    It may be a player's own text, so put it in a slot, and never use it as a template.
    """
    return Reading(table, conditions(table, world or table.world)).of(id)


class Reading:
    """One result, with all that its row calls for. With no `words`, a row for any world will do."""

    def __init__(self, table: Table, words: Set[str] | None, *, secret: bool = True) -> None:
        self._table, self._words, self._secret = table, words, secret
        self._tables = table.rules.tables
        self._calls = 0

    def of(self, id: str) -> str:
        if id not in self._tables.by_id:
            self._table.refuse("oracle.no_table", id=id)
        self._calls += 1
        if self._calls > MOST_CALLS:
            self._table.refuse("oracle.too_many_calls", id=id, most=MOST_CALLS)
        return CALL.sub(self._called, self._row(id).text)

    def _row(self, id: str) -> Row:
        oracle, depth = self._tables.by_id[id], self._tables.depth
        rows = oracle.keyed
        if self._words is not None:
            rows = {key: row for key, row in rows.items() if row.fits(self._words)} or rows
        if self._calls > FREE_CALLS:
            least = min(map(depth, rows.values()))
            rows = {key: row for key, row in rows.items() if depth(row) == least}
        if not isinstance(oracle, DiceOracle):
            return rows[not_lately(self._table, f"tables.{id}", [*rows])]
        thrown = self._table.look_up(oracle, secret=self._secret)
        return thrown if thrown in rows.values() else self._table.pick(oracle.id, [*rows.values()])

    def _called(self, call: re.Match[str]) -> str:
        if call["id"]:
            words = FORMS[call["form"] or ""](self.of(call["id"]))
        else:
            words = roll_ship_name(self._table) if call[0] == "{ship}" else roll_person(self._table)[0]
        return capital(words) if re.search(r"[.!?]”? “?$", call.string[: call.start()]) else words
