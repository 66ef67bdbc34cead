"""A sheet as a form, with a box for each thing on it. What is typed in a box goes to the same reader."""

import re
from copy import deepcopy
from dataclasses import replace
from typing import cast

from offtime.engine.questions import Answer, Field
from offtime.engine.table import Table
from offtime.model.career import Service
from offtime.model.character import HIGHEST_SCORE, PRONOUNS, Character, Pronoun, Stat
from offtime.model.errors import quoted
from offtime.rules.careers.service import career_title
from offtime.rules.core import kit
from offtime.rules.core.wounds import BODY
from offtime.rules.sheets.careers import MOST_TERMS
from offtime.rules.sheets.facts import has_profile
from offtime.rules.sheets.figures import OLDEST
from offtime.rules.sheets.identity import Identity, without_grade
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
    pronouns = {word: table.say(f"sheet.pronouns.{word}") for word in PRONOUNS}
    membership = {word: table.say(f"sheet.{word}") for word in ("no", "yes")}
    ships = {
        "none": table.say("sheet.no_ship"),
        **{id: it.type for id, it in table.rules.ship.designs.items()},
    }
    mortgage = table.rules.careers.muster.ship_mortgage_years
    skills = ", ".join(label(*it) for it in sorted(who.skills.items()))
    held = ", ".join(kit.label(table, item) for item in who.kit)
    fields = [
        table.field("sheet.name", "text", who.name),
        table.field("sheet.title", "text", who.title, required=False),
        table.field("sheet.pronoun", "select", who.pronoun, choices=pronouns),
        table.field("sheet.upp", "text", who.upp),
        table.field("sheet.age", "number", who.age, least=1, most=OLDEST),
        table.field("sheet.purse" if in_play else "sheet.cash", "credits", who.cash),
        table.field("sheet.skills", "lines", skills, required=False, most=LONGEST_LIST),
        table.field("sheet.kit", "lines", held, required=False, most=LONGEST_LIST),
        *(it for nth, service in enumerate(_careers(who)) for it in _career_fields(table, service, nth)),
        table.field("sheet.further", "text", required=False),
        table.field("sheet.homeworld", "text", who.homeworld, required=False),
        table.field("sheet.schooling", "text", _schooling(who), required=False),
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
    lists = {"skills": _sift_skills(who, typed["skills"]), "kit": _sift_kit(table, who, typed["kit"])}
    changed = {
        "given name": typed["name"] * (typed["name"] != before.name),
        "upp": typed["upp"] * (typed["upp"] != before.upp),
        "career": typed["further"],
    }
    # Too short to be a UPP at all: the form comes back as typed, which is kinder than a preview.
    if changed["upp"] and sum(it.isalnum() for it in changed["upp"]) < len(who.scores):
        table.refuse("sheet.bad_upp", typed=quoted(changed["upp"]))
    if typed["schooling"] != _schooling(who):
        who.schooling, changed["schooling"] = [], typed["schooling"]
    parts = [Part(heading, text, text, True) for heading, text in changed.items() if text]
    for heading, text in lists.items():
        listed = parts_of(lex, lines_of(lex, text), ours=False)
        parts += [it._replace(heading=it.heading or heading) for it in listed]
    reading = Reading(table, who)
    # Somebody who has our Navigation means the same by it again.
    settle(
        reading,
        Scan(lex, parts),
        whole=False,
        ours=table.rules.sheets.skills.navigation.skill in before.skills,
    )
    return reading


def read_upp(table: Table, typed: str) -> dict[Stat, int]:
    reading = Reading(table, blank())
    settle(reading, Scan(lexicon(table.rules), [Part("upp", typed, typed, True)]), whole=False, ours=False)
    if reading.has_notes or not reading.entries:
        table.refuse("sheet.bad_upp", typed=quoted(typed))
    return reading.who.scores


def _sift_skills(who: Character, typed: str) -> str:
    """Keeps the skills that are still in their box, and returns whatever else is there."""
    for skill, halves in [*who.skills.items()]:
        found, typed = _taken(re.escape(label(skill, halves)), typed)
        if not found:
            del who.skills[skill]
    return typed


def _sift_kit(table: Table, who: Character, typed: str) -> str:
    """As for skills. An item whose number has changed is the same item, and keeps its value."""
    for item in sorted(who.kit, key=lambda it: -len(it.name)):
        one = re.escape(kit.label(table, replace(item, quantity=1)))
        found, typed = _taken(rf"(?:([1-9][0-9]{{0,5}}) (?:[x×] )?)?{one}", typed)
        if found:
            item.quantity = int(found[1] or 1)
        else:
            who.kit.remove(item)
    return typed


def _taken(entry: str, typed: str) -> tuple[re.Match[str] | None, str]:
    found = re.search(rf"(?<![^,;\n])[ \t]*{entry}[ \t]*(?:[,;](?![0-9]{{3}})|(?=\n)|$)", typed)
    return found, typed[: found.start()] + typed[found.end() :] if found else typed


def _schooling(who: Character) -> str:
    return ", ".join(f"{it.school} ({it.outcome})" for it in who.schooling)


def _careers(who: Character) -> list[Service]:
    return who.careers or [Service(career="")]


def _career(table: Table, service: Service) -> str:
    return service.force or career_title(table, service)


def _rank(service: Service) -> str:
    return f"{service.rank} ({service.code(service.grade)})".strip() if service.grade else service.rank


def _career_fields(table: Table, service: Service, nth: int) -> list[Field]:
    fields = [
        table.field("sheet.career", "text", _career(table, service), required=False),
        table.field("sheet.branch", "text", service.branch, required=False),
        table.field("sheet.rank", "text", _rank(service), required=False),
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
    name, branch, rank = (answer.text(_nth(it, nth)) for it in ("career", "branch", "rank"))
    terms, pension = (answer.number(_nth(it, nth)) for it in ("terms", "pension"))
    if not name and (service.career or not (rank or terms or pension)):
        return None
    if rank != _rank(service):
        service.rank, service.grade = without_grade(rank)
    if name != _career(table, service) or not service.career:
        typed = Identity(lex)
        typed.career(name or OTHER)
        if typed.stint.career != service.career:
            service = replace(service, years=[], moves=[], muster=[], ended="")
        service.career, service.force = typed.stint.career, typed.stint.force
    service.branch, service.terms, service.pension = branch, terms, pension
    service.bounty = answer.number(_nth("bounty", nth)) if service.bounty else 0
    return service
