"""Types for a table's references: to a skill, a ware, a step, a text, or an entry that the rules ask for.

    weapons: list[WareId]
    buy: dict[TradeCode, int]
    fine: Annotated[str, one_of("charge", lambda book: book.action.law.charges)]

Loading a table ignores them, so a campaign still opens with a pack that a later check would turn down.
`checking.py` runs each `Check` when a pack is taken in, with the whole rulebook to hand.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from offtime.model.character import STATS
from offtime.rulebook.prose import forms_by_slot, template_faults

if TYPE_CHECKING:
    from offtime.rulebook.book import Rulebook


class Arguments(NamedTuple):
    needed: set[str]
    taken: set[str]


@dataclass
class Known:
    """What a reference can point at."""

    book: Rulebook
    published: Rulebook
    steps: Mapping[str, Arguments]
    texts_used: set[str] = field(default_factory=set)
    """Filled in by `worded`. A pack may add these texts, and no others."""


@dataclass(frozen=True)
class Check:
    """Goes in `Annotated`, and gives the cause of each fault in a value."""

    causes: Callable[[Any, Known], Iterable[str]]


def one_of(kind: str, names: Callable[[Rulebook], Collection[str]], *also: str) -> Check:
    """A name from elsewhere in the rulebook, or one of `also`. A field that defaults to "" may be empty."""

    def causes(name: str, known: Known) -> Iterator[str]:
        if name not in also and name not in (there := names(known.book)):
            yield f"there is no {kind} called {name or '“”'}{hint(name, [*there, *also])}"

    return Check(causes)


def ever(check: Check) -> Check:
    """For a name that does no harm once a pack has removed what it named: its DM just never applies."""

    def causes(name: str, known: Known) -> Iterable[str]:
        return (
            check.causes(name, known) if any(check.causes(name, replace(known, book=known.published))) else ()
        )

    return Check(causes)


def either(check: Check) -> Check:
    """For names that may be joined, as in `towns|port`."""
    return Check(lambda text, known: (it for name in text.split("|") for it in check.causes(name, known)))


def step_given(*given: str, optional: bool = False) -> Check:
    """The name of a step that can be run with just these arguments."""

    def causes(name: str, known: Known) -> Iterator[str]:
        if name in known.steps:
            if not known.steps[name].needed <= {*given} <= known.steps[name].taken:
                yield f"the step {name} cannot be run from a table"
        elif name or not optional:
            yield f"there is no step called {name or '“”'}{hint(name, known.steps)}"

    return Check(causes)


def slots(given: str) -> Check:
    """A template, and what it will be filled with: `{who.they} {world} {fee.cr}` is a person, a name and
    a number."""
    return Check(lambda template, _: template_faults(template, forms_by_slot(given)))


def worded(*keys: str) -> Check:
    """An id that the rules put into words by a text, such as `healing.effect.{}`."""

    def causes(id: str, known: Known) -> Iterator[str]:
        for key in (key.format(id) for key in keys):
            known.texts_used.add(key)
            if not known.book.text(key):
                yield f"{id} needs some words in text.{key}"

    return Check(causes)


def having(*ids: str) -> Check:
    """A table, or a list, in which the rules look these up by name."""
    return Check(lambda there, _: (f"the rules cannot do without {id}" for id in ids if id not in there))


def shared_ids(kinds: str, ids: Iterable[str]) -> Iterator[str]:
    return (f"two {kinds} have the id {id}" for id, times in Counter(ids).items() if times > 1)


def at_least(least: int) -> Check:
    return Check(lambda number, _: [f"this must be {least} or more"] * (number < least))


def hint(name: str, known: Iterable[str]) -> str:
    near = get_close_matches(name, sorted(known), 1, cutoff=0.7)
    return f"; did you mean {near[0]}?" if near else ""


def world_word(*also: str) -> Check:
    """One of a spark's `needs`, with any words that the rule which picks it adds."""
    return either(ever(one_of("kind of world", lambda book: book.worlds.words, *also)))


FILLED = Check(lambda there, _: ["this cannot be empty"] * (not there))

StepName = Annotated[str, step_given()]
Skill = Annotated[str, ever(one_of("skill", lambda book: book.careers.skills.choices, *STATS))]
"""Or a bare characteristic."""
Difficulty = Annotated[str, one_of("difficulty", lambda book: book.action.tasks.difficulties)]
WareId = Annotated[str, one_of("ware", lambda book: book.gear.wares)]
LooseWareId = Annotated[str, ever(one_of("ware", lambda book: book.gear.wares))]
"""One that is only looked for in a traveller's kit."""
WeaponId = Annotated[WareId, one_of("row of the weapon matrix", lambda book: book.action.weapons.matrix)]
ArmourId = Annotated[str, one_of("armour", lambda book: book.action.combat.armour)]
CareerId = Annotated[str, ever(one_of("career", lambda book: book.careers.services))]
DesignId = Annotated[str, one_of("ship design", lambda book: book.ship.designs)]
TradeCode = Annotated[str, ever(one_of("trade code", lambda book: book.worlds.trade.codes))]
StarportClass = Annotated[str, one_of("starport", lambda _: [*"ABCDEX"])]
WorldWord = Annotated[str, world_word()]
Template = Annotated[str, slots("{who.they} {world}")]
"""Story text about a traveller on a world. For other slots, use `slots`."""
Divisor = Annotated[int, at_least(1)]
