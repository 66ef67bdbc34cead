"""Lines under a header, whether their cells are separated or lined up."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from offtime.model.errors import Refused
from offtime.model.text import one_line
from offtime.sectors.codes import PBG, find_uwp, hex_in, uwp_in
from offtime.sectors.fields import Column, Line, Row, headed, spelling
from offtime.sectors.splitting import MOST_COLUMNS, SEPARATORS, split

_MAY_HEAD = re.compile("name|hex|uwp|upp|port|world|profile|planet|system|loc|coord", re.IGNORECASE)
_RULE = re.compile(r"[-=+|:\u2500-\u257f ]+")
Spans = list[tuple[int, int]]


@dataclass
class Table:
    format: str
    headings: list[str]
    cut: Callable[[str], list[str]]
    """Refuses a line that does not fit."""
    lines: list[Line] = field(default_factory=list)


class Columns:
    """One for each heading, however many times the header comes round."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, int], Column] = {}

    def under(self, headings: Sequence[str]) -> list[Column]:
        seen: Counter[str] = Counter()
        columns = []
        for heading in map(one_line, headings):
            key = spelling(heading) or heading
            seen[key] += 1
            if (key, seen[key]) not in self._known:
                if len(self._known) >= MOST_COLUMNS:
                    raise Refused(f"It has over {MOST_COLUMNS} columns.")
                column = Column(heading[:60], _field(heading, headings), number=len(self._known))
                self._known[key, seen[key]] = column
            columns.append(self._known[key, seen[key]])
        return columns


def _field(heading: str, headings: Sequence[str]) -> str:
    """A few initials mean one thing in T5's company, and another beside each other."""
    others = set(map(spelling, headings))
    if {"p", "b", "g"} <= others and spelling(heading) in ("p", "b"):
        return "multiplier" if spelling(heading) == "p" else "belts"
    if {"n", "s"} <= others and spelling(heading) in ("n", "s"):
        return "naval" if spelling(heading) == "n" else "scout"
    if spelling(heading) == "n" and others & {"ix", "cx"}:
        return "unused"
    return headed(heading)[0]


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def table_headed(text: str, following: str) -> Table | None:
    """The table that this line is the header of, if it is one."""
    if not _MAY_HEAD.search(text) or find_uwp(text):
        return None
    for separator, format in SEPARATORS.items():
        if separator in text and _is_header(headings := split(text, separator)):
            return Table(format, headings, partial(split, separator=separator))
    runs = [run.span() for run in re.finditer("[-=]+", following)] if is_rule(following) else []
    for spans in (runs, _heading_spans(text)):
        starts = [start for start, _ in spans]
        headings = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
        if _is_header(headings) and not text.startswith("#"):
            return Table("column", headings, partial(_cut, spans=spans))
    return None


def _is_header(cells: Sequence[str]) -> bool:
    fields = {headed(cell)[0] for cell in cells[:MOST_COLUMNS]} - {"", "unused"}
    return len(fields) > 1 and bool(fields & {"hex", "uwp", "starport"})


def _heading_spans(text: str) -> Spans:
    """With no rule under them, each heading reaches to the next. Two words may be one heading."""
    words = list(re.finditer(r"\S+", text))[: 2 * MOST_COLUMNS]
    starts = [words[0].start()]
    for last, word in pairwise(words):
        both = text[last.start() : word.end()]
        if "  " in both or (headed(both)[0] in ("", "unused") and (headed(word[0])[0] or headed(last[0])[0])):
            starts.append(word.start())
    return [(start, end - 1) for start, end in zip(starts, [*starts[1:], 0], strict=False)]


def _cut(line: str, spans: Spans) -> list[str]:
    cells: list[str] = []
    for (start, end), (following, _) in zip(spans, [*spans[1:], (0, 0)], strict=True):
        if following and line[end:following].strip():
            raise Refused(f"Its text runs between two columns, at character {end + 1}.")
        cells.append(line[start if cells else 0 : end if following else None])
    return cells


def strays(table: Table) -> list[Line]:
    """Takes out the lines that do not keep to the header. Their parts will say more than it does."""
    fields = [headed(heading)[0] for heading in table.headings]

    def fits(line: Line) -> bool:
        try:
            cells = [cell.strip() for cell in table.cut(line.text)]
        except Refused:
            return False
        at = fields.index("uwp") if "uwp" in fields else 0
        return any(map(uwp_in, cells[at:])) and ("row" in fields or any(map(hex_in, cells)))

    if table.format != "column" and any(map(fits, table.lines)):
        return []
    # A long name may push one line out of its columns, but if most are out then the rest fit by chance.
    out = {line for line in table.lines if not fits(line) and find_uwp(line.text, bare=True)}
    if 2 * len(out) > len(table.lines) or (out and table.format != "column"):
        out = set(table.lines)
    found = [line for line in table.lines if line in out]
    table.lines = [line for line in table.lines if line not in out]
    return found


def table_rows(table: Table, columns: Columns) -> Iterator[Row]:
    under = columns.under(table.headings)
    fields = [column.field for column in under]
    for line in table.lines:
        try:
            cells = table.cut(line.text)
        except Refused as refused:
            yield Row(line, {}, str(refused))
            continue
        # Editors trim empty cells from the end of a line, but one lost in the middle brings the PBG forward.
        is_early = (
            "pbg" in fields[len(cells) :] and re.fullmatch(PBG, cells[-1]) and fields[len(cells) - 1] != "hex"
        )
        if is_early or any(cell.strip() for cell in cells[len(under) :]):
            yield Row(line, {}, f"It has {len(cells)} cells, and the header has {len(under)}.")
        else:
            yield Row(line, dict(zip(under, cells, strict=False)))
