"""Our own JSON, from this release or an earlier one."""

import re
from dataclasses import replace
from typing import Any

from offtime.engine.table import Table
from offtime.model.item import Item
from offtime.rules.careers.character_json import KEYS, read_character
from offtime.rules.sheets.kit import read_kit
from offtime.rules.sheets.lexicon import Lexicon, lexicon
from offtime.rules.sheets.other_json import as_sheet
from offtime.rules.sheets.reading import Reading
from offtime.rules.sheets.skills import Skill, label, read_skills
from offtime.rules.sheets.things import Thing


def is_saved(data: dict[str, Any]) -> bool:
    """Other programs use some of the same keys, but give no ids, list kit by name and may quote numbers."""
    kit = data.get("kit", [])
    has_items = isinstance(kit, list) and all(isinstance(it, dict) and "id" in it for it in kit)
    has_keys = "upp" in data and ("id" in data or data.keys() <= KEYS)
    is_quoted = "id" not in data and str(data.get("age")).isdecimal() and isinstance(data["age"], str)
    return has_keys and has_items and isinstance(data.get("skills"), dict) and not is_quoted


def read_saved(table: Table, data: dict[str, Any]) -> Reading:
    """Names that were once typed in and not understood are looked up again."""
    lex, who = lexicon(table.rules), read_character(data)
    is_serious = bool(data.get("seriously_wounded"))
    reading = Reading(table, replace(who, skills={}, kit=[]), is_saved=True, is_serious=is_serious)
    for fact in ("name", "upp", "age", "cash"):
        reading.fact(str(getattr(who, fact)), fact, getattr(who, fact))
    read_skills(reading, [_as_skill(*it) for it in who.skills.items()], armed=(), t4=True)
    things = []
    for item in who.kit:
        if _is_known_now(lex, item):
            things.append(Thing(item.name, item.name, item.quantity))
        elif item.what and item.what not in table.rules.gear.wares:
            # It comes from a campaign with another price list.
            reading.who.kit.append(replace(item, what=""))
            kept = table.say("sheet.became.kept", item=item.name)
            reading.add(item.name, kept, note=table.say("sheet.why.unknown_item"))
        else:
            reading.who.kit.append(item)
    read_kit(reading, things, trained=who.skills, guess=False)
    if isinstance(ship := data.get("left_behind"), str):
        reading.add(ship, reading.left_out, note=table.say("sheet.why.left_behind"))
    for key in (it for it in data if it not in KEYS):
        line = as_sheet(lex, {key: data[key]})
        reading.add(line or key, reading.as_note(line), note=table.say("sheet.why.stray"))
    return reading


def _as_skill(name: str, halves: int) -> Skill:
    found = re.fullmatch(r"([^()]+) \(([^()]+)\)", name)
    return Skill(label(name, halves), found[1] if found else name, halves, found[2] if found else "")


def _is_known_now(lex: Lexicon, item: Item) -> bool:
    is_bare = item == Item(id=item.id, name=item.name, quantity=item.quantity)
    return is_bare and any(lex.key(item.name) in it for it in (lex.wares, lex.ships, lex.tas))
