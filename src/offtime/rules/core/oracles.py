"""Rolling on the rulebook's oracle tables."""

import re
from collections.abc import Iterable

from offtime.engine.table import Name, Table
from offtime.model.records import DM, Roll
from offtime.model.world import World
from offtime.rulebook.prose import FORMS, capital
from offtime.rulebook.schemas.tables import CALL, MOST_CALLS, DiceOracle, Row
from offtime.rules.core.names import roll_local, roll_person, roll_ship_name
from offtime.rules.core.worlds import conditions

FREE_CALLS = 12
"""After so many, a table that can call itself takes its shortest way out."""


def roll_table(table: Table, id: str, world: World | None = None) -> str:
    """A row that fits the world, by default the party's, and has not come up lately. No dice are shown.

    It may be a player's own text, so put it in a slot, and never use it as a template.
    """
    return Reading(table, world or table.world, secret=True).of(id)


def by_group(table: Table) -> dict[str, list[str]]:
    """Every table's id, under its heading. The player's own come first."""
    tables, own = table.rules.tables, table.say("oracle.own_group")
    groups: dict[str, list[str]] = {name: [] for name in (own, *table.rules.text("oracle.groups"))}
    for id in sorted(tables.by_id, key=lambda id: tables.title(id).casefold()):
        groups.setdefault(tables.by_id[id].group or own, []).append(id)
    return {name: ids for name, ids in groups.items() if ids}


class Reading:
    """One result, with all that its row calls for. With no world, any row will do."""

    def __init__(self, table: Table, world: World | None, *, secret: bool = False) -> None:
        self.rolls: list[Roll] = []
        self._table, self._world, self._secret = table, world, secret
        self._words = conditions(table, world) if world else None
        self._tables = table.rules.tables
        self._calls = 0

    def of(self, id: str, *, mid_sentence: bool = False) -> str:
        if id not in self._tables.by_id:
            self._table.refuse("oracle.no_table", id=id)
        self._calls += 1
        if self._calls > MOST_CALLS:
            self._table.refuse("oracle.too_many_calls", id=id, most=MOST_CALLS)
        text = self._row(id).text
        if mid_sentence and text[0].isupper() and not self._is_a_name(id, text):
            text = text[0].lower() + text[1:]
        return CALL.sub(lambda call: self._called(call, mid_sentence), text)

    def _is_a_name(self, id: str, text: str) -> bool:
        """Whether a row's first capital is its own, or only comes of starting a line in a list."""
        oracle, names = self._tables.by_id[id], self._table.rules.names
        first, second, *_ = [*re.findall(r"\w+", text), ""]
        if first in ("A", "An", "The"):
            return False
        lists = (
            it for each in (names, *names.traditions.values()) for it in (each.she, each.he, each.family)
        )
        return (
            first == "I"
            or first != first.capitalize()
            or second[:1].isupper()
            or oracle.makes in ("person", "place")
            or bool(re.search(r"(?i)names?\b", f"{self._tables.title(id)} {oracle.group}"))
            or any(row.text[0].islower() for row in oracle.keyed.values())
            or any(first in it for it in lists)
            or any(first == it.name for it in self._table.all(World))
        )

    def _row(self, id: str) -> Row:
        oracle, depth = self._tables.by_id[id], self._tables.depth
        rows = oracle.keyed
        if self._words is not None:
            rows = {key: row for key, row in rows.items() if row.fits(self._words.__contains__)} or rows
        if self._calls > FREE_CALLS:
            least = min(map(depth, rows.values()))
            rows = {key: row for key, row in rows.items() if depth(row) == least}
        if not isinstance(oracle, DiceOracle):
            # What the player has rolled must not change what a story draws.
            deck = f"{'tables' if self._secret else 'oracle'}.{id}"
            light = {key for key, row in rows.items() if row.tone == "light"}
            return rows[self._table.draw(deck, [*rows], light=light)]
        name = Name(self._tables.title(id), oracle.id, "tables")
        self.rolls.append(roll := self._table.dice(name, oracle.dice, secret=self._secret))
        roll.table, thrown = oracle.id, oracle[roll.total]
        return thrown if thrown in rows.values() else self._table.pick(oracle.id, [*rows.values()])

    def _called(self, call: re.Match[str], mid_sentence: bool) -> str:
        before = call.string[: call.start()]
        if call["id"]:
            inside = not re.search(r'([.!?]”? |[“"])$', before) if before else mid_sentence
            words = FORMS[call["form"] or ""](self.of(call["id"], mid_sentence=inside or call["form"] == "a"))
        elif call[0] == "{ship}":
            words = roll_ship_name(self._table)
        elif tradition := self._table.rules.names.traditions.get(call["names"]):
            words, _ = roll_person(self._table, tradition=tradition)
        else:
            words, _ = roll_local(self._table, hex=self._world.hex if self._world else "")
        return capital(words) if re.search(r"[.!?]”? “?$", before) else words


def yes_or_no(table: Table, likelihood: str, dms: Iterable[DM] = ()) -> str:
    """The shade of the answer, from `yes_and` to `no_and`."""
    rules = table.rules.action.tasks.oracle
    roll = table.throw(table.name("task.oracle.name"), rules.likelihoods[likelihood], dms, dice=rules.dice)
    by = roll.margin if roll else -roll.margin - 1
    return ("yes" if roll else "no") + ("_and" if by >= rules.strongly else "" if by else "_but")
