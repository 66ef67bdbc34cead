"""A character's record in words, for the sheet, the timeline and the terminal."""

from collections import Counter
from itertools import groupby
from textwrap import fill as wrap
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.career import Service, Year
from offtime.model.character import Character, skill_label
from offtime.model.money import cr
from offtime.rulebook.prose import capital
from offtime.rules import kit
from offtime.rules.careers.biography import biography, career_title, ship_name

WIDTH = 78


class Ribbon(NamedTuple):
    id: str
    title: str
    times: int = 1


def ribbons(table: Table, years: list[Year]) -> list[Ribbon]:
    """In order of precedence."""
    medals = table.rules.careers.life.decorations.medals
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


def happenings(table: Table, year: Year) -> list[str]:
    """What a year brought, besides skills and ribbons."""
    slots = {"rank": year.promoted, "bonus": year.bonus, "verdict": year.verdict}
    happened = {
        "command": year.post == "command",
        "wounded": year.wounded,
        "injured": year.injured,
        "failed_course": year.failed_course,
        "tried": year.verdict,
        "commissioned": year.commissioned,
        "promoted": year.promoted and not year.commissioned,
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

    worn = [it.title + (f" ×{it.times}" if it.times > 1 else "") for it in ribbons(table, years_of(who))]
    lists = {"skills": skills(who), "ribbons": worn}
    lines = [
        table.say("record.title" if who.alive else "record.title_dead", who=who, upp=who.upp, age=who.age),
        "  ".join(f"{stat} {score}" for stat, score in who.scores.items()),
        "",
        *(row(table.say(f"record.label.{id}"), ", ".join(names)) for id, names in lists.items() if names),
        *(row(label, words) for label, words in facts(table, who).items()),
    ]
    for service in who.careers:
        lines += ["", heading(table, service)]
        for year in service.years:
            notes = [
                year.title,
                *happenings(table, year),
                year.medal,
                ", ".join(it.name for it in year.gains),
            ]
            lines.append(row(table.say("record.age", age=year.age), "; ".join(filter(None, notes))))
        if service.muster:
            lines.append(row(table.say("record.label.muster"), ", ".join(it.result for it in service.muster)))
    return "\n".join([*lines, "", wrap(biography(table, who), WIDTH)])
