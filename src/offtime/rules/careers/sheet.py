"""A character's record in words, for the sheet, the timeline and the terminal."""

from collections import Counter
from itertools import groupby
from textwrap import fill as wrap
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.career import Gain, Service, Year
from offtime.model.character import HIGHEST_SCORE, Character, skill_label
from offtime.model.money import cr
from offtime.rulebook.prose import capital
from offtime.rules.careers.biography import biography
from offtime.rules.careers.service import career_title, force_in_words, ship_name
from offtime.rules.careers.tally import tally
from offtime.rules.careers.turning_points import move_in
from offtime.rules.core import kit

WIDTH = 78


class Ribbon(NamedTuple):
    id: str
    title: str
    times: int = 1


class Line(NamedTuple):
    """A line of the record that is not a year of service."""

    age: int
    title: str
    note: str
    gains: str


def ribbons(table: Table, years: list[Year]) -> list[Ribbon]:
    """In order of precedence."""
    medals = table.careers.life.decorations.medals
    won = Counter(year.medal for year in years)
    others = {
        "purple_heart": sum(year.purple_heart for year in years),
        "command": sum(year.combat and year.post == "command" for year in years),
        "combat": sum(year.combat for year in years),
    }
    earned = [Ribbon(id, medal.title, won[id]) for id, medal in reversed(medals.items())]
    earned += [Ribbon(id, table.say(f"record.ribbon.{id}"), times) for id, times in others.items()]
    return [ribbon for ribbon in earned if ribbon.times]


def years_of(who: Character) -> list[Year]:
    return [year for service in who.careers for year in service.years]


def terms_of(service: Service) -> list[list[Year]]:
    return [list(years) for _, years in groupby(service.years, lambda year: year.term)]


def before_service(table: Table, who: Character) -> list[Line]:
    lines = []
    if youth := who.youth:
        scores = ", ".join(f"{stat} {score}" for stat, score in youth.scores.items())
        lines.append(Line(youth.age, table.say("record.youth"), scores, _listed(youth.gains)))
    for course in who.schooling:
        lines.append(Line(course.age, course.school, course.outcome, _listed(course.gains)))
    return lines


def ageing(table: Table, year: Year) -> list[Line]:
    return [
        Line(
            it.age,
            table.say("record.ageing.title"),
            table.say("record.ageing.crisis") if it.crisis else "",
            _listed(it.losses) or table.say("record.ageing.no_loss"),
        )
        for it in year.aged
    ]


def left_with(service: Service) -> str:
    """A weapon may have been taken as a skill."""
    return ", ".join(it.gain.name if it.gain else it.result for it in service.muster)


def reckoning(table: Table, who: Character) -> dict[str, str]:
    """By heading, whatever the years leave unexplained on a finished sheet."""
    if not years_of(who) or not who.careers[-1].ended:
        return {}
    lapsed, unrecorded = tally(who)
    rows = {
        "lapsed": lapsed and table.say("record.lapsed", gains=_listed(lapsed), most=HIGHEST_SCORE),
        "since" if who.youth else "unrecorded": _listed(unrecorded),
    }
    return {table.say(f"record.label.{id}"): words for id, words in rows.items() if words}


def _listed(gains: list[Gain]) -> str:
    return ", ".join(it.name for it in gains)


def gains_of(year: Year) -> str:
    award = [Gain(year.award.skill, year.award.halves, year.duty)] if year.award else []
    return _listed(award + year.gains)


def happenings(table: Table, service: Service, year: Year) -> list[str]:
    """What a year brought, besides skills and ribbons."""
    before, move = move_in(service, year) or (None, None)
    slots = {
        "rank": year.promoted,
        "missed": year.passed_over or year.failed_exam,
        "rival": year.rival,
        "bonus": year.bonus,
        "verdict": year.verdict,
        "force": move and force_in_words(table, move.force),
        "branch": move and move.branch,
    }
    happened = {
        "new_force": before and move and before.force != move.force,
        "new_branch": before and move and before.branch != move.branch,
        "command": year.post == "command",
        "wounded": year.wounded,
        "injured": year.injured,
        "failed_course": year.failed_course,
        "tried": year.verdict,
        "commissioned": year.commissioned,
        "promoted": year.promoted and not year.commissioned,
        "passed_over": year.passed_over,
        "failed_exam": year.failed_exam,
        "rival": year.rival,
        "bonus": year.bonus,
    }
    return [table.say(f"record.year.{what}", **slots) for what, did in happened.items() if did]


def heading(table: Table, service: Service) -> str:
    """Such as `Imperial Navy, Gunnery: Lieutenant (O3), 4 terms`."""
    where = ", ".join(filter(None, [service.force or career_title(table, service), service.branch]))
    code = service.code(service.grade)
    rank = f"{service.rank} ({code})" if code else service.rank
    terms = table.say("record.terms", terms=service.terms) if service.terms else ""
    return ": ".join(filter(None, [where, ", ".join(filter(None, [rank, terms]))]))


def skills(who: Character) -> list[str]:
    """Best first."""
    ranked = sorted(who.skills.items(), key=lambda skill: (-skill[1], skill[0]))
    return [skill_label(skill, halves) for skill, halves in ranked]


def facts(table: Table, who: Character) -> dict[str, str]:
    """By heading. What the character lacks is left out."""
    pension = sum(service.pension for service in who.careers)
    bounty = sum(service.bounty for service in who.careers)
    ship = "record.ship_paid" if who.ship_years_paid else "record.ship"
    rows = {
        "homeworld": who.homeworld,
        "schooling": ", ".join(f"{it.school} ({it.outcome})" for it in who.schooling),
        "cash": cr(who.cash),
        "pension": pension and table.say("record.pension", pension=pension),
        "bounty": bounty and cr(bounty),
        "tas": who.tas and table.say("record.member"),
        "ship": who.ship and table.say(ship, ship=ship_name(table, who), years=who.ship_years_paid),
        "kit": ", ".join(kit.label(table, item) for item in who.kit),
    }
    return {table.say(f"record.label.{id}"): capital(words) for id, words in rows.items() if words}


def sheet_text(table: Table, who: Character) -> str:
    def row(label: str, words: str) -> str:
        lead = f"{label:<12}"
        return wrap(
            words, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
        )

    def dated(age: int, *notes: str) -> str:
        return row(table.say("record.age", age=age) if age else "", "; ".join(filter(None, notes)))

    worn = [it.title + (f" ×{it.times}" if it.times > 1 else "") for it in ribbons(table, years_of(who))]
    lists: dict[str, list[str]] = {
        "title": [who.title] if who.title else [],
        "pronouns": [who.pronoun],
        "wounds": [f"{stat} −{lost}" for stat, lost in who.wounds.items()],
        "skills": skills(who),
        # Half a level and none are both written as 0.
        "halves": sorted(skill for skill, halves in who.skills.items() if halves == 1),
        "ribbons": worn,
    }
    lines = [
        table.say("record.title" if who.alive else "record.title_dead", who=who, upp=who.upp, age=who.age),
        "  ".join(f"{stat} {score}" for stat, score in who.scores.items()),
        "",
        *(row(table.say(f"record.label.{id}"), ", ".join(names)) for id, names in lists.items() if names),
        *(row(label, words) for label, words in facts(table, who).items()),
    ]
    if early := before_service(table, who):
        lines += ["", table.say("record.early"), *(dated(*line) for line in early)]
    for service in who.careers:
        lines += ["", heading(table, service)]
        for year in service.years:
            threw = table.say("record.threw", total=year.skill_throw.total) if year.skill_throw else ""
            notes = [year.title, *happenings(table, service, year), year.medal, threw, gains_of(year)]
            lines += [dated(year.age, *notes), *(dated(*line) for line in ageing(table, year))]
        if service.muster:
            lines.append(row(table.say("record.label.muster"), left_with(service)))
    if rest := reckoning(table, who):
        lines += ["", *(row(label, words) for label, words in rest.items())]
    life = [wrap(it, WIDTH, break_on_hyphens=False) for it in biography(table, who)]
    notes = [f"{table.say('record.label.notes')}\n{who.notes}"] if who.notes else []
    return "\n\n".join(["\n".join(lines), *life, *notes])
