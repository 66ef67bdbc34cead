"""Telling the rulebook's checks which steps there are, and checking the names in its untyped sections."""

import inspect
from collections.abc import Collection, Iterator

from offtime.model.character import STATS
from offtime.rulebook.book import Rulebook, rulebook
from offtime.rulebook.checking import UNTYPED
from offtime.rulebook.files import Data, published
from offtime.rulebook.packs import Fault, leaves
from offtime.rulebook.prose import SLOT
from offtime.rulebook.references import Arguments, Known, hint, shared_ids, step_given
from offtime.rules import game

_RUMOUR_NEEDS = {"near": "neighbour", "person": "person", "patron": "job", "mark": "job", "thing": "job"}


def known_in(book: Rulebook) -> Known:
    steps = {}
    for name, step in game.steps().items():
        _, *parameters = inspect.signature(step.rule).parameters.values()
        needed = {it.name for it in parameters if it.default is it.empty}
        steps[name] = Arguments(needed, {it.name for it in parameters})
    return Known(book, rulebook(), steps)


def story_faults(known: Known) -> Iterator[Fault]:
    book, runnable = known.book, step_given(optional=True)
    for row, event in book.events.chart.rows.items():
        yield from (Fault(f"events.chart.rows.{row}.does", it) for it in runnable.causes(event.does, known))
    for keys, name in leaves(book.data("story.moments")):
        if keys[-1] == "then":
            yield from (Fault(".".join(("story.moments", *keys)), it) for it in runnable.causes(name, known))
    missions = [id for folio in book.jobs.missions.values() for id in folio.missions]
    yield from (Fault("jobs.missions", cause) for cause in shared_ids("missions", missions))
    for id, frame in book.rumours.stock.frames.items():
        for slot, *_ in SLOT.findall(frame.text + frame.true + frame.false):
            if (need := _RUMOUR_NEEDS.get(slot)) and need not in frame.needs:
                yield Fault(f"rumours.stock.frames.{id}.needs", f"the slot {{{slot}}} needs {need} here")


def name_faults(book: Rulebook, pack: Data) -> Iterator[Fault]:
    """A misspelt name would break no rule: its mission or DM would just never come up."""
    for section in (it for it in UNTYPED if it in pack):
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
        ("by", "skill", "skills"): ("skill", [*book.careers.skills.choices, *STATS]),
        ("patrons",): ("circle of patrons", [*patrons.circles, *patrons.errand_roles]),
        ("difficulty", "difficulties"): ("difficulty", book.action.tasks.difficulties),
        ("ware",): ("ware", book.gear.wares),
    }


def _named(data: Data, under: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each name with its key."""
    found = []
    for keys, value in leaves(data):
        if keys and keys[-1] in under and isinstance(value, str):
            found += [(".".join(keys), name) for name in value.split("|") if name]
    return found
