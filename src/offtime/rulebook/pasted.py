"""Reading a table as people paste it: plain, bulleted, numbered, or from a page or a spreadsheet."""

import csv
import re
from collections.abc import Callable
from typing import NamedTuple

from offtime.model.dice import read_dice
from offtime.model.errors import Refused, quoted
from offtime.model.text import one_line, printable
from offtime.rulebook.files import Data

LONGEST_LIST = 200_000
MOST_ROWS = 2000
MOST_LINES = 3 * MOST_ROWS
MOST_SIDES = 100
REAL_DICE = (4, 6, 8, 10, 12, 20, 100)

_DICE = re.compile(r"(?i)(?<![\w+])(?:[0-9]?d[0-9]{1,3}|[0-9]d|d%)(?: ?[-+] ?[0-9]?d?[0-9]{1,2})?(?!\w)")
_NUMBER = (
    r"[(\[#]?(?P<low>[0-9]{1,4})(?:(?: ?[-–—−] ?| to )(?P<high>[0-9]{1,4})(?![\w'’])"
    r"|(?P<up>\+| or (?:more|higher))|(?P<down>[-–−](?=\s)| or (?:less|lower)))?"
)
_DASH = r"(?: ?[–—=]| -|-(?![a-z]))(?![0-9])"
_NUMBERED = re.compile(rf"{_NUMBER}(?:(?P<mark>[.,](?![0-9])|[)\]:;]+|{_DASH}|$)| )\s*(?P<text>.*)")
_BULLET = re.compile(r"^(?:[-*+–—] (?:\[[ x]\] )?|[•◦▪■●○‣·\uf0b7\uf0a7] ?)")
_RULE = re.compile(r"[-=_*|:+,; \t]*|```\w*|sep=.")
_DATE = re.compile(r"(?i)[0-9]{1,2}-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
_TOO_MANY = f"A pasted table can have at most {MOST_ROWS:,} rows."
_D66 = [*read_dice("D66").results()]


class _Line(NamedTuple):
    whole: str
    text: str
    """Without its number."""
    totals: range = range(0)
    end: str = ""
    """`-` or `+`, if it is open at one."""
    is_marked: bool = False
    """Its number is set off from its text, and so is not a count of something."""


def read_list(text: str, title: str = "") -> Data:
    """The `rows`, and any `dice`, of a table in a pack."""
    if len(text) > LONGEST_LIST:
        raise Refused(f"A pasted table can be at most {LONGEST_LIST:,} characters long.")
    lines = [line for cells in _cells(printable(text)) for line in _lines_in(cells)]
    if len(lines) == 1:
        lines = [_line(part) for part in _run_together(lines[0].whole)]
    if len(lines) > MOST_LINES:
        raise Refused(_TOO_MANY)
    table = _numbered_table(lines) or {"rows": _plain_rows(lines, title)}
    if len(table["rows"]) > MOST_ROWS:
        raise Refused(_TOO_MANY)
    if not table["rows"]:
        raise Refused("That list is empty. Paste or type one result on each line.")
    return table


def as_list(table: Data) -> str:
    """What `read_list` reads back as the same table."""
    rows = table["rows"]
    if isinstance(rows, dict):
        return "\n".join([table["dice"], *(f"{key}: {row}" for key, row in rows.items())])
    plain = "\n".join(rows)
    try:
        is_same = read_list(plain, table.get("title", "")) == {"rows": rows}
    except Refused:
        is_same = False
    return plain if is_same else "\n".join(f"{n}. {row}" for n, row in enumerate(rows, 1))


def _cells(text: str) -> list[list[str]]:
    lines = text.split("\n")
    if delimiter := "\t" if "\t" in text else next((it for it in ",;" if _parts_columns(it, lines)), ""):
        try:
            rows = [
                *csv.reader(
                    text.splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True, strict=True
                )
            ]
        except csv.Error:
            # Its quotation marks are the writer's own.
            rows = [line.split(delimiter) for line in lines]
    elif any(re.match(rf"[| ]*(?::?-+:? *\||{_NUMBER} *\|)", line) for line in lines):
        rows = [line.split("|") for line in lines]
    else:
        rows = [[line] for line in lines]
    rows = [[one_line(cell) for cell in row if cell.strip()] for row in rows]
    rows = [row for row in rows if not _RULE.fullmatch(" ".join(row))]
    if len(rows) > MOST_LINES:
        raise Refused(_TOO_MANY)
    last = [_line(row[-1]) for row in rows if row[1:] and not _line(row[0]).totals]
    numbers_come_last = len(rows) > 1 and _dice_for([it for it in last if it.totals and not it.text], "")
    return [[row[-1], *row[:-1]] for row in rows] if numbers_come_last else rows


def _parts_columns(mark: str, lines: list[str]) -> bool:
    """A comma is mostly just a comma, unless it stands hard against a column of numbers.

    Once any cell is in quotation marks, a space may follow it.
    """
    quoted_cell = re.compile(rf'(?:^|{mark} ?)"(?:[^"]|"")*"(?:{mark}|\s*$)')
    gap = " ?" if any(map(quoted_cell.search, lines)) else ""
    first = rf'^"?{_NUMBER}"?{mark}(?![0-9]{{3}}){gap}(?:\S|$)'
    last = rf'[^0-9]{mark}{gap}"?[0-9]{{1,3}}(-[0-9]{{1,3}})?"?$'
    return sum(bool(re.search(f"{first}|{last}", line)) for line in lines) > 1


def _lines_in(cells: list[str]) -> list[_Line]:
    """A printed table may have two or more columns of numbers and results, side by side."""
    if _DATE.fullmatch(cells[0]):
        raise Refused(f"{quoted(cells[0])} looks like a range that a spreadsheet took for a date. Retype it.")
    if _BULLET.fullmatch(f"{cells[0]} "):
        return [_line(f"• {', '.join(cells[1:])}")] if cells[1:] else []
    is_number = [bool((found := _NUMBERED.fullmatch(it)) and not found["text"]) for it in cells]
    if len(cells) > 2 and is_number == [True, False] * (len(cells) // 2):
        return [_line(f"{n.rstrip('.:)')}: {row}") for n, row in zip(cells[::2], cells[1::2], strict=True)]
    if is_number[:3] == [True, True, False] and (cells[0] + cells[1]).isdecimal():
        return [_line(f"{cells[0]}-{cells[1]}: {', '.join(cells[2:])}")]
    if is_number[0] and cells[1:]:
        return [_line(f"{cells[0].rstrip('.:)')}: {', '.join(cells[1:])}")]
    return [_line(", ".join(cells))]


def _run_together(line: str) -> list[str]:
    """A whole list on one line."""
    if _BULLET.match(line):
        return [f"• {it.strip()}" for it in _BULLET.sub("", line).split("•")]
    if _line(line).totals:
        return re.split(r"[,;] (?=[0-9]{1,3} )|[,;]? (?=[0-9]{1,3}(?:[-–][0-9]{1,3}[.):]?|[.):]) )", line)
    parts = line.split(";" if ";" in line else ",")
    return [line] if line.endswith((".", "?", "!")) else [it.strip() for it in parts if it.strip()]


def _line(whole: str) -> _Line:
    bare = _BULLET.sub("", whole)
    found = _NUMBERED.fullmatch(re.sub(r"^\*\*(.*?)\*\*", r"\1", bare))
    if not found:
        return _Line(whole, bare)
    low, high = (100 if it == "00" else int(it) for it in (found["low"], found["high"] or found["low"]))
    low = 0 if found["low"] == "00" and found["high"] else low
    end = "+" if found["up"] else "-" if found["down"] else ""
    is_marked = found["mark"] is not None or bool(found["high"] or end)
    return _Line(whole, found["text"], range(min(low, high), max(low, high) + 1), end, is_marked)


def _plain_rows(lines: list[_Line], title: str) -> list[str]:
    bulleted = [n for n, it in enumerate(lines) if _BULLET.match(it.whole)]
    if (len(bulleted) > 1 and bulleted[0] == 1) or (len(lines) > 1 and _is_heading(lines[0].whole, title)):
        lines = lines[1:]
    return [row for it in lines if (row := _BULLET.sub("", it.whole))]


def _is_heading(line: str, title: str) -> bool:
    named = _DICE.sub("", line).strip(" ()*").casefold() in ("", title.casefold())
    return named or line.startswith(("# ", "## ", "### ")) or line.endswith(":")


def _numbered_table(lines: list[_Line]) -> Data:
    """Empty if the numbers are part of the results, as in "3 pirates"."""
    if sum(it.end == "-" for it in lines) > 1:
        # Only one row can be open at the bottom, so this is a dash after each number.
        lines = [it._replace(end="") if it.end == "-" else it for it in lines]
    heading, rows = _gathered(lines, lambda it: bool(it.totals))
    if not (dice := _dice_for(rows, heading)):
        heading, rows = _gathered(lines, lambda it: it.is_marked)
        dice = _dice_for(rows, heading)
    if not any(it.text or len(it.totals) > 1 for it in rows) or (
        len(rows) == 1 and not (rows[0].is_marked and 1 in rows[0].totals)
    ):
        return {}
    if empty := next((it for it in rows if not it.text), None):
        raise Refused(f"{quoted(empty.whole)} has a number and no result.")
    if not any(len(it.totals) > 1 or it.end for it in rows):
        if not dice or (re.fullmatch("1D[0-9]*([-+][0-9]+)?", dice) and len(rows) not in REAL_DICE):
            return {"rows": [it.text for it in rows]}
    elif not dice:
        raise Refused(_slip_in(rows))
    return {"dice": dice, "rows": {_key(it): it.text for it in sorted(rows, key=lambda it: it.totals[0])}}


def _gathered(lines: list[_Line], begins_a_row: Callable[[_Line], bool]) -> tuple[str, list[_Line]]:
    """What stands above the rows, and the rows. There are none if most of the results have no number."""
    above: list[str] = []
    rows: list[_Line] = []
    strays = 0
    for line in lines:
        if begins_a_row(line):
            rows.append(line)
        elif not rows:
            above.append(line.whole)
        else:
            # A result that was wrapped, or that stands under its number.
            strays += bool(rows[-1].text) and not line.whole[0].islower()
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {line.whole}".strip())
    return " ".join(above), rows if strays + len(above[2:]) < len(rows) else []


def _dice_for(rows: list[_Line], heading: str) -> str:
    """Those that give each of the rows' totals once, as the heading names them if it does. Or empty."""
    if not rows or any(len(it.totals) > MOST_SIDES for it in rows):
        return ""
    totals = sorted(n for it in rows for n in it.totals)
    low, high, is_open = totals[0], totals[-1], any(it.end for it in rows)
    if _look_like_d66(rows) and [it for it in totals if it in _D66] == _D66:
        return "D66"
    if totals != [*range(low, high + 1)]:
        return ""
    named = [it.upper().replace("%", "100").replace(" ", "") for it in _DICE.findall(heading)[:3]]
    usual = [f"{low}D{high // low}"] if 0 < low <= 4 and high % low == 0 else []
    from_zero = [f"1D{high + 1}-1"] if low == 0 else []
    for dice in (*named, *usual, *from_zero):
        dice = re.sub(r"D6(?![0-9])", "D", re.sub("^D", "1D", dice))
        terms = [(int(n or 1), int(sides or 6)) for n, sides in re.findall("([0-9]*)D([0-9]*)", dice)]
        if all(0 < n * sides <= MOST_SIDES and sides not in (1, 66) for n, sides in terms):
            results = {*read_dice(dice).results()}
            if results == {*totals} or (is_open and results > {*totals}):
                return dice
    return ""


def _look_like_d66(rows: list[_Line]) -> bool:
    return all(it.totals[0] in _D66 and it.totals[-1] in _D66 for it in rows)


def _slip_in(rows: list[_Line]) -> str:
    """Ranges give the odds, so a slip in them cannot be passed over."""
    if max(it.totals[-1] for it in rows) > MOST_SIDES:
        return f"A table’s ranges can go up to {MOST_SIDES}. For a longer one, leave the numbers out."
    owners: dict[int, _Line] = {}
    for row in rows:
        for total in row.totals:
            if (other := owners.setdefault(total, row)) is not row:
                return f"{quoted(other.whole)} and {quoted(row.whole)} both take a roll of {total}."
    expected = _D66 if _look_like_d66(rows) else range(min(owners), max(owners))
    if gaps := [total for total in expected if total not in owners]:
        return f"No row takes a roll of {gaps[0]}. Mend the ranges, or leave the numbers out."
    return f"These rows run from {min(owners)} to {max(owners)}. Name the dice above them, as in 2D+1."


def _key(row: _Line) -> str:
    return f"{row.totals[0]}-{row.totals[-1]}" if len(row.totals) > 1 else f"{row.totals[0]}{row.end}"
