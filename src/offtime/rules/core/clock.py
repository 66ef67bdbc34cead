"""The only way that the date moves."""

from collections.abc import Callable, Iterable

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.now import Away

Calendar = Callable[[Table], Iterable[int]]
_CALENDARS: list[Calendar] = []


def stops_the_clock(days_due: Calendar) -> Calendar:
    """Marks a function that gives the days on which something falls due. Time halts on each."""
    _CALENDARS.append(days_due)
    return days_due


def pass_days(table: Table, days: int, away: Away = "") -> None:
    """They pass once the calling step has ended, so queue whatever comes after them.

    While the party is `away`, deadlines and wounds run their course, but nobody can reach it.
    """
    table.then(run, days=days, away=away)


def come_back(table: Table) -> None:
    """Whatever could not reach the party catches up with it."""
    if table.now.away or table.now.busy:
        table.now.away, table.now.busy = "", False
        table.then_named(*table.rules.week.as_days_pass)


@step("clock.run")
def run(table: Table, days: int, away: Away = "", busy: bool = False) -> None:
    """Days that pass in an interruption are added to these, not taken out of them (ruling A19).

    While the party is `busy` in a scene, deadlines run, but other stories wait for the next week or move.
    """
    now = table.now
    end = now.day + max(0, days)
    now.day = min([end, *(day for due in _CALENDARS for day in due(table) if day > now.day)])
    # A jump is over only on arrival, and nothing within one brings the party back.
    now.away = "jump" if now.away == "jump" else away
    now.busy = busy
    table.then_named(*table.rules.week.as_days_pass)
    if now.day < end:
        table.then(run, days=end - now.day, away=away, busy=busy)
    elif now.away not in ("", "jump"):
        table.then(reappear)


@step("clock.reappear")
def reappear(table: Table) -> None:
    come_back(table)
