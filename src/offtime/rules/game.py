"""The whole game: how it opens, how far it runs by itself, and what the player may do at any time."""

import inspect
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Any, Literal, NamedTuple

from offtime import rules
from offtime.engine.questions import Answer, Question
from offtime.engine.steps import STEPS, Call, Step
from offtime.engine.table import Table
from offtime.engine.turn import Policy, Turn, attentive, autoplay
from offtime.model.errors import Refused
from offtime.model.records import FinishedWeek

Mode = Literal["attentive", "until_something", "career", "setup", "week"]
BOX_ONE = "week.assemble"
FRESH_STARTS = ("career.later", "career.begin")
MOST_QUIET_WEEKS = 8


class Aside(NamedTuple):
    step: str
    menu: str
    label: str


@cache
def steps() -> Mapping[str, Step[...]]:
    """Every step, by its saved name."""
    for module in walk_packages(rules.__path__, f"{rules.__name__}."):
        import_module(module.name)
    return STEPS


def opening(*, party: int, ship: str, goal: str = "") -> list[Call]:
    travellers = [Call("career.begin") for _ in range(party)] or [Call("party.recruit")]
    ships = [Call("ship.start_with", {"design": ship})] if ship else []
    story = [Call("story.landfall"), Call("goal.first", {"kind": goal})]
    return [Call("travel.set_the_scene"), *travellers, *ships, *story, Call("week.box", {"number": 1})]


def play_week(turn: Turn) -> None:
    """As `play` in the mode `week` but quicker, for a caller that throws the turn away after a fault."""
    steps()
    turn.unattended = True
    turn.play(_week, only_asks=BOX_ONE)


def play(turn: Turn, mode: Mode) -> None:
    steps()
    turn.unattended = mode in ("week", "setup")
    turn.play(_POLICIES[mode])
    if not turn.progress.agenda:
        # Only skipping a faulty box can empty the agenda.
        turn.progress.agenda.append(Call("week.box", {"number": 1}))
        turn.play()


def run_on_mode(question: Question) -> Mode:
    return "career" if _in_a_career(question) else "until_something"


def asides(table: Table) -> list[Aside]:
    """What the player may start now. Most need somebody in the party."""
    if not table.now.party:
        return []
    return [
        Aside(it.name, table.say(f"engine.menu.{it.aside}"), table.say(f"{it.name}.aside"))
        for it in steps().values()
        if it.aside and (it.when is None or it.when(table))
    ]


def aside_call(table: Table, step: str, args: Mapping[str, Any]) -> Call:
    """An aside's arguments are optional ids, so that a page can say what to act on."""
    if step not in {aside.step for aside in asides(table)}:
        raise Refused("That cannot be done just now.")
    known = list(inspect.signature(steps()[step].rule).parameters)[1:]
    return Call(step, {name: str(value) for name, value in args.items() if name in known})


def _in_a_career(question: Question) -> bool:
    return question.step in steps() and steps()[question.step].dice == "careers"


def _weeks_finished(turn: Turn) -> int:
    return sum(isinstance(record, FinishedWeek) for record in turn.records)


def _until_something(question: Question, turn: Turn) -> Answer | None:
    if question.pace == "routine" and _weeks_finished(turn) < MOST_QUIET_WEEKS:
        return question.read(question.default)
    return attentive(question, turn)


def to_the_end_of_a_career(question: Question, turn: Turn) -> Answer | None:
    """Whether another career follows, and who comes next, are left to the player."""
    in_the_career = _in_a_career(question) and question.id not in FRESH_STARTS
    return autoplay(question, turn) if in_the_career else attentive(question, turn)


def _setup(question: Question, turn: Turn) -> Answer | None:
    return None if question.id == BOX_ONE else autoplay(question, turn)


def _week(question: Question, turn: Turn) -> Answer | None:
    return None if question.id == BOX_ONE and _weeks_finished(turn) else autoplay(question, turn)


_POLICIES: dict[Mode, Policy] = {
    "attentive": attentive,
    "until_something": _until_something,
    "career": to_the_end_of_a_career,
    "setup": _setup,
    "week": _week,
}
