"""Walking Chart A. Which steps a box runs, and where its die leads, are data in `week.toml`."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.now import Visit, Week
from offtime.model.records import FinishedWeek
from offtime.rulebook.schemas.week import LAST_BOX
from offtime.rules.core.clock import come_back, pass_days
from offtime.rules.core.purse import note_arrears
from offtime.rules.week.bills import sum_up


@step("week.box", dice="flowchart")
def enter_box(table: Table, number: int) -> None:
    if _has_gone(table, number):
        return
    week = table.get(Week)
    if number == 1:
        week.trail, week.events, week.done = [], [], []
    week.trail.append(Visit(number))
    table.then_named(*table.rules.week.boxes[number].does)
    table.then(leave_box, number=number)


@step("week.leave", dice="flowchart")
def leave_box(table: Table, number: int) -> None:
    note_arrears(table)
    if _has_gone(table, number):
        return
    exits = table.rules.week.boxes[number].exits
    if not isinstance(exits, int):
        die = table.roll_on(exits).total
        table.get(Week).trail[-1] = Visit(number, die)
        table.leave_dice_out()
        exits = exits[die]
    table.then(enter_box, number=exits)


def _has_gone(table: Table, number: int) -> bool:
    """A change of house rules can take away the box that the party is in. The week then ends."""
    if gone := number not in table.rules.week.boxes:
        table.log("lost.box", number=number)
        table.then(enter_box, number=LAST_BOX)
    return gone


@step("week.open", dice="flowchart")
def open_week(table: Table) -> None:
    week = table.get(Week)
    week.number, week.began, week.hex = week.number + 1, table.now.day, table.now.hex
    table.log("week.heading", number=week.number, world=table.world)
    come_back(table)


@step("week.close", dice="flowchart")
def close_week(table: Table) -> None:
    """A week in port is seven days, besides any that its scenes added (ruling A19)."""
    week = table.get(Week)
    week.weeks_here += 1
    sum_up(table)
    table.record(FinishedWeek(week.began, week.hex, [*week.trail], [*week.events]))
    pass_days(table, WEEK)
