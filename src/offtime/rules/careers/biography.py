"""A service record, told as a paragraph."""

from collections import Counter
from collections.abc import Iterator

from offtime.engine.table import Table
from offtime.model.career import Service
from offtime.model.character import Character
from offtime.rulebook.prose import capital, plural
from offtime.rules.careers.service import branch_in_words, force_in_words, school_in_words

_WORDS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = _WORDS.split()


def biography(table: Table, who: Character) -> str:
    sentences = list(_youth(table, who))
    for number, service in enumerate(who.careers):
        sentences += _career(table, who, service, later=number > 0)
    best = sorted((skill for skill in who.skills if who.level(skill)), key=lambda it: -who.skills[it])[:3]
    if who.alive and best:
        sentences.append(table.say("record.life.known_for", who=who, skills=best))
    if who.alive and who.ship:
        sentences.append(table.say("record.life.ship", who=who, ship=ship_name(table, who)))
    return " ".join(sentences)


def career_title(table: Table, service: Service) -> str:
    """A typed-in character may have a career that the rulebook does not."""
    career = table.rules.careers.services.get(service.career)
    return career.title if career else capital(service.career)


def ship_name(table: Table, who: Character) -> str:
    return next(
        (name.lower() for name, id in table.rules.careers.muster.ships.items() if id == who.ship), who.ship
    )


def _youth(table: Table, who: Character) -> Iterator[str]:
    if who.homeworld:
        yield table.say("record.life.born", who=who, home=who.homeworld.partition(" (")[0])
    for course in who.schooling:
        yield table.say(f"record.life.{course.outcome}", who=who, school=school_in_words(course.school))


def _career(table: Table, who: Character, service: Service, *, later: bool) -> Iterator[str]:
    years = service.years
    if not years or service.career not in table.rules.careers.services:
        career = career_title(table, service)
        yield table.say(
            "record.life.unrecorded", who=who, career=career, terms=_counted(service.terms, "term")
        )
        return
    how = "drafted" if service.drafted else "later" if later else "served"
    force, span = force_in_words(table, service.force), _counted(len(years), "year")
    yield table.say(
        f"record.life.{how}", who=who, force=force, span=span, branch=branch_in_words(table, service)
    )
    told = table.rules.data("text.record")["deed"]
    if deeds := Counter(year.assignment for year in years if year.assignment in told).most_common(3):
        seen = [_counted(times, told[name]) for name, times in deeds]
        yield table.say("record.life.deeds", who=who, deeds=seen)
    if wounds := sum(year.wounded for year in years):
        key = "record.life.wounds" if wounds > 1 else "record.life.wound"
        age = next(year.age for year in years if year.wounded)
        yield table.say(key, who=who, age=age, wounds=_counted(wounds, "wound"))
    yield from _honours(table, who, service)
    courses = (it.duty for it in years if it.duty.endswith(("School", "College")) and not it.commissioned)
    if schools := list(dict.fromkeys(courses)):
        yield table.say("record.life.schools", who=who, schools=schools[:4])
    if commission := next((year for year in years if year.commissioned), None):
        yield table.say("record.life.commissioned", who=who, age=commission.age)
    if service.ended:
        rank = service.rank or table.say("record.life.no_rank")
        yield table.say(f"record.life.ended.{service.ended}", who=who, rank=rank, age=years[-1].age + 1)


def _honours(table: Table, who: Character, service: Service) -> Iterator[str]:
    medals, years = table.rules.careers.life.decorations.medals, service.years
    won = [year for id in reversed(medals) for year in years if year.medal == id]
    if won:
        key = "record.life.medals" if len(won) > 1 else "record.life.medal"
        others = _counted(len(won) - 1, "other decoration")
        yield table.say(key, who=who, medal=medals[won[0].medal].won, age=won[0].age, others=others)
    for year in years:
        if year.verdict not in ("", "dishonoured", "condemned"):
            yield table.say(
                "record.life.tried",
                who=who,
                age=year.age,
                verdict=table.say(f"record.verdict.{year.verdict}"),
            )


def _counted(number: int, noun: str) -> str:
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else number} {noun if number == 1 else plural(noun)}"
