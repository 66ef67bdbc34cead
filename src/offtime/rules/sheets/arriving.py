"""A character from elsewhere joins a campaign."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.rules.core.party import MOST_TRAVELLERS, join
from offtime.rules.core.purse import note_arrears
from offtime.rules.core.wounds import injury_of
from offtime.rules.sheets.preview import looked_over
from offtime.rules.sheets.read import read_sheet
from offtime.rules.sheets.reading import Reading


@step("career.arrive", dice="careers")
def arrive(table: Table, saved: str) -> None:
    """With no questions: any doubts have been settled."""
    reading = read_sheet(table, saved)
    check_welcome(table, reading.who)
    _welcome(table, reading.character(), is_serious=reading.is_serious)


@step("party.look_over")
def look_over(table: Table, sheet: str) -> None:
    if not bring_in(table, read_sheet(table, sheet)) and not table.now.party:
        table.then_named(*table.rules.week.with_no_party)


def bring_in(table: Table, reading: Reading) -> bool:
    """Once the player has seen how the sheet was read. False if they think better of it."""
    check_welcome(table, reading.who)
    who = looked_over(table, reading)
    if who:
        _welcome(table, who, is_serious=reading.is_serious)
    return bool(who)


def check_welcome(table: Table, who: Character) -> None:
    if not who.alive:
        table.refuse("career.arrive.dead", who=who)
    if len(table.now.party) >= MOST_TRAVELLERS:
        table.refuse("career.arrive.full", most=MOST_TRAVELLERS)
    if who.ship and who.ship not in table.rules.ship.designs:
        table.refuse("career.arrive.ship", who=who, ships=list(table.rules.ship.designs))


def _welcome(table: Table, who: Character, *, is_serious: bool) -> None:
    who.id = table.new_id("c")
    for item in who.kit:
        item.id = table.new_id("i")
    join(table, table.add(who))
    if who.wounds:
        injury = injury_of(table, who)
        injury.serious = is_serious
        injury.heals_on = None if is_serious else table.now.day + table.rules.action.healing.rest_days
    note_arrears(table)
