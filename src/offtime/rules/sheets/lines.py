"""A sheet's lines, without the marks of a forum, a wiki or Markdown, and with its tables unfolded."""

import csv
import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from offtime.model.text import printable
from offtime.rules.sheets.lexicon import Lexicon

_SAME_AS = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("\xad\u200b\u200c\u200d\u2060", ""),
}
_PLAIN = dict.fromkeys(range(9472, 9600), " ") | str.maketrans(_SAME_AS)
_MARKS = [
    (re.compile(pattern), put)
    for pattern, put in (
        (r"(?i)\[/?(?:b|i|u|code|quote|size|font|color|list|\*)(?:=[^][]{0,40})?\]", ""),
        (r"(?i)</?(?:b|i|u|p|em|strong|pre|code|li|ul|div|span|h[1-6])>|^\s*```\w*|^sep=.$", ""),
        (r"^(\s*)(?:(?:#{1,6}|[-*+•·▪◦>:]|[0-9]{1,2}[.)])\s+|[•>])+", r"\1"),
        (r"(?<!\\)(?:\*\*|`|'{2,3}|(?<![\w*])[*_]{1,2}(?=[^\W\d])|(?<=\S)[*_]{1,2}(?![\w*]))", ""),
        (r"^\s*[-=*~#]{2,}|(?<![-=*~#\\])[-=*~#]{2,}\s*$", ""),
        (r"\.{3,}|_{3,}|…", "  "),
        (r"\\([^\w\s]|_)", r"\1"),
    )
]
_DM = r"(?:\((?:DM ?:? ?)?[-+]?[0-3]\)|(?<!\S)[-+][0-3](?!\S))"
_WIDE = "  "
_PAIR = re.compile(rf"([A-Z]{{3}})\s[0-9]{{1,2}}(?: {_DM})?\s+([A-Z]{{3}})\s[0-9]{{1,2}}(?: {_DM})?\s+(?=\w)")


class Line(NamedTuple):
    raw: str
    """For the notes, which keep what was written."""
    text: str
    """Its cells, if it has any, are parted by tabs."""


def lines_of(lex: Lexicon, sheet: str) -> list[Line]:
    raws = re.sub(r"(?i)<br ?/?>", "\n", printable(sheet)).split("\n")
    lines = [Line(raw.rstrip(), _plain(raw)) for raw in raws]
    # A ruled line is no gap, but a row of empty cells is.
    lines = [it for it in lines if re.search(r"\w", it.text) or not it.raw.strip(' \t\xa0,;">')]
    return _scores_gathered(lex, [Line(raw, _celled(text)) for raw, text in _unfolded(lex, lines)])


def _scores_gathered(lex: Lexicon, lines: list[Line]) -> list[Line]:
    """Mongoose sets the characteristics two to a line, with the skills running down beside them."""
    scores, rest, first = [], [], len(lines)
    for place, line in enumerate(lines):
        pair = _PAIR.match(line.text)
        if (
            pair
            and {lex.key(pair[1]), lex.key(pair[2])} <= lex.stats.keys()
            and not re.match(r"[A-Z]{3}\s[0-9]", line.text[pair.end() :])
        ):
            scores.append(Line(pair[0], pair[0]))
            first, line = min(first, place), Line(line.raw, line.text[pair.end() :])
        rest.append(line)
    return [*rest[:first], *scores, *rest[first:]]


def _plain(line: str) -> str:
    line = line.translate(_PLAIN)
    for mark, put in _MARKS:
        line = mark.sub(put, line)
    line = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), line)
    return printable(line).translate(_PLAIN).replace("\n", " ").rstrip(" ")


def _celled(text: str) -> str:
    if not re.search(r"\w", text):
        return ""
    return (
        "\t".join(filter(None, (it.strip() for it in re.split(r"[|\t]", text)))) if _has_cells(text) else text
    )


def _has_cells(text: str) -> bool:
    return "|" in text or "\t" in text


def _unfolded(lex: Lexicon, lines: list[Line]) -> Iterator[Line]:
    """A row of headings over a row of values becomes a line for each: `Age: 38`."""
    place = 0
    while place < len(lines):
        line = lines[place]
        place += 1
        between, headings = _heading_row(lex, line.text)
        kinds = [lex.headings.get(lex.key(it)) for it in headings]
        if "figure" in kinds and not {"upp", "age"} & {*kinds}:
            # Such as `Skill | Level`: each row can be read as it stands.
            yield from (Line(line.raw, f"{headings[0]}:") for _ in range(kinds[0] in ("skills", "kit")))
            continue
        rows = _rows(lex, lines[place:], between, headings) if headings else []
        for row in rows:
            pairs = (f"{name}: {it}" for name, it in zip(headings, row, strict=False) if it)
            yield from (
                Line(pair, pair) for pair in pairs if not re.search(f": (?:{_DM}|0)$", pair) or row is rows[0]
            )
        if rows:
            place += next(n for n, it in enumerate(lines[place:]) if re.search(r"\w", it.text)) + len(rows)
        yield Line("", "") if rows else line


def _heading_row(lex: Lexicon, text: str) -> tuple[str, list[str]]:
    if len(text) > 400 or ":" in text:
        return "", []
    for between in ("|", "\t", ",", ";", _WIDE, " "):
        cells = _cells(text, between)
        named = [lex.key(it) for it in cells if it]
        known = sum(it in lex.headings or it in lex.stats for it in named)
        enough = known > 2 and known == len(named) if between == " " else 2 * known > len(named)
        if between in ",;":
            # A list of benefits may well hold two words that are headings.
            enough &= any(it in lex.stats or lex.headings.get(it) in ("upp", "age", "figure") for it in named)
        if known > 1 and enough and not re.search(r"\s[0-9]", text):
            return between, cells
    return "", []


def _rows(lex: Lexicon, lines: list[Line], between: str, headings: list[str]) -> list[list[str]]:
    rows: list[list[str]] = []
    for line in lines:
        if not rows and not re.search(r"\w", line.text):
            continue
        cells = _cells(line.text, between)
        if not between.strip(" "):
            return _spaced_row(lex, line.text, headings)
        if not any(cells) or not 1 < len(cells) <= len(headings) or _heading_row(lex, line.text)[1]:
            break
        if rows and (len(cells) != len(rows[0]) or lex.key(cells[0].partition(":")[0]) in lex.headings):
            break
        rows.append(cells)
    return rows


def _spaced_row(lex: Lexicon, text: str, headings: list[str]) -> list[list[str]]:
    """Where only spaces part the values, any words to spare belong to the name."""
    text = re.sub(_DM, "", text)
    cells, words = _cells(text, _WIDE), text.split()
    spare = len(words) - len(headings)
    if len(cells) != len(headings) and (
        not spare or (spare > 0 and lex.headings.get(lex.key(headings[0])) == "name")
    ):
        cells = [" ".join(words[: spare + 1]), *words[spare + 1 :]]
    return [cells] if len(cells) == len(headings) else []


def _cells(text: str, between: str) -> list[str]:
    if between == " ":
        return text.split()
    if between == _WIDE:
        return re.split(r"\s{2,}", text.strip())
    text = text.strip().removeprefix("|").removesuffix("|") if between == "|" else text
    return [it.strip() for it in next(csv.reader([text], delimiter=between, skipinitialspace=True), [])]
