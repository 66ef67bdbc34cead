"""How each part of a world is written. Every kind of file, and the world editor, goes by these."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from offtime.model.ehex import DIGITS, ehex
from offtime.model.errors import Refused, quoted

LONGEST_CELL = 200
DASHES = str.maketrans("‐‑‒–—−\xa0", "------ ")
_DIGIT = "[0-9A-Z?]"
# A name such as Caladan-5 has the same shape, but no figure among its first seven letters.
_PROFILE = (
    rf"(?=[A-EX?])(?<![^\W_])(?=.{{0,7}}[0-9?]|(?-i:[A-FX]{{7}}))(?<![A-Z0-9]-)([A-EX?])[ -]?"
    rf"({_DIGIT}{{3}})-?({_DIGIT}{{3}})"
)
UWP = re.compile(rf"{_PROFILE}(?: ?[-/] ?|[.:_])(?:TL ?)?([0-3][0-9]|{_DIGIT})(?![\w?])", re.IGNORECASE)
BARE_UWP = re.compile(rf"{_PROFILE} ?(?:TL[ -]?)?([01][0-9]|[0-9A-H])(?![\w?])", re.IGNORECASE)
"""With a space or nothing before the tech level, which could as well be the next field."""
HEX = r"[0-9]{4}|[0-9]{3}(?:\.0+)?|[0-9]{4}\.0+|[0-9]{1,2}(?:, ?|[-:/ \t])[0-9]{1,2}|[0-9]{2}\.[0-9]{2}"
LONE_HEX = re.compile(r"(?<![\w:/.-])[0-3][0-9][0-4][0-9](?![\w/-])")
"""Among other words, only four digits by themselves are a hex."""
PBG = "[0-9X?][0-9A-FX?]{2}"


class Sense(NamedTuple):
    """What a word or a mark says of a world."""

    bases: str = ""
    zone: str = ""
    giants: str = ""


NOTHING = Sense()
_SAID = {
    "naval, navy": Sense("N"),
    "scout, scouts, iiss": Sense("S"),
    "way station, waystation, scout way station": Sense("W"),
    "depot, naval depot": Sense("D"),
    "military, army, garrison": Sense("M"),
    "pirate, pirates, corsair": Sense("P"),
    "research, research station": Sense("R"),
    "tas, tas hostel": Sense("T"),
    "embassy, consulate, imperial consulate": Sense("E"),
    "green, unrestricted, gz": Sense(zone="G"),
    "amber, amb, yellow, az": Sense(zone="A"),
    "red, interdicted, interdiction, rz": Sense(zone="R"),
    "giant, gas giant, gas giants, gasgiant, gg": Sense(giants="1"),
    "no giant": Sense(giants="0"),
    "nothing, none, n/a, no base, no bases": NOTHING,
}
WORDS = {word: sense for words, sense in _SAID.items() for word in words.split(", ")}
MEANINGS = [words.partition(",")[0] for words in _SAID]
_LONGEST_FIRST = "|".join(sorted(WORDS, key=len, reverse=True))
WORD = (
    rf"(?i:(?:(?:travel )?(?:zone|code) |(no |[0-9] (?=g)))?({_LONGEST_FIRST})"
    r"(?: bases?| zones?)?(?:(?: ?[:=] ?|(?=[0-9]))(yes|none|no|true|false|[yn0-9])\b)?)(?![\w'’-])"
)
"""One of those, perhaps with an answer or a count, as in `Naval base: no` or `2 gas giants`."""
_ZONES = {
    **{letter.lower(): letter for letter in "GARBFU"},
    **dict.fromkeys(("no", "safe", "normal", "open", "false", "0"), "G"),
    "caution": "A",
    "blue": "B",
    "forbidden": "F",
    "unabsorbed": "U",
}
_YES = {"yes", "y", "true", "x", "✓", "✔", "☑", "✅", "*", "•", "present"}
_NO = {"no", "n", "false", "0", "none", "absent", "not present", "✗", "✘", "☐", "❌"}


def code(text: str, digits: int = 0) -> str:
    """A spreadsheet takes a code for a number: it drops leading zeros, and may add a point."""
    if text.isalnum() and text.isascii() and len(text) >= digits:
        return text.upper()
    tidy = normalize("NFKC", text).translate(DASHES).upper().strip("'=\"")
    number = re.fullmatch(r"([0-9]+)(?:[.,]0+)?", tidy)
    return number[1].zfill(digits) if number else tidy


def hex_in(text: str) -> str:
    """Four digits, which may lie outside the sector, or nothing."""
    written = code(text).strip("()[]# ")
    if not re.fullmatch(HEX, written):
        return ""
    parts = re.findall("[0-9]+", written)
    return "".join(part.zfill(4 // len(parts)) for part in parts)


def digit_in(text: str) -> str:
    """One digit of a UWP, which may be in decimal or have its meaning after it. Nothing if it is neither."""
    found = re.match(rf"(?:CLASS |TL ?-?)?([0-9]{{1,2}}|{_DIGIT})(?:$|:| [-(])", code(text))
    if not found or not found[1].isdigit():
        return found[1] if found else ""
    return ehex(int(found[1])) if int(found[1]) < len(DIGITS) else ""


def uwp_in(text: str) -> str:
    written = code(text)
    found = UWP.fullmatch(written) or BARE_UWP.fullmatch(written)
    tech = digit_in(found[4]) if found else ""
    return f"{found[1]}{found[2]}{found[3]}-{tech}" if found and tech else ""


def find_uwp(line: str, *, bare: bool = False) -> re.Match[str] | None:
    line = line if line.isascii() else line.translate(DASHES)
    return UWP.search(line) or (BARE_UWP.search(line) if bare else None)


def read_uwp(text: str) -> str:
    if uwp := uwp_in(text):
        return uwp
    raise Refused(f"{quoted(text)} is not a UWP. A UWP looks like A788899-C, with ? for an unknown digit.")


def pbg_in(text: str) -> str:
    pbg = code(text, digits=3)
    return pbg if re.fullmatch("[0-9A-FX?][0-9A-Z?]{2}", pbg) else ""


@lru_cache(maxsize=1024)
def word_in(text: str) -> Sense | None:
    found = re.fullmatch(WORD, text.strip("()[].!").replace("_", " "))
    if not found or (sense := WORDS.get(found[2].lower())) is None:
        return None
    answer = (found[1] or found[3] or "").strip().lower()
    if sense.giants and answer.isdigit():
        return Sense(giants=answer)
    return (WORDS["no giant"] if sense.giants else NOTHING) if answer in _NO else sense


def words_in(text: str) -> list[tuple[str, Sense]]:
    """Whatever some prose says of bases, zones and giants. A red giant is a star."""
    found = re.finditer(rf"(?i:\bred (?:dwarf|giant))|\b{WORD}", text[:LONGEST_CELL])
    return [(it[0], sense) for it in found if (sense := word_in(it[0])) and sense != NOTHING]


def zone_in(text: str) -> str:
    """Its letter, with G for green, or nothing."""
    word = word_in(text)
    if word is not None:
        return "G" if word == NOTHING else word.zone
    return _ZONES.get(re.sub(r"\W|zone", "", text.lower()), "")


def yes_in(text: str, field: str) -> bool | None:
    """A tick, or the thing's own word or initial, or None for anything strange."""
    word = code(text).lower().strip("().")
    if word in _NO:
        return False
    return True if word in _YES or word in ("1", field[0], field) else None
