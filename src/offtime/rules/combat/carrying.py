"""What travellers carry outside the port. The player says once whether that includes banned weapons."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.fight import Habits
from offtime.model.item import Item
from offtime.rules.core.kit import is_banned
from offtime.rules.core.party import first_names, present


def habits(table: Table) -> Habits:
    return table.find(Habits) or table.add(Habits())


def is_policed(table: Table) -> bool:
    return table.world.population > 0


def at_the_port(table: Table, item: Item) -> bool:
    """Contraband cannot be handed in, so it stays with its owner."""
    return _could_be_left(table, item) and not habits(table).carries_banned


def carried(table: Table, who: Character) -> list[Item]:
    return [item for item in who.kit if not at_the_port(table, item)]


def settle_habit(table: Table) -> None:
    """Ask, the first time that anyone owns a weapon that is banned where they are."""
    if habits(table).carries_banned is None and _banned_weapons(table):
        _ask(table)


@step("law.habit", dice="tasks", aside="party")
def change_habit(table: Table) -> None:
    _ask(table)


def _ask(table: Table) -> None:
    banned = _banned_weapons(table)
    here = table.say(f"law.habit.{'banned' if banned else 'none'}", world=table.world, weapons=banned)
    carries = table.confirm("law.habit", default=bool(habits(table).carries_banned), here=here)
    habits(table).carries_banned = carries
    table.log("law.habit.carries" if carries else "law.habit.leaves", party=first_names(table))


def _banned_weapons(table: Table) -> list[str]:
    items = (item for who in present(table) for item in who.kit if item.kind == "weapon")
    return sorted({table.phrase("law.habit.weapon", item=it) for it in items if _could_be_left(table, it)})


def _could_be_left(table: Table, item: Item) -> bool:
    return is_policed(table) and not item.contraband and is_banned(table, item, table.world)
