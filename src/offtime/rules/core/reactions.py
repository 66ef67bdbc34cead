"""How someone takes to the party."""

from collections.abc import Iterable
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.rulebook.prose import capital
from offtime.rules.core.cast import attitude, recall
from offtime.rules.core.circle import keep_in_mind
from offtime.rules.core.factions import seated_here
from offtime.rules.core.party import present
from offtime.rules.core.troubles import troubles_here

WORST, BEST = 2, 12


class Reaction(NamedTuple):
    total: int
    """From 2, violent, to 12, friendly."""
    word: str
    """As it reads after "was"."""

    @property
    def hostile(self) -> bool:
        return self.total <= 5

    @property
    def friendly(self) -> bool:
        return self.total >= 9


def reaction_dms(table: Table, person: Person | None = None, *, business: bool = False) -> list[DM]:
    rules, here = table.rules.story.reactions, present(table)
    veteran = any(
        service.terms >= rules.veteran_terms and service.career.lower() in rules.veteran_careers
        for who in here
        for service in who.careers
    )
    dms = [
        DM(table.say("cast.dm.veteran"), int(veteran)),
        DM(table.say("cast.dm.crowded"), -(table.world.population >= rules.crowded_population)),
    ]
    if troubles := troubles_here(table):
        worst = min(troubles, key=lambda it: it.reaction)
        dms.append(DM(capital(worst.name), worst.reaction))
    dms += [DM(capital(it.name), int(it.standing / rules.standing_for_a_dm)) for it in seated_here(table)]
    if business:
        skills = (DM(skill, who.level(skill)) for skill in rules.business_skills for who in here)
        dms.append(max(skills, key=lambda dm: dm.value))
    if person:
        feeling = attitude(table, person)
        dms.append(DM(table.say("cast.dm.favour" if feeling > 0 else "cast.dm.grudge"), feeling))
    return [dm for dm in dms if dm.value]


def react(
    table: Table,
    person: Person | None = None,
    *,
    business: bool = False,
    dms: Iterable[DM] = (),
    recalling: bool = True,
) -> Reaction:
    """With every DM, and the person's own memories. For `business`, Admin or Bribery counts.

    Without `recalling`, the journal has yet to name them, and their memories are the caller's to tell.
    """
    rules = table.rules.story.reactions
    if person and recalling:
        recall(table, person)
    roll = table.roll_on(rules.table, [*reaction_dms(table, person, business=business), *dms])
    # A natural 2 or 12 ignores DMs, and no DM makes anyone violent.
    if roll.natural in (WORST, BEST):
        roll.total, roll.dms = roll.natural, ()
    total = roll.natural if roll.natural == WORST else max(WORST + 1, min(BEST, roll.total))
    impression = (total >= rules.likes_from) - (total <= rules.dislikes_from)
    if person and impression and not person.attitudes:
        person.attitudes = {who.id: impression for who in present(table)}
        keep_in_mind(table, person)
    return Reaction(total, rules.table[total].word)


def attacks(table: Table, reaction: Reaction) -> bool:
    """Whether hostility comes to blows."""
    target = table.rules.story.reactions.table[reaction.total].attacks
    return target is not None and (not target or bool(table.throw(table.name("cast.dm.attack"), target)))
