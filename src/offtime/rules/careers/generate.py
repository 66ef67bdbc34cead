"""Finished characters, played by autoplay with no campaign."""

from collections.abc import Sequence

from offtime.engine.bulk import BulkTable
from offtime.model.character import Character
from offtime.model.errors import Refused, quoted
from offtime.model.life import Life
from offtime.model.settings import Settings
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rules.careers.begin import background, hopeful

MOST_TRIES = 2000
MOST_CAREERS = 5


def roll_character(
    seed: int | str,
    settings: Settings,
    careers: Sequence[str] = (),
    *,
    terms: int = 0,
    living: bool = False,
    home: World | None = None,
) -> Character:
    """`careers` in order, with `terms` completed in each, are met by rolling again, not by bending a throw.

    The character's id and those of their kit belong to no campaign.
    """
    check_request(settings, careers, terms)
    table = BulkTable(seed, settings)
    for _ in range(MOST_TRIES):
        table.now.counters.clear()
        life = hopeful(table, careers, terms, home)
        life.joins, life.insists = False, True
        table.run(background)
        who = life.who
        finished = table.find(Life) is None
        as_asked = not careers or [service.career for service in who.careers] == list(careers)
        if finished and as_asked and (who.alive or not living):
            return who
    raise Refused(f"Nobody completed that service in {MOST_TRIES:,} tries. Ask for fewer terms or careers.")


def check_request(settings: Settings, careers: Sequence[str], terms: int) -> None:
    rules = rulebook(settings).careers
    for career in careers:
        if career not in rules.services:
            raise Refused(
                f"There is no career called {quoted(career)}. Choose from {', '.join(rules.services)}."
            )
    if len(careers) > MOST_CAREERS:
        raise Refused(f"A character can be asked for at most {MOST_CAREERS} careers.")
    last = rules.life.last_term
    if (terms - last) * max(1, len(careers)) > 1:
        raise Refused(
            f"{terms:,} terms is out of reach: each term after the first {last} needs a natural 12."
            f" Ask for {last + 1} at most in one career, or {last} in each of several."
        )
