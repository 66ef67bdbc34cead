"""A sheet as a form, with a box for each thing on it. What is typed in a box goes to the same reader."""

from copy import deepcopy
from dataclasses import replace
from typing import cast, get_args

from offtime.engine.questions import Answer, Field
from offtime.engine.table import Table
from offtime.model.career import Service
from offtime.model.character import HIGHEST_SCORE, Character, Pronoun, Stat
from offtime.model.errors import quoted
from offtime.rules.careers.service import career_title
from offtime.rules.core import kit
from offtime.rules.core.wounds import BODY
from offtime.rules.sheets.careers import MOST_TERMS
from offtime.rules.sheets.facts import has_profile
from offtime.rules.sheets.figures import OLDEST
from offtime.rules.sheets.lexicon import OTHER, lexicon
from offtime.rules.sheets.lines import lines_of
from offtime.rules.sheets.parts import Part, parts_of
from offtime.rules.sheets.reading import LONGEST_NOTES, Reading, blank
from offtime.rules.sheets.scanning import Scan
from offtime.rules.sheets.settling import settle
from offtime.rules.sheets.skills import label

LONGEST_LIST = 20_000


def sheet_fields(table: Table, who: Character, *, in_play: bool = False) -> list[Field]:
    """Read them with `read_form`. Somebody `in_play` has a purse in `cash`, and may be hurt or owe money."""
    pronouns = {word: table.say(f"sheet.pronouns.{word}") for word in get_args(Pronoun)}
    membership = {word: table.say(f"sheet.{word}") for word in ("no", "yes")}
    ships = {
        "none": table.say("sheet.no_ship"),
        **{id: it.type for id, it in table.rules.ship.designs.items()},
    }
    mortgage = table.rules.careers.muster.ship_mortgage_years
    schooling = ", ".join(f"{it.school} ({it.outcome})" for it in who.schooling)
    fields = [
        table.field("sheet.name", "text", who.name),
        table.field("sheet.title", "text", who.title, required=False),
        table.field("sheet.pronoun", "select", who.pronoun, choices=pronouns),
        table.field("sheet.upp", "text", who.upp),
        table.field("sheet.age", "number", who.age, least=1, most=OLDEST),
        table.field("sheet.purse" if in_play else "sheet.cash", "credits", who.cash),
        table.field("sheet.skills", "lines", ", ".join(_skills(who)), required=False, most=LONGEST_LIST),
        table.field("sheet.kit", "lines", ", ".join(_kit(table, who)), required=False, most=LONGEST_LIST),
        *(it for nth, service in enumerate(_careers(who)) for it in _career_fields(table, service, nth)),
        table.field("sheet.further", "text", required=False),
        table.field("sheet.homeworld", "text", who.homeworld, required=False),
        table.field("sheet.schooling", "text", schooling, required=False),
        table.field("sheet.tas", "select", "yes" if who.tas else "no", choices=membership),
        table.field("sheet.ship", "select", who.ship if who.ship in ships else "none", choices=ships),
        table.field("sheet.years_paid", "number", min(who.ship_years_paid, mortgage), least=0, most=mortgage),
    ]
    for stat in BODY if in_play or who.wounds else ():
        fields.append(
            table.field(
                f"sheet.wounds.{stat}", "number", who.wounds.get(stat, 0), least=0, most=HIGHEST_SCORE
            )
        )
    return [*fields, table.field("sheet.notes", "lines", who.notes, required=False, most=LONGEST_NOTES)]


def read_form(table: Table, who: Character, answer: Answer) -> Reading:
    """Whatever was left as it stood is not read again, so an edit changes only what was edited."""
    before, who, lex = who, deepcopy(who), lexicon(table.rules)
    typed = {id: str(it) for id, it in answer.values.items()}
    if has_profile(typed["skills"]):
        table.refuse("sheet.whole_block")
    who.title, who.pronoun, who.age = typed["title"], cast(Pronoun, typed["pronoun"]), answer.number("age")
    who.cash = answer.number("purse" if "purse" in typed else "cash")
    who.homeworld, who.tas, who.notes = typed["homeworld"], typed["tas"] == "yes", typed["notes"]
    who.ship = "" if typed["ship"] == "none" else typed["ship"]
    who.ship_years_paid = answer.number("years_paid") if who.ship else 0
    who.wounds = {stat: lost for stat in BODY if stat in typed and (lost := answer.number(stat))}
    services = (_read_career(table, it, nth, answer) for nth, it in enumerate(_careers(who)))
    who.careers = [it for it in services if it]
    skills, new_skills = _sifted(typed["skills"], _skills(before))
    items, new_items = _sifted(typed["kit"], _kit(table, before))
    who.skills = {
        skill: before.skills[skill]
        for skill in before.skills
        if skill in {sorted(before.skills)[it] for it in skills}
    }
    who.kit = [who.kit[it] for it in items]
    changed = {
        "given name": typed["name"] * (typed["name"] != before.name),
        "upp": typed["upp"] * (typed["upp"] != before.upp),
        "career": typed["further"],
    }
    schooling = ", ".join(f"{it.school} ({it.outcome})" for it in who.schooling)
    if typed["schooling"] != schooling:
        who.schooling, changed["schooling"] = [], typed["schooling"]
    parts = [Part(heading, text, text, True) for heading, text in changed.items() if text]
    for heading, text in (("skills", new_skills), ("kit", new_items)):
        listed = parts_of(lex, lines_of(lex, text), ours=False)
        parts += [it._replace(heading=it.heading or heading) for it in listed]
    reading, scan = Reading(table, who), Scan(lex, parts)
    if who.title:
        scan.identity.titles[:0] = [who.title] * bool(scan.identity.titles)
    settle(reading, scan, whole=False, ours=False)
    return reading


def read_upp(table: Table, typed: str) -> dict[Stat, int]:
    reading = Reading(table, blank())
    settle(reading, Scan(lexicon(table.rules), [Part("upp", typed, typed, True)]), whole=False, ours=False)
    if reading.has_notes or not reading.entries:
        table.refuse("sheet.bad_upp", typed=quoted(typed))
    return reading.who.scores


def _skills(who: Character) -> list[str]:
    return [label(skill, halves) for skill, halves in sorted(who.skills.items())]


def _kit(table: Table, who: Character) -> list[str]:
    return [kit.label(table, item) for item in who.kit]


def _sifted(typed: str, shown: list[str]) -> tuple[list[int], str]:
    """The places of the entries that are still in a box, and whatever else is there."""
    rest, kept = f", {typed.replace(chr(10), ', ' + chr(10) + ', ')}, ", []
    for place in sorted(range(len(shown)), key=lambda it: -len(shown[it])):
        if (entry := f", {shown[place]}, ") in rest:
            rest = rest.replace(entry, ", ", 1)
            kept.append(place)
    return sorted(kept), rest.replace(", \n, ", "\n").strip(", ")


def _careers(who: Character) -> list[Service]:
    return who.careers or [Service(career="")]


def _career_fields(table: Table, service: Service, nth: int) -> list[Field]:
    fields = [
        table.field("sheet.career", "text", career_title(table, service), required=False),
        table.field("sheet.rank", "text", service.rank, required=False),
        table.field("sheet.terms", "number", service.terms, least=0, most=MOST_TERMS),
        table.field("sheet.pension", "credits", service.pension, least=0),
        *[table.field("sheet.bounty", "credits", service.bounty, least=0)] * bool(service.bounty),
    ]
    if service.years:
        fields[0] = replace(fields[0], hint=table.say("sheet.career_played_hint"))
    return [
        replace(it, id=_nth(it.id, nth), label=table.say("sheet.nth", label=it.label, nth=nth + 1))
        if nth
        else it
        for it in fields
    ]


def _nth(id: str, nth: int) -> str:
    return f"{id}{nth + 1}" if nth else id


def _read_career(table: Table, service: Service, nth: int, answer: Answer) -> Service | None:
    """Emptying its name removes a career."""
    lex = lexicon(table.rules)
    name, rank = (answer.text(_nth(it, nth)) for it in ("career", "rank"))
    terms, pension = (answer.number(_nth(it, nth)) for it in ("terms", "pension"))
    if not name and (service.career or not (rank or terms or pension)):
        return None
    career = lex.careers.get(lex.key(name), name.lower() or OTHER)
    if (name != career_title(table, service) and career != service.career) or not service.career:
        service = replace(service, career=career, force="", branch="", grade=0, years=[], muster=[], ended="")
    if rank != service.rank:
        service.rank, service.grade = rank, 0
    service.terms, service.pension = terms, pension
    service.bounty = answer.number(_nth("bounty", nth)) if service.bounty else 0
    return service
