"""The parts of a stretch of text that has no headings, each known by its shape."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from offtime.sectors.bases import are_letters
from offtime.sectors.codes import PBG, WORD, Sense, word_in

TRADE_CODES = "ag as ba de fl ga hi ht ic in lo lt na ni po ri va wa"
_TRADE_WORD = (
    r"(?i:(?:non[- ]?)?(?:agricultural|industrial)|(?:asteroid|planetoid)(?: belt)?|barren|desert|garden|poor"
    r"|rich|vacuum|water|fluid(?: oceans?)?|ice[- ]?capped"
    r"|(?:high|low)[- ](?:pop(?:ulation)?|tech(?:nology)?)|(?:(?:sub)?sector )?capital)(?i: world)?"
)
_TRADE = re.compile(rf"(?:{_TRADE_WORD}|(?i:{TRADE_CODES.replace(' ', '|')}|c[psx])+)\.?")
_BRACKETED = r"\{[^{}\t]*\}|\([^()\t]*\)|\[[^\[\]\t]*\]"
_STAR = r"[OBAFGKMLTY][0-9](?:\.[0-9])? ?(?:VI{0,2}|IV|I{2,3}|I[ab]?|D)\b"
_PART = re.compile(
    rf"(?=\S)(?:(?!No)[A-Z][a-z](?!\S)|(?:{_BRACKETED}|{_STAR}|{WORD}|{_TRADE_WORD}\b)[^\s,;|]*"
    # A zone, a PBG and an allegiance may be run together, as in R456Im.
    rf"|[ARBFU](?={PBG}(?:[A-Z][a-z])?\b)(?=[0-9]{{3}})|{PBG}(?=[A-Z][a-z]\b)"
    # So may an owner's hex and a zone.
    r"|(?:O:)?[0-9]{4}(?=[AR] )|[^\s,;|]+)"
)
_SHAPES = re.compile(
    "|".join(
        f"(?P<{kind}>{shape})"
        for kind, shape in {
            "blank": r"[-._/:=]+",
            "extension": r"\{ ?[-+]?[0-9]? ?\}|\(\w{3}[-+]\w\)|\[[0-9A-Z]{4}\]|\(\)|\[\]",
            "answer": "(?i:yes|no|true|false)",
            "pbg": PBG,
            "number": r"[-+]?[0-9]{2,}",
            "stars": rf"[(\[*]*{_STAR}\S*",
            "remarks": rf"(?:{_BRACKETED})\S*|{_TRADE_WORD}\.?|(?:[A-Z][a-z])+\.?|[A-Z]:\S+|Rs[A-Z]"
            rf"|[A-Z][a-z]{{0,3}}[0-9]|[A-Z][a-z]{{1,3}}W|(?i:{TRADE_CODES.replace(' ', '|')})",
        }.items()
    )
)
_LETTERS_IN_BRACKETS = re.compile(r"[(\[]([A-Z](?:[, /]{0,2}[A-Z]){0,2})[)\]](?!\w)")
_PLAINLY = re.compile(r"(?:zone|giants?|^amb|^[ar]z|^gg|\W)$", re.IGNORECASE)


@dataclass(slots=True)
class Part:
    text: str
    start: int
    end: int
    kind: str
    """A shape from `kind_of`, until it is known which field it belongs to."""
    guessed: bool = False


@lru_cache(maxsize=4096)
def kind_of(text: str) -> str:
    if (word := word_in(text)) is not None:
        return next((name for name in Sense._fields if getattr(word, name)), "blank")
    if shape := _SHAPES.fullmatch(text):
        return str(shape.lastgroup)
    letters = re.sub(r"[-._/+]", "", text)
    return "marks" if len(letters) == 1 or are_letters(letters) else "text"


def parts_of(text: str) -> list[Part]:
    """A known word that runs on from a strange one, as in `Red Haven`, is only more text."""
    text = _LETTERS_IN_BRACKETS.sub(r" \1 ", text)
    parts = [Part(it[0], it.start(), it.end(), kind_of(it[0])) for it in _PART.finditer(text)]
    for before, after in pairwise(parts):
        if "text" in (before.kind, after.kind) and text[before.end : after.start] == " ":
            is_article = before.text in ("A", "I") and after.kind == "text" and after.text[0].islower()
            is_adjective = before.kind in Sense._fields and not _PLAINLY.search(before.text)
            if is_article or (is_adjective and is_prose(after)):
                before.kind = "text"
            elif is_prose(before) and (after.kind in Sense._fields or after.text.islower()):
                after.kind = "text"
    return parts


def is_trade(part: Part) -> bool:
    """Unlike `Am` or `(sealed)`, which have only the shape of a remark."""
    return bool(_TRADE.fullmatch(part.text))


def is_prose(part: Part) -> bool:
    return part.kind == "text" and part.text[-1].islower()


@lru_cache(maxsize=1024)
def senses_in(remarks: str) -> list[Sense]:
    """What a cell of remarks says of bases, zone and giants: in words, or in the letters at its end."""
    parts = parts_of(remarks)
    senses = [word for part in parts if part.kind in Sense._fields and (word := word_in(part.text))]
    while parts and (last := parts.pop().text.strip(".")) in ("A", "R", "G"):
        if not (parts and is_prose(parts[-1])):
            senses.append(Sense(giants="1") if last == "G" else Sense(zone=last))
    return senses
