"""Finished characters, played by autoplay with no campaign."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from offtime.engine.bulk import BulkTable
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.errors import Refused, quoted
from offtime.model.life import Life
from offtime.model.person import Person
from offtime.model.settings import Settings
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rules.careers.begin import background, hopeful
from offtime.rules.careers.enlisting import path

MOST_TRIES = 2000
FRESH_START = 100
"""So many tries, and a life whose later careers keep failing is given up for another."""
MOST_CAREERS = 5
MOST_TERMS = 21


class CareerTable(BulkTable):
    """What nearly every career rule reads is kept in slots, which are the quickest place."""

    __slots__ = ("careers", "in_bulk", "switch")

    def __init__(self, seed: int | str, settings: Settings) -> None:
        super().__init__(seed, settings)
        self.careers, self.in_bulk = self.rules.plain_careers, True
        self.switch = (self.rules.usual_switches | settings.switches).__getitem__  # type: ignore[method-assign, assignment]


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

    A later career that falls short is rolled again from the end of the one before.
    The character's id and those of their kit belong to no campaign.
    """
    if careers or terms:
        check_request(settings, careers, terms)
    table = CareerTable(seed, settings)
    so_far: Life | None = None
    for tries in range(MOST_TRIES):
        if so_far and tries % FRESH_START:
            # A finished career never changes, so the copy shares those.
            life = table.add(deepcopy(so_far, {id(service): service for service in so_far.who.careers}))
            table.run(path)
        else:
            table.now.counters.clear()
            so_far, life = None, hopeful(table, careers, terms, home)
            life.joins, life.insists, life.term.hands_off = False, True, True
            table.run(background)
        who, served = life.who, life.who.careers
        if len(served) == len(so_far.who.careers if so_far else ()) or terms not in (0, served[-1].terms):
            continue
        if table.find(Life):
            so_far = life
        elif not life.next_wanted and (who.alive or not living):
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
            f" Ask for {last + 1} at most, in one career."
        )
    if (in_all := terms * len(careers)) > MOST_TERMS:
        raise Refused(f"That is {in_all} terms in all, which few live through. Ask for {MOST_TERMS} at most.")


def sheet_of(table: Table, person: Person) -> Character:
    """Full characteristics and skills, rolled through a career the first time that they are needed."""
    if person.sheet is None:
        career = table.rules.story.people.calling(person.role).career
        careers = [career] if career in table.careers.services else []
        seed, served = table.number("career", 0, 2**30), person.age - Character.age
        terms = max(1, min(table.rules.story.people.most_terms, served // table.careers.life.term_years))
        person.sheet = roll_character(seed, table.settings, careers, terms=terms, living=True)
        if home := table.find(World, person.home):
            person.sheet.homeworld = f"{home.name} ({home.uwp})"
        person.age = max(person.age, person.sheet.age)
    return replace(person.sheet, id=person.id, name=person.name, pronoun=person.pronoun, age=person.age)
