"""The one reader of a whole character, whether pasted, uploaded or named on the command line."""

import re
from dataclasses import replace
from typing import Any

from offtime.engine.table import Table
from offtime.model.decoding import decoded
from offtime.model.errors import Refused
from offtime.model.text import printable
from offtime.rules.careers.character_json import KEYS, LARGEST_FILE, parsed, read_character
from offtime.rules.core.names import roll_person
from offtime.rules.sheets.kit import read_kit
from offtime.rules.sheets.lexicon import lexicon
from offtime.rules.sheets.lines import lines_of
from offtime.rules.sheets.other_json import as_sheet
from offtime.rules.sheets.own import Own, own_sheets
from offtime.rules.sheets.parts import Part, parts_of
from offtime.rules.sheets.reading import Reading, blank
from offtime.rules.sheets.scanning import Scan
from offtime.rules.sheets.settling import settle
from offtime.rules.sheets.skills import Skill, meanings, read_skills
from offtime.rules.sheets.things import Thing

LONGEST_SHEET = 60_000
MOST_LINES = 1500
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word file or a workbook",
    b"{\\rtf": "rich text",
    b"SQLite": "a campaign",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def text_of(data: bytes, file_name: str) -> str:
    if len(data) > LARGEST_FILE:
        raise Refused(
            f"{file_name} is too large to be one character. The limit is {LARGEST_FILE // 1024} KB."
        )
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refused(
                f"{file_name} seems to be {what}. Copy the character’s text out of it, and use that."
            )
    return decoded(data, file_name)


def read_sheet(table: Table, text: str) -> Reading:
    text = printable(text)
    if re.match(r'\s*(?:\{\s*["}]|\[\s*[{\[\]])', text):
        return _read_json(table, parsed(text))
    return _read_text(table, text)


def _read_text(table: Table, text: str) -> Reading:
    lex, ours = lexicon(table.rules), own_sheets(text)
    if ours[1:]:
        table.refuse("sheet.several", number=len(ours))
    own = ours[0] if ours else None
    text = own.sheet if own else text
    if len(text) > LONGEST_SHEET or text.count("\n") > MOST_LINES:
        table.refuse("sheet.too_long", most=LONGEST_SHEET, lines=MOST_LINES)
    parts = list(parts_of(lex, lines_of(lex, text), ours=bool(own)))
    scan = Scan(lex, [*_own_parts(table, own), *parts] if own else parts)
    if (number := len({it.value.upper() for it in scan.facts if it.kind == "upp"})) > 1:
        table.refuse("sheet.several", number=number)
    if not _is_a_sheet(scan):
        table.refuse("sheet.not_a_sheet")
    if own and not scan.identity.pronoun:
        told = {it.lower() for it in re.findall(r"\.\s(He|She)\s", text)}
        scan.identity.hinted = "she" if "she" in told else "he" if told else "they"
    reading = Reading(table, blank())
    settle(reading, scan, whole=True, ours=bool(own))
    if "name" in reading.lacks:
        reading.who.name = roll_person(table, reading.who.pronoun)[0]
        reading.fact("", "name", reading.who.name, table.say("sheet.why.no_name"))
    return reading


def _own_parts(table: Table, own: Own) -> list[Part]:
    name = (
        "".join(it.text for it in lines_of(lexicon(table.rules), own.name)) if own.is_markdown else own.name
    )
    return [Part("given name", name, name), Part("notes", own.notes, own.notes)]


def _is_a_sheet(scan: Scan) -> bool:
    identity, skilled = scan.identity, any(it.dashed or meanings(scan.lex, it)[0] for it in scan.skills)
    named = any(it.weight for it in identity.names)
    return bool(scan.facts or skilled or scan.things or scan.labelled or identity.stints or named)


def _read_json(table: Table, data: Any) -> Reading:
    if isinstance(data, list) and data[1:]:
        table.refuse("sheet.several", number=len(data))
    data = data[0] if isinstance(data, list) and data else data
    if not isinstance(data, dict):
        table.refuse("sheet.not_a_sheet")
    if {"party", "state"} <= data.keys():
        table.refuse("sheet.campaign")
    kit = data.get("kit", [])
    is_ours = "upp" in data and isinstance(data.get("skills"), dict) and isinstance(kit, list)
    if (
        is_ours
        and all(isinstance(it, dict) and "id" in it for it in kit)
        and ("id" in data or data.keys() <= KEYS)
    ):
        return _read_saved(table, data)
    return _read_text(table, as_sheet(lexicon(table.rules), data))


def _read_saved(table: Table, data: dict[str, Any]) -> Reading:
    """Names that were once typed in and not understood are looked up again."""
    lex, who = lexicon(table.rules), read_character(data)
    reading = Reading(
        table, replace(who, skills={}, kit=[]), is_saved=True, is_serious=bool(data.get("seriously_wounded"))
    )
    for fact, value in (("name", who.name), ("upp", who.upp), ("age", who.age), ("cash", who.cash)):
        reading.fact(str(value), fact, value)
    read_skills(reading, [_as_skill(*it) for it in who.skills.items()], armed=(), t4=True)
    things = []
    for item in who.kit:
        thing, is_bare = Thing(item.name, item.name, item.quantity), not item.value and item.kind == "gear"
        key = lex.key(item.name)
        if (
            not item.what
            and is_bare
            and item.condition == "working"
            and not item.contraband
            and any(key in it for it in (lex.wares, lex.ships, lex.tas))
        ):
            things.append(thing)
        elif item.what and item.what not in table.rules.gear.wares:
            reading.who.kit.append(replace(item, what=""))
            reading.add(
                item.name,
                table.say("sheet.became.kept", item=item.name),
                note=table.say("sheet.why.unknown_item"),
            )
        else:
            reading.who.kit.append(item)
    read_kit(reading, things, trained=who.skills, guess=False)
    if isinstance(ship := data.get("left_behind"), str):
        reading.add(ship, reading.left_out, note=table.say("sheet.why.left_behind"))
    for key in data.keys() - KEYS and [it for it in data if it not in KEYS]:
        line = as_sheet(lex, {key: data[key]})
        reading.add(line or key, reading.as_note(line), note=table.say("sheet.why.stray"))
    return reading


def _as_skill(name: str, halves: int) -> Skill:
    found = re.fullmatch(r"([^()]+) \(([^()]+)\)", name)
    return Skill(f"{name}-{halves / 2:g}", found[1] if found else name, halves, found[2] if found else "")
