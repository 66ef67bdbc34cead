"""What the terminal shows of where things stand."""

from typing import NamedTuple

from rich.text import Text

from offtime.campaign.export.sheet import Sheet, character_sheet, ship_sheet
from offtime.cli.terminal.screen import ACCENT, QUIET, Screen, plain
from offtime.engine.table import Table
from offtime.model.calendar import date
from offtime.model.character import Character
from offtime.model.money import cr
from offtime.model.now import Week
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.rulebook.prose import capital
from offtime.rules.core.party import party
from offtime.rules.ship import crew


class Status(NamedTuple):
    standing: list[str]
    """The date, the place and every purse."""
    trail: list[str]


def status_of(table: Table) -> Status:
    now, world, chart = table.now, table.world, table.rules.week
    purses = [f"{who.name} {cr(table.ledger.balance(who))}{_hurt(who)}" for who in party(table)]
    if ship := table.find(Ship):
        purses.append(f"{ship.name} {cr(table.ledger.balance(SHIP_ACCOUNT))}")
    return Status(
        [date(now.day), f"{world.name} {world.hex} {world.uwp}", *purses],
        [f"{box} {chart.title_of(box)}{f' [{die}]' if die else ''}" for box, die in table.get(Week).trail],
    )


def show_status(screen: Screen, status: Status) -> None:
    screen.show()
    screen.rule()
    screen.row(status.standing)
    screen.row(status.trail, QUIET, between=" › ")


def show_party(screen: Screen, table: Table) -> None:
    for who in party(table):
        show_sheet(screen, who.name, character_sheet(who, table.ledger.balance(who)))
    if ship := table.find(Ship):
        show_sheet(screen, ship.name, ship_sheet(ship, table.now.balances))
        _show_crew(screen, table, ship)


def _show_crew(screen: Screen, table: Table, ship: Ship) -> None:
    known = {it.who.id: it for it in crew.shipmates(table)}
    for hand in crew.hands(table, ship):
        name, wage = crew.holder(table, hand).name, cr(crew.wage(table, ship, hand))
        show_row(screen, capital(hand.post), f"{name}, level {crew.level(table, hand)}, {wage} a month")
        if it := known.get(hand.who):
            want = f"Wanted {it.who.want}: {it.ending}." if it.ending else f"Wants {it.who.want}."
            tie = f" With {it.mate.name}: they {hand.tie}." if it.mate else ""
            skills = f" Also {', '.join(it.skills)}." if it.skills else ""
            screen.show(f"Loyalty {f'{it.loyalty:+}' if it.loyalty else 0}. {want}{tie}{skills}", indent=4)
    for post in crew.vacancies(table, ship):
        show_row(screen, capital(post), "Vacant")


def show_sheet(screen: Screen, title: str, sheet: Sheet) -> None:
    screen.show()
    screen.rule(title, ACCENT)
    for heading, words in sheet.items():
        show_row(screen, heading, words)


def show_row(screen: Screen, heading: str, words: str, indent: int = 2) -> None:
    screen.show(Text.assemble(plain(f"{heading}: ", QUIET), plain(words)), indent=indent)


def _hurt(who: Character) -> str:
    return " (hurt)" if any(who.wounds.values()) else ""
