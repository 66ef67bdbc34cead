"""Checking that what the rulebook names exists: steps, wares, skills, patrons and kinds of world."""

import inspect
from collections.abc import Collection, Iterator

from offtime.model.character import STATS
from offtime.rulebook.book import SECTIONS, Rulebook
from offtime.rulebook.checking import hint
from offtime.rulebook.files import Data, published
from offtime.rulebook.packs import Fault, leaves
from offtime.rulebook.prose import SLOT
from offtime.rulebook.week import FIRST_BOX, LAST_BOX
from offtime.rules import game

_RUMOUR_NEEDS = {"near": "neighbour", "person": "person", "patron": "job", "mark": "job", "thing": "job"}
_KEYED_BY_NAME = ("buy", "sell", "by_starport")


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
    for id, frame in book.rumours.stock.frames.items():
        for slot, *_ in SLOT.findall(frame.text + frame.true + frame.false):
            if (need := _RUMOUR_NEEDS.get(slot)) and need not in frame.needs:
                yield Fault(f"rumours.stock.frames.{id}.needs", f"the slot {{{slot}}} needs {need} here")


def name_faults(book: Rulebook, pack: Data) -> Iterator[Fault]:
    """A misspelt name would break no rule: its mission or DM would just never come up."""
    for section in (it for it in SECTIONS if it in pack):
        for keys, (kind, known) in _vocabularies(book).items():
            named = _named(pack[section], keys)
            # A table may have a few words of its own, as a rumour has `neighbour`.
            allowed = {*known, *(name for _, name in _named(published(section), keys))} if named else set()
            for key, name in named:
                if name not in allowed:
                    yield Fault(f"{section}.{key}", f"there is no {kind} called {name}{hint(name, allowed)}")


def _vocabularies(book: Rulebook) -> dict[tuple[str, ...], tuple[str, Collection[str]]]:
    """What the names under each key must be."""
    patrons = book.jobs.patrons
    return {
        ("needs", "unless"): ("kind of world", book.worlds.words),
        ("by", "skill", "skills", "seller_skills"): ("skill", [*book.careers.skills.choices, *STATS]),
        ("patrons",): ("circle of patrons", [*patrons.circles, *patrons.errand_roles]),
        ("difficulty", "difficulties"): ("difficulty", book.action.tasks.difficulties),
        ("ware",): ("ware", book.gear.wares),
        ("buy", "sell"): ("trade code", book.worlds.trade.codes),
        ("by_starport",): ("starport", list(book.worlds.starport.rows.values())),
    }


def _named(data: Data, under: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each name with its key. Under some keys the names are values, and under others keys themselves."""
    found = []
    for keys, value in leaves(data):
        if keys and keys[-1] in under and isinstance(value, str):
            found += [(".".join(keys), name) for name in value.split("|") if name]
        elif len(keys) > 1 and keys[-2] in under and keys[-2] in _KEYED_BY_NAME and keys[-1] != "replace":
            found.append((".".join(keys[:-1]), keys[-1]))
    return found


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
