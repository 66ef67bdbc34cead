"""A sheet's lines, without the marks of a forum, a wiki or Markdown, and with its tables unfolded."""

import csv
import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from offtime.model.text import printable
from offtime.rules.sheets.lexicon import COLUMNS, Lexicon

_SAME_AS = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("\xad\u200b\u200c\u200d\u2060", ""),
}
_RULED = dict.fromkeys(range(0x2500, 0x2580), " ")
_FULL_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN = _RULED | _FULL_WIDTH | str.maketrans(_SAME_AS)
_MARKS = [
    (re.compile(pattern), put)
    for pattern, put in (
        (r"(?i)\[/?(?:b|i|u|code|quote|size|font|color|list|\*)(?:=[^][]{0,40})?\]", ""),
        (r"(?i)</?(?:b|i|u|p|em|strong|pre|code|li|ul|div|span|h[1-6])>|^\s*```\w*|^sep=.$", ""),
        (r"^(\s*)(?:(?:#{1,6}|[-*+•·▪◦>:]|[0-9]{1,2}[a-d]?[.)])\s+|[•>])+", r"\1"),
        (r"(?<!\\)(?:\*\*|`|'{2,3}|(?<![\w*])[*_]{1,2}(?=[^\W\d])|(?<=\S)[*_]{1,2}(?![\w*]))", ""),
        (r"^\s*[-=*~#]{2,}|(?<![-=*~#\\])[-=*~#]{2,}\s*$", ""),
        (r"\.{3,}|_{3,}|…", "  "),
        (r"\\([^\w\s]|_)", r"\1"),
    )
]
_DM = r"(?:\((?:DM ?:? ?)?[-+]?[0-3]\)|(?<!\S)[-+][0-3](?!\S))"
_TALL_CELL = re.compile(r'(?m)(?<![^,;\t\n])"[^"\n,;\t][^"\n]*\n[^"]{1,5000}"(?=[,;\t]|$)')
"""A spreadsheet's cell of several lines."""
_NAME_AND_LEVEL = re.compile(r"(?im)^([ -]{0,9})(?:name|skill): (.{1,60})\n {1,9}level: ([0-9]{1,2})$")
_BY_LEVEL = re.compile(r"(?i)\s*(?:level|skill)[ -]?([0-9])(?: skills)?: (\D+)")
_POINT_NOUGHT = re.compile(r"(?<=[0-9])\.0$")
_WIDE = "  "
_PAIR = re.compile(
    rf"([A-Z]{{3}})\s[0-9]{{1,2}}(?: {_DM})?\s+([A-Z]{{3}})\s[0-9]{{1,2}}(?: {_DM})?\s+(?=\w|\([a-z])"
)


class Line(NamedTuple):
    raw: str
    """For the notes, which keep what was written."""
    text: str
    """Its cells, if it has any, are parted by tabs."""


def lines_of(lex: Lexicon, sheet: str) -> list[Line]:
    sheet = _TALL_CELL.sub(lambda cell: re.sub(r"[,;]? *\n\s*", ", ", cell[0]), printable(sheet))
    sheet = _NAME_AND_LEVEL.sub(r"\1\2 \3", sheet)
    raws = re.sub(r"(?i)<br ?/?>", "\n", sheet).split("\n")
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
    if found := _BY_LEVEL.fullmatch(line):
        line = "Skills: " + re.sub(r"(?<=[^,.])\.?(,|$)", rf" {found[1]}\1", found[2].strip())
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
        if not headings:
            yield line
            continue
        start = next((n for n in range(place, len(lines)) if re.search(r"\w", lines[n].text)), place)
        rows = _rows(lex, lines[start:], between, headings)
        kinds = [lex.columns.get(lex.key(it), "") for it in headings]
        # `Stat | Value` has a row for each characteristic.
        is_upright = kinds[0] == "upp" and {*kinds[1:]} <= {*COLUMNS}
        if not {*COLUMNS} & {*kinds} or ({"upp", "age"} & {*kinds} and not is_upright):
            yield from _paired(headings, rows) if rows else [line] * (len(kinds) < 3 or not all(kinds))
        elif kinds[0] in ("skills", "kit"):
            # Two lists side by side can be read as they stand.
            rows = rows if kinds.count("amount") < 2 else []
            yield Line(line.raw, f"{headings[0]}:")
            yield from (
                Line(it.raw, _listed(kinds, row)) for it, row in zip(lines[start:], rows, strict=False)
            )
        else:
            # Such as `Field | Value`.
            rows = []
        place = start + len(rows) if rows else place


def _paired(headings: list[str], rows: list[list[str]]) -> Iterator[Line]:
    for nth, row in enumerate(rows):
        if not nth or not all(re.fullmatch(f"{_DM}|0|", it) for it in row):
            pairs = (
                f"{name}: {_POINT_NOUGHT.sub('', it)}" for name, it in zip(headings, row, strict=False) if it
            )
            yield from (Line(pair, pair) for pair in pairs)
    yield Line("", "")


def _listed(kinds: list[str], row: list[str]) -> str:
    """`Rifle | 3D | 2` becomes `Rifle x2 (3D)`."""
    cells = [(kind, it) for kind, it in zip(kinds[1:], row[1:], strict=False) if re.search(r"\w", it)]
    details = ", ".join(it for kind, it in cells if kind != "amount")
    amounts = [("x" if kinds[0] == "kit" else "") + it for kind, it in cells if kind == "amount"]
    return " ".join([row[0], *amounts, *[f"({details})"] * bool(details)])


def _heading_row(lex: Lexicon, text: str) -> tuple[str, list[str]]:
    if len(text) > 400 or ":" in text:
        return "", []
    for between in ("|", "\t", ",", ";", _WIDE, " "):
        cells = _cells(text, between)
        named = [lex.key(it) for it in cells if it]
        known = sum(it in lex.columns or it in lex.stats for it in named)
        enough = known > 2 and known == len(named) if between == " " else 2 * known > len(named)
        if between in ",;":
            # A list of benefits may well hold two words that are headings.
            enough &= any(it in lex.stats or lex.columns.get(it) in ("upp", "age", *COLUMNS) for it in named)
        if known > 1 and enough and not re.search(r"\s[0-9]", text):
            return between, cells
    return "", []


def _rows(lex: Lexicon, lines: list[Line], between: str, headings: list[str]) -> list[list[str]]:
    rows: list[list[str]] = []
    for line in lines:
        cells = _cells(line.text, between)
        if not between.strip(" ") and len(cells) != len(headings):
            return rows or _spaced_row(lex, line.text, headings)
        if not any(cells) or not 1 < len(cells) <= len(headings) or _heading_row(lex, line.text)[1]:
            break
        is_labelled = lex.key(cells[0].partition(":")[0]) in lex.headings
        if rows and (len(cells) != len(rows[0]) or is_labelled or between == " "):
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
