"""Lines that come up every week or two, kept from repeating."""

from collections.abc import Mapping, Sequence

from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.rulebook.prose import SLOT, fill
from offtime.rules.core.sparks import not_lately, recent_sparks


def fresh(table: Table, key: str) -> str:
    """One of the rulebook's templates for `key` that has not been used lately."""
    return fresh_from(table, key, table.rules.text(key))


def log_fresh(table: Table, key: str, /, *, kind: str = "", **slots: object) -> None:
    """As `Table.log`, which keeps a wording from coming twice only within a week."""
    table.write(kind or key.partition(".")[0], fresh(table, key), **slots)


def fresh_from(table: Table, name: str, ways: Sequence[str]) -> str:
    return ways[int(not_lately(table, name, [str(n) for n in range(len(ways))]))]


def untold(table: Table, name: str, anecdotes: Sequence[str]) -> str:
    """Each is told once a year at most. After that, silence reads better than the same joke."""
    recent, year = recent_sparks(table, name), f"{table.now.day // YEAR}:"
    left = [n for n in range(len(anecdotes)) if f"{year}{n}" not in recent.used]
    if not left:
        return ""
    picked = table.pick(name, left)
    recent.used = [*(it for it in recent.used if it.startswith(year)), f"{year}{picked}"]
    return anecdotes[picked]


def as_plan(table: Table, key: str, label: str, sequel: str, **slots: object) -> str:
    """An option's label, retold. If the `sequel` begins with the traveller's name, this does not."""
    way = fresh(table, f"{key}.{'unnamed' if sequel.startswith('{who') else 'named'}")
    return fill(way, {**slots, "plan": label[0].lower() + label[1:]})


def named_in(template: str, slots: Mapping[str, object], *also: str) -> dict[str, object]:
    """Only these slots, so that a line is not linked to people whom it never mentions."""
    named = {*also, *(slot[1] for slot in SLOT.finditer(template))}
    return {name: value for name, value in slots.items() if name in named}
