"""Adding up a service record, to set it beside the sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from offtime.model.career import Gain
from offtime.model.character import Character
from offtime.model.life import Life
from offtime.rulebook.schemas.careers.skills import RAISES
from offtime.rules.careers.placing import WHOLE, gain


class Tally(NamedTuple):
    """What must be added to the record's gains to reach the sheet."""

    lapsed: list[Gain]
    """Half points of a characteristic that were never completed, and points above the highest score."""
    unrecorded: list[Gain]
    """Changes made in play or, where the record has no youth, skills that it does not explain."""


def gains_in_order(who: Character) -> Iterator[Gain]:
    yield from who.youth.gains if who.youth else ()
    for course in who.schooling:
        yield from course.gains
    for service in who.careers:
        for year in service.years:
            yield from filter(None, [year.award, *year.gains])
            yield from (loss for aged in year.aged for loss in aged.losses)
        yield from (roll.gain for roll in service.muster if roll.gain)


def tally(who: Character) -> Tally:
    at_first = who.scores | (who.youth.scores if who.youth else {})
    again = Life(who=replace(who, scores={**at_first}, skills={}))
    written: Counter[str] = Counter()
    for it in gains_in_order(who):
        gain(again, it)
        written[it.skill] += it.halves
    scores, skills = again.who.scores, again.who.skills
    raises = RAISES.items() if who.youth else ()
    lapsed = [Gain(name, WHOLE * (scores[stat] - at_first[stat]) - written[name]) for name, stat in raises]
    changes = [Gain(name, WHOLE * (who.scores[stat] - scores[stat])) for name, stat in raises]
    changes += [
        Gain(name, who.skills.get(name, 0) - skills.get(name, 0)) for name in sorted({*skills, *who.skills})
    ]
    return Tally(
        [it for it in lapsed if it.halves],
        [it for it in changes if it.halves or (it.skill in who.skills and it.skill not in skills)],
    )
