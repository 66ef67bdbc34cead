"""The one reader of a whole character, whether pasted, uploaded or named on the command line."""

import re
from typing import Any
from unicodedata import normalize

from offtime.engine.table import Table
from offtime.model.decoding import decoded
from offtime.model.errors import Refused
from offtime.model.text import printable
from offtime.rules.careers.character_json import LARGEST_FILE, parsed
from offtime.rules.core.names import roll_person
from offtime.rules.sheets.lexicon import lexicon
from offtime.rules.sheets.lines import lines_of
from offtime.rules.sheets.other_json import as_sheet
from offtime.rules.sheets.own import Own, own_sheets
from offtime.rules.sheets.parts import PROSE, Part, parts_of
from offtime.rules.sheets.reading import Reading, blank
from offtime.rules.sheets.saved import is_saved, read_saved
from offtime.rules.sheets.scanning import Scan
from offtime.rules.sheets.settling import MOST_ENTRIES, settle
from offtime.rules.sheets.skills import meanings

LONGEST_SHEET = 60_000
MOST_LINES = 1500
_JSON = re.compile(r'(?:\s*(?:```|//|#).*\n){0,5}\s*(?=\{\s*["}]|\[\s*[{\[\]])')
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
    text = normalize("NFC", printable(text))
    if found := _JSON.match(text):
        return _read_json(table, parsed(text[found.end() :].rstrip().removesuffix("```")))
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
    listed = (it.text for it in parts if it.heading not in PROSE)
    if sum(len(re.findall(r"[^,;\t]+", it)) for it in listed) > 2 * MOST_ENTRIES:
        table.refuse("sheet.too_much", most=MOST_ENTRIES)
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
    if is_saved(data):
        return read_saved(table, data)
    return _read_text(table, as_sheet(lexicon(table.rules), data))
