"""A service record, told as a life: where it began, the years that it turned on, and those between."""

import re
from collections import Counter
from collections.abc import Iterator

from offtime.engine.table import Table
from offtime.model.career import OFFICER, Service, Year
from offtime.model.character import Character
from offtime.model.world import World
from offtime.rules.careers.chapters import Chapter, chapters
from offtime.rules.careers.episodes import Episode
from offtime.rules.careers.narrator import Narrator, counted
from offtime.rules.careers.placing import WHOLE
from offtime.rules.careers.scouts import is_passed_over
from offtime.rules.careers.service import (
    INITIAL_TRAINING,
    branch_in_words,
    career_title,
    force_in_words,
    school_in_words,
    ship_name,
)

SHORTEST_STRETCH = 3
LONG_STRETCH = 6
"""It gets a sentence of its own, where a shorter one only leads up to the next."""
HOME_TRAITS = 3
"""A homeworld is known by one of so many of its most striking."""
OUT_OF_PLACE = {"low_tech": ("Computer",), "primitive": ("Computer", "Mechanics", "Rifle")}
"""Background skills that the dice can give, but that such a home would not be remembered for."""
LOW_BORN, HIGH_BORN = 4, 11
EXPERT = 3 * WHOLE


def biography(table: Table, who: Character) -> list[str]:
    """In paragraphs: youth, and then one for each career."""
    voice = Narrator(who, table.settings)
    paragraphs = [list(_youth(voice)), *(list(_career(voice, service)) for service in who.careers)]
    paragraphs[-1] += _afterwards(voice)
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _youth(voice: Narrator) -> Iterator[str]:
    who = voice.who
    home, _, profile = who.homeworld.partition(" (")
    uwp = re.match(r"\w{7}-\w", profile)
    fits = voice.rules.worlds.words_for(World(id="", name=home, uwp=uwp[0])) if uwp else frozenset()
    if home:
        traits = [it for it in voice.rules.data("text.biography")["home"] if it in fits][:HOME_TRAITS]
        yield voice.sentence(f"home.{voice.pick('home', traits or ['other'])}", home=home)
    unlikely = {skill for trait in fits for skill in OUT_OF_PLACE.get(trait, ())}
    if who.youth and (skill := voice.new_skill(it for it in who.youth.gains if it.skill not in unlikely)):
        soc = who.youth.scores.get("Soc", 7)
        family = "low" if soc <= LOW_BORN else "high" if soc >= HIGH_BORN else "other"
        yield voice.sentence(f"upbringing.{family}", skill=skill)
    served_as = {year.assignment for service in who.careers for year in service.years}
    for number, course in enumerate(it for it in who.schooling if it.school not in served_as):
        key = f"{'further' if number else 'school'}.{course.outcome}"
        yield voice.sentence(key, school=school_in_words(course.school))


def _career(voice: Narrator, service: Service) -> Iterator[str]:
    years, known = service.years, service.career in voice.careers.services
    if not (years and known and all(year.age for year in years)):
        if terms := service.terms or (years and years[-1].term):
            slots = {"career": career_title(voice, service), "terms": counted(terms, "term")}
            yield voice.sentence("unrecorded.known" if known else "unrecorded.other", **slots)
            if service.rank:
                yield voice.sentence("unrecorded.rank", rank=service.rank)
        return
    voice.rank = ""
    told, rest = chapters(voice.careers, voice.who, service)
    yield voice.sentence(f"joining.{_way_in(voice, service)}", **_joining(voice, service))
    yield from _training(voice, service, told[0].ordinary if told else rest)
    for chapter in told:
        if len(ordinary := _after_training(chapter.ordinary)) >= LONG_STRETCH:
            yield from _stretch(voice, ordinary)
        when = _when(voice, service, chapter, first=chapter is told[0])
        yield from Episode(voice, service, chapter, when).sentences()
    if len(rest := _after_training(rest)) >= SHORTEST_STRETCH:
        yield from _stretch(voice, rest)
    if any(year.grade == OFFICER for year in years) and years[-1].grade < OFFICER and not years[-1].injured:
        yield voice.sentence("sequel.lapsed")
    if service.ended:
        yield _leaving(voice, service, soon=bool(told) and len(rest) < SHORTEST_STRETCH)


def _way_in(voice: Narrator, service: Service) -> str:
    who, first = voice.who, service.years[0]
    if place := who.careers.index(service):
        before = who.careers[place - 1]
        if before.career == service.career:
            return "later.again"
        return f"later.{before.ended if before.ended in ('injured', 'refused') else 'other'}"
    course = who.schooling[-1] if who.schooling else None
    if service.drafted and service.refused_by:
        return (
            "drafted_after_all"
            if service.refused_by == _first_force(voice, service)
            else "refused_and_drafted"
        )
    if service.drafted:
        return "failed_and_drafted" if course and course.outcome == "failed" else "drafted"
    if course and course.school == first.assignment:
        return "academy"
    if first.grade >= OFFICER and not first.commissioned:
        return "officer"
    if service.refused_by:
        return "second_choice"
    return "other" if not course else "instead" if who.schooling[0].outcome == "failed" else "graduate"


def _first_force(voice: Narrator, service: Service) -> str:
    return service.moves[0].force if service.moves else service.force or career_title(voice, service)


def _joining(voice: Narrator, service: Service) -> dict[str, object]:
    return {
        "age": service.years[0].age,
        "force": force_in_words(voice, _first_force(voice, service)),
        "refused_by": force_in_words(voice, service.refused_by),
    }


def _training(voice: Narrator, service: Service, ordinary: list[Year]) -> Iterator[str]:
    """The first posting, and the trade that its first years taught."""
    name = service.moves[0].branch if service.moves else ""
    if voice.has_words("branch", name):
        branch = voice.words("branch", name)
    else:
        # The Free Traders have one department, which bears their name.
        branch = "" if name in _first_force(voice, service) else branch_in_words(voice, service, name)
    skill = voice.new_skill(gain for year in ordinary[:SHORTEST_STRETCH] for gain in year.gains)
    if key := _those_of(branch=branch, skill=skill):
        yield voice.sentence(f"training.{key}", branch=branch, skill=skill)


def _after_training(years: list[Year]) -> list[Year]:
    return [year for year in years if year.assignment != INITIAL_TRAINING]


def _when(voice: Narrator, service: Service, chapter: Chapter, *, first: bool) -> str:
    """By the years that led up to it, by the last year told, or by age."""
    year, ordinary = chapter.year, _after_training(chapter.ordinary)
    if year is service.years[0]:
        return voice.words("when", "first")
    leads_up = SHORTEST_STRETCH <= len(ordinary) < LONG_STRETCH
    if leads_up and (spent := _spent(voice, ordinary, but=year.assignment)):
        return voice.words("when", "after", years=spent, age=year.age)
    if len(ordinary) >= SHORTEST_STRETCH or first or voice.looked_ahead:
        return voice.words("when", "other", age=year.age)
    span = counted(len(ordinary) + 1, "year")
    return voice.words("when", "soon" if ordinary else "next", span=span, age=year.age)


def _spent(voice: Narrator, years: list[Year], but: str = "") -> str:
    """Such as `five years of garrison duty`. Empty if there is nothing to say that has not been said."""
    span = counted(len(years), "year")
    postings = Counter(
        "course" if it.duty and not voice.has_words("work", it.assignment) else it.assignment for it in years
    )
    if 2 * sum(it.combat for it in years) > len(years) and voice.is_new("fighting"):
        return voice.words("spent", "fighting", span=span)
    for most in (1, 2):
        main = dict(postings.most_common(most))
        share = sum(main.values()) * (but not in main)
        if 2 * share > len(years) and min(main.values()) > 1 and all(map(voice.is_new, main)):
            work = [voice.words("work", it) for it in main]
            return voice.words(
                "spent", "all" if 4 * share >= 3 * len(years) else "most", span=span, work=work
            )
    return ""


def _stretch(voice: Narrator, years: list[Year]) -> Iterator[str]:
    """Where they were spent, what they taught, and the rank that they brought."""
    spent = _spent(voice, years)
    gains = [gain for year in years for gain in year.gains]
    skill = "" if voice.has_told_enough_skills else voice.new_skill(gains, least=2 * WHOLE)
    rank = next((it.promoted for it in reversed(years) if it.promoted), "")
    rank = "" if rank == voice.rank else rank
    voice.rank = rank or voice.rank
    if spent or skill or rank:
        spent = spent or voice.words("spent", "other", span=counted(len(years), "year"))
        key = _those_of(skill=skill, rank=rank) or "other"
        yield voice.sentence(f"stretch.{key}", years=spent, skill=skill, rank=rank)


def _leaving(voice: Narrator, service: Service, *, soon: bool) -> str:
    """It may come `soon` after the last year that was told."""
    years, ended = service.years, str(service.ended)
    group = "parted" if voice.rank == service.rank != "" else "ended"
    if ended == "refused" and is_passed_over(service):
        ended = "outpaced"
    elif soon and ended == "left":
        ended = "left_soon"
    return voice.sentence(
        f"{group if voice.has_words(group, ended) else 'ended'}.{ended}",
        rank=service.rank or voice.words("ended", "no_rank"),
        age=years[-1].age + 1,
        span=counted(len(years), "year"),
        bounty=service.bounty,
    )


def _afterwards(voice: Narrator) -> Iterator[str]:
    who = voice.who
    if not (who.alive and who.careers and who.careers[-1].ended and who.careers[-1].years):
        return
    owned = who.ship_years_paid >= voice.careers.muster.ship_mortgage_years
    ship = who.ship and voice.words("ship", "owned" if owned else who.ship, ship=ship_name(voice, who))
    for skill, halves in voice.learned.most_common(1):
        if halves >= EXPERT and voice.is_new(skill):
            yield voice.sentence("afterwards.expert", skill=voice.words("skill", skill))
    if key := _those_of(pension=any(service.pension for service in who.careers), ship=ship):
        yield voice.sentence(f"afterwards.{key}", ship=ship)


def _those_of(**slots: object) -> str:
    """The key of the wording that has just the slots that are filled."""
    return "_and_".join(name for name, value in slots.items() if value)
