"""Boxes 10 and 14, where one die decides whether anyone turns up."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.stories.jobs.patrons import meet


@step("chance.seek_patron")
def seek_patron(table: Table) -> None:
    """Rolled by default, but the article lets the player choose (ruling A20)."""
    options = [table.option(f"chance.patron.{way}") for way in ("roll", "find", "decline")]
    way = table.ask("chance.patron", options, pace="routine" if asked_to_stop(table) else "quiet").option
    if way == "find":
        table.log("chance.patron.chosen", kind="override")
    elif way == "decline":
        return
    elif not table.look_up(table.rules.week.seek_patron):
        if asked_to_stop(table):
            table.log("chance.patron.none", kind="quiet")
        return
    table.then(meet)


@step("chance.encounter")
def encounter(table: Table) -> None:
    if met := table.look_up(table.rules.week.encounter):
        table.then_named(met)
