"""Reading a character sheet as players type one."""

import re
from difflib import get_close_matches

from offtime.engine.table import Table
from offtime.model.character import HIGHEST_SCORE, STATS, Stat
from offtime.model.ehex import value_of
from offtime.model.errors import quoted
from offtime.model.item import Item
from offtime.rules.core.kit import named_item

HIGHEST_LEVEL = 15
_SKILL = re.compile(r"(.*?[^\s:(–-])[\s:–-]*(?:\(([0-9]{1,2})\)|([0-9]{1,2})(\.5|\.0)?)")


def read_upp(table: Table, typed: str) -> dict[Stat, int]:
    """`7A8695` in either case, or six numbers."""
    words = re.split(r"[\s,]+", typed.upper())
    digits = words if len(words) > 1 else list(words[0])
    scores = [int(digit) if re.fullmatch("[0-9]{2}", digit) else _digit(digit) for digit in digits]
    if len(scores) != len(STATS) or not all(1 <= score <= HIGHEST_SCORE for score in scores):
        table.refuse("sheet.bad_upp", typed=quoted(typed))
    return dict(zip(STATS, scores, strict=True))


def read_skills(table: Table, typed: str) -> dict[str, int]:
    """Half levels by T4 name, from `Rifle-2, Admin-(1), Pilot 1.5`. Older names are mapped (ruling B44)."""
    t4_names = table.rules.careers.skills.t4_names
    skills: dict[str, int] = {}
    for entry in _entries(typed):
        found = _SKILL.fullmatch(entry.replace("’", "'"))
        if not found or int(found[2] or found[3]) > HIGHEST_LEVEL or not re.search(r"[^\W\d]", found[1]):
            table.refuse("sheet.bad_skill", typed=quoted(entry))
        name = found[1]
        if name.lower() not in t4_names and (near := get_close_matches(name.lower(), t4_names, 1, 0.8)):
            table.refuse("sheet.near_skill", typed=quoted(name), near=t4_names[near[0]])
        name = t4_names.get(name.lower(), name)
        skills[name] = (
            skills.get(name, 0) + 2 * int(found[2] or found[3]) + bool(found[2] or found[4] == ".5")
        )
    return skills


def write_skills(skills: dict[str, int]) -> str:
    """With halves as decimals, because `Rifle-0` would not say whether a half lies behind it."""
    return ", ".join(f"{skill}-{halves / 2:g}" for skill, halves in sorted(skills.items()))


def read_kit(table: Table, typed: str) -> list[Item]:
    """From `rifle, 2 daggers, lucky coin`."""
    counted = (re.fullmatch(r"(?:([1-9][0-9]{0,2})(?: ?[x×])? )?(.+)", entry) for entry in _entries(typed))
    return [named_item(table, found[2], int(found[1] or 1)) for found in counted if found]


def _entries(typed: str) -> list[str]:
    return [" ".join(entry.split()).rstrip(".") for entry in re.split(r"[,;\n]", typed) if entry.strip(" .")]


def _digit(digit: str) -> int:
    return (value_of(digit) or 0) if len(digit) == 1 else 0
