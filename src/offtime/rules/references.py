"""Checking that what the rulebook names exists: steps to run, and wares to hand out."""

import inspect
from collections.abc import Iterator

from offtime.rulebook.book import Rulebook
from offtime.rulebook.checking import Fault
from offtime.rulebook.week import FIRST_BOX, LAST_BOX
from offtime.rules import game


def reference_faults(book: Rulebook) -> Iterator[Fault]:
    week = book.week
    for key, names in _named_steps(book).items():
        for name in filter(None, names):
            if name not in game.steps():
                yield Fault(key, f"there is no step called {name}")
            elif _needs_arguments(name):
                yield Fault(key, f"the step {name} cannot be run from a table")
    for box, step in ((FIRST_BOX, game.BOX_ONE), (LAST_BOX, "week.close")):
        if step not in week.boxes[box].does:
            yield Fault(f"week.boxes.{box}.does", f"a week cannot be played without {step}")
    wares = {
        "week.wants.armour": week.wants.armour,
        "week.wants.weapons": week.wants.weapons,
        "week.wants.tools": list(week.wants.tools.values()),
        "week.fares.berths": [fare.ticket for fare in week.fares.berths.values()],
    }
    for key, ids in wares.items():
        yield from (Fault(key, f"the price list has no {id}") for id in ids if id not in book.gear.wares)


def _named_steps(book: Rulebook) -> dict[str, list[str]]:
    week = book.week
    return {
        "week.as_days_pass": week.as_days_pass,
        "week.on_arrival": week.on_arrival,
        "week.encounter.rows": list(week.encounter.rows.values()),
        **{f"week.boxes.{number}.does": box.does for number, box in week.boxes.items()},
        **{f"events.chart.rows.{row}.does": [event.does] for row, event in book.events.chart.rows.items()},
    }


def _needs_arguments(step: str) -> bool:
    _, *parameters = inspect.signature(game.steps()[step].rule).parameters.values()
    return any(parameter.default is parameter.empty for parameter in parameters)
