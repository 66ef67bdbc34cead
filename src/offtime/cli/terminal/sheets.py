"""What the terminal shows of where things stand."""

from rich.text import Text

from offtime.campaign.export.sheet import Sheet, character_sheet, ship_sheet
from offtime.cli.terminal.screen import ACCENT, QUIET, Screen, plain
from offtime.engine.table import Table
from offtime.model.calendar import date
from offtime.model.character import Character
from offtime.model.money import cr
from offtime.model.now import Week
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.model.thread import Thread
from offtime.rules.party import party


def show_status(screen: Screen, table: Table) -> None:
    """The date, the place, every purse, and this week's trail."""
    now, world = table.now, table.world
    purses = [f"{who.name} {cr(table.ledger.balance(who))}{_hurt(who)}" for who in party(table)]
    if SHIP_ACCOUNT in now.balances:
        purses.append(f"ship {cr(now.balances[SHIP_ACCOUNT])}")
    screen.show()
    screen.rule()
    screen.show(" · ".join([date(now.day), f"{world.name} {world.hex} {world.uwp}", *purses]))
    trail = [plain(_visit(table, box, die), QUIET if die else "") for box, die in table.get(Week).trail]
    if trail:
        screen.show(plain(" › ", QUIET).join(trail))


def show_party(screen: Screen, table: Table) -> None:
    for who in party(table):
        _sheet(screen, who.name, character_sheet(who, table.ledger.balance(who)))
    if ship := table.find(Ship):
        _sheet(screen, ship.name, ship_sheet(ship, table.now.balances))


def show_threads(screen: Screen, table: Table) -> None:
    threads = table.all(Thread, "open")
    screen.show()
    screen.rule("Unfinished business" if threads else "No unfinished business", ACCENT)
    for thread in threads:
        due = "" if thread.due is None else f" Due {date(thread.due)}."
        _row(screen, thread.kind.title(), thread.text + due)


def _sheet(screen: Screen, title: str, sheet: Sheet) -> None:
    screen.show()
    screen.rule(title, ACCENT)
    for heading, words in sheet.items():
        _row(screen, heading, words)


def _row(screen: Screen, heading: str, words: str) -> None:
    screen.show(Text.assemble(plain(f"{heading}: ", QUIET), plain(words)), indent=2)


def _hurt(who: Character) -> str:
    return " (hurt)" if any(who.wounds.values()) else ""


def _visit(table: Table, box: int, die: int | None) -> str:
    words = f"{box} {table.rules.week.boxes[box].title}{f' [{die}]' if die else ''}"
    return words.replace(" ", "\xa0")
