"""A service record, told as a life: where it began, the years that it turned on, and the stretches between.

It is worded from the record alone, with no dice, so it reads the same each time.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, groupby
from math import inf
from typing import Any, get_args

from offtime.engine.table import Table
from offtime.model.career import OFFICER, Gain, Service, Year
from offtime.model.character import Character
from offtime.model.world import World
from offtime.rulebook.prose import plural
from offtime.rules.careers.service import (
    INITIAL_TRAINING,
    branch_in_words,
    career_title,
    force_in_words,
    school_in_words,
    ship_name,
)
from offtime.rules.careers.turning_points import Kind, TurningPoint, move_in, turning_points

KINDS: tuple[Kind, ...] = get_args(Kind)
ALWAYS_TOLD = ("court_martial", "casualty", "commission", "rival")
FIRSTS = ("action", "command")
"""Worth telling once in a life."""
MOST_YEARS_TOLD = 5
"""In a life of one career. Each further career takes one from them all."""
SHORTEST_STRETCH = 3
MOST_STRETCHES = 2
LOW_BORN, HIGH_BORN = 4, 11
EXPERT = 3
WINDFALL = 10_000
_UNITS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"


def biography(table: Table, who: Character) -> list[str]:
    """In paragraphs: youth, and then one for each career."""
    telling = _Telling(table, who)
    paragraphs = [list(telling.youth()), *(list(telling.career(service)) for service in who.careers)]
    paragraphs[-1] += telling.afterwards()
    return [" ".join(sentences) for sentences in paragraphs if sentences]


class _Telling:
    """It remembers what it has said, so as not to say it twice."""

    def __init__(self, table: Table, who: Character) -> None:
        self.table, self.who = table, who
        self.medals = table.careers.life.decorations.medals
        self.skills_told: set[str] = set()

    def say(self, key: str, /, **slots: object) -> str:
        return self.table.say(f"biography.{key}", who=self.who, **slots)

    def words(self, group: str, name: str, /, **slots: object) -> str:
        """For mid-sentence. Whatever a house rule or another program has added gets the group's `other`."""
        key = name if self.table.rules.text(f"biography.{group}.{name}") else "other"
        return self.table.phrase(f"biography.{group}.{key}", who=self.who, name=name, **slots)

    def youth(self) -> Iterator[str]:
        who = self.who
        home, _, profile = who.homeworld.partition(" (")
        uwp = re.match(r"\w{7}-\w", profile)
        fits = self.table.rules.worlds.words_for(World(id="", name=home, uwp=uwp[0])) if uwp else frozenset()
        if home:
            kinds = (kind for kind in self.table.rules.data("text.biography")["home"] if kind in fits)
            yield self.say(f"home.{next(kinds, 'other')}", home=home)
        out_of_place = "Computer" if "low_tech" in fits else ""
        if who.youth and (
            skill := self._new_skill([it for it in who.youth.gains if it.skill != out_of_place])
        ):
            soc = who.youth.scores.get("Soc", 7)
            family = "low" if soc <= LOW_BORN else "high" if soc >= HIGH_BORN else "other"
            yield self.say(f"upbringing.{family}", age=who.youth.age, skill=skill)
        served_as = {year.assignment for service in who.careers for year in service.years}
        for number, course in enumerate(it for it in who.schooling if it.school not in served_as):
            key = f"{'further' if number else 'school'}.{course.outcome}"
            yield self.say(key, school=school_in_words(course.school))

    def career(self, service: Service) -> Iterator[str]:
        years = service.years
        known = service.career in self.table.careers.services
        if not (years or service.terms):
            return
        if not (years and known):
            career, terms = career_title(self.table, service), _counted(service.terms, "term")
            yield self.say("unrecorded.known" if known else "unrecorded.other", career=career, terms=terms)
            if service.rank:
                yield self.say("unrecorded.rank", rank=service.rank)
            return
        yield self._joining(service)
        told = self._worth_telling(service)
        runs = [list(run) for _, run in groupby(years, lambda year: id(year) in told)]
        stretches = sorted((run for run in runs if id(run[0]) not in told), key=len, reverse=True)
        for run in runs:
            if id(run[0]) in told:
                for year, soon in zip(run, cycle(("other", "next", "next_again"))):
                    when = self.words("when", "first" if year is years[0] else soon, age=year.age)
                    yield from self._year(service, year, told[id(year)], when)
            elif len(run) >= SHORTEST_STRETCH and run in stretches[:MOST_STRETCHES]:
                yield from self._stretch(service, run)
        if service.ended:
            yield from self._leaving(service)

    def _joining(self, service: Service) -> str:
        table, first = self.table, service.years[0]
        start = service.moves[0] if service.moves else None
        force = start.force if start else service.force or career_title(table, service)
        if service is not self.who.careers[0]:
            how = "later"
        elif service.drafted:
            how = {"": "drafted", force: "drafted_after_all"}.get(service.refused_by, "refused_and_drafted")
        elif any(course.school == first.assignment for course in self.who.schooling):
            how = "academy"
        elif first.grade >= OFFICER and not first.commissioned:
            how = "officer"
        else:
            how = "second_choice" if service.refused_by else "other"
        # The Free Traders have one department, which bears their name.
        branch = start and start.branch not in force and branch_in_words(table, service, start.branch)
        return self.say(
            f"joining.{how}",
            age=first.age,
            force=force_in_words(table, force),
            refused_by=force_in_words(table, service.refused_by),
            posted=self.words("joining", "posted", to=branch) if branch else "",
        )

    def _worth_telling(self, service: Service) -> dict[int, set[Kind]]:
        """By the identity of each year, since a record from elsewhere may give no ages.

        Of each kind the first is told, but the best medal, the biggest bonus and every trial.
        """
        careers = self.who.careers
        earlier = {it.kind for past in careers[: careers.index(service)] for it in turning_points(past)}
        blooded = next((it.age for past in careers for it in past.years if it.medal or it.wounded), inf)
        best: dict[tuple[Kind, int], TurningPoint] = {}
        for point in sorted(turning_points(service), key=self._merit, reverse=True):
            kind, year = point
            stale = (kind in FIRSTS and kind in earlier) or (kind == "action" and year.age > blooded)
            if not stale and (kind not in ("medal", "bonus") or self._merit(point)):
                best.setdefault((kind, id(year) if kind == "court_martial" else 0), point)
        told: dict[int, set[Kind]] = {}
        for kind, year in sorted(best.values(), key=lambda it: KINDS.index(it.kind)):
            if kind in ALWAYS_TOLD or id(year) in told or len(told) <= MOST_YEARS_TOLD - len(careers):
                told.setdefault(id(year), set()).add(kind)
        return told

    def _merit(self, point: TurningPoint) -> int:
        kind, year = point
        if kind == "medal" and year.medal in self.medals:
            return 1 + list(self.medals).index(year.medal)
        return year.bonus if kind == "bonus" and year.bonus >= WINDFALL else 0

    def _year(self, service: Service, year: Year, kinds: set[Kind], when: str) -> Iterator[str]:
        table = self.table
        where = self.words("where", year.assignment)
        _, move = move_in(service, year) or (None, None)
        slots: dict[str, Any] = {
            "where": where,
            "mishap": self.words("mishap", year.assignment, where=where),
            "medal": self.medals[year.medal].won if "medal" in kinds else "",
            "rank": year.promoted or year.passed_over or year.failed_exam,
            "rival": year.rival,
            "school": year.duty,
            "bonus": year.bonus,
            "force": move and force_in_words(table, move.force),
            "branch": move and branch_in_words(table, service, move.branch),
        }
        for key in self._what_happened(service, year, kinds):
            yield self.say(f"year.{key}", when=when, **slots)
            when = self.words("when", "same")

    def _what_happened(self, service: Service, year: Year, kinds: set[Kind]) -> Iterator[str]:
        """In the order of the year, with one sentence for all that came of the assignment itself."""
        if "new_force" in kinds and (move := move_in(service, year)):
            ladder = list(self.table.careers.career_of)
            before, after = (ladder.index(it.force) if it.force in ladder else 0 for it in move)
            yield "let_go" if after > before else "taken_on"
        elif "new_branch" in kinds:
            yield "new_branch"
        if crime := next((it for it in ("piracy", "smuggling") if it in kinds), None):
            yield crime
        if year.injured:
            yield "killed" if service.ended == "killed" else "casualty"
        elif year.wounded and "medal" in kinds:
            yield "wound_and_medal"
        elif "wound" in kinds:
            yield "wound"
        else:
            yield from [it for it in ("medal", "command", "action", "bonus") if it in kinds][:1]
        yield from (it for it in ("failed_course", "attache") if it in kinds and not year.commissioned)
        if year.verdict:
            yield f"tried.{year.verdict}"
        if year.commissioned:
            yield "commission." + ("at_school" if year.duty.endswith("School") else "other")
        elif year.rival:
            yield "rival.examined" if year.failed_exam else "rival.other"
        elif kinds & {"failed_exam", "passed_over"}:
            missed = year.failed_exam or year.passed_over
            won_later = any(it.promoted == missed and it.age > year.age for it in service.years)
            yield ("failed_exam" if year.failed_exam else "passed_over") + (
                ".at_first" if won_later else ".for_good"
            )
        if "crisis" in kinds and service.ended != "aged":
            yield "crisis"

    def _stretch(self, service: Service, years: list[Year]) -> Iterator[str]:
        """Where they were mostly spent, what they taught, and the rank that they brought."""
        postings = Counter(it.assignment for it in years if it.assignment != INITIAL_TRAINING).most_common(2)
        if not postings:
            return
        mostly = 2 * postings[0][1] > len(years)
        which = (
            "all"
            if years == service.years
            else "first"
            if years[0] is service.years[0]
            else "last"
            if years[-1] is service.years[-1] and service.ended
            else "next"
        )
        skill = self._new_skill([gain for year in years for gain in year.gains])
        yield self.say(
            "stretch." + ("mostly" if mostly else "mixed"),
            years=self.words("stretch.years", which, span=_counted(len(years), "year")),
            work=[self.words("stretch.work", name) for name, _ in postings[: 1 if mostly else 2]],
        )
        # The last rank of all is told on leaving.
        rank = next((it.promoted for it in reversed(years) if it.promoted not in ("", service.rank)), "")
        rank = "" if any(it.promoted == service.rank for it in years) else rank
        if gained := "_and_".join(name for name, it in (("skill", skill), ("rank", rank)) if it):
            yield self.say(
                f"stretch.{gained}.{'early' if which in ('first', 'all') else 'late'}", skill=skill, rank=rank
            )

    def _new_skill(self, gains: list[Gain]) -> str:
        """What the most of these went into, as something that a person can do."""
        halves: Counter[str] = Counter()
        for gain in gains:
            if gain.skill in self.who.skills and gain.skill not in self.skills_told:
                halves[gain.skill] += gain.halves
        skill = next((skill for skill, most in halves.most_common(1) if most > 1), "")
        self.skills_told.add(skill)
        return skill and self.words("skill", skill)

    def _leaving(self, service: Service) -> Iterator[str]:
        years = service.years
        rank = service.rank or self.words("ended", "no_rank")
        yield self.say(
            f"ended.{service.ended}",
            rank=rank,
            age=years[-1].age + 1,
            span=_counted(len(years), "year"),
            bounty=service.bounty,
        )
        marks = {"wounded": sum(it.wounded for it in years), "decorated": sum(bool(it.medal) for it in years)}
        several = [
            self.words(
                "ended", mark, times=_counted(times, "time") if times > 2 else self.words("ended", "twice")
            )
            for mark, times in marks.items()
            if times > 1
        ]
        if several:
            yield self.say("ended.in_all", marks=several)

    def afterwards(self) -> Iterator[str]:
        who = self.who
        if not (who.alive and who.careers and who.careers[-1].ended):
            return
        best = max(who.skills, key=who.skills.__getitem__, default="")
        ship = who.ship and self.words("ship", who.ship, ship=ship_name(self.table, who))
        pension = any(service.pension for service in who.careers)
        if who.level(best) >= EXPERT and best not in self.skills_told:
            yield self.say("afterwards.expert", skill=self.words("skill", best))
        if ship or pension:
            yield self.say(
                "afterwards." + ("both" if ship and pension else "ship" if ship else "pension"), ship=ship
            )


def _counted(number: int, noun: str) -> str:
    units = _UNITS.split()
    return f"{units[number] if number < len(units) else number} {noun if number == 1 else plural(noun)}"
