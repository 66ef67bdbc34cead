"""Reading a sector file. Its format is told from its content, never from its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from offtime.model.decoding import decoded
from offtime.model.errors import Refused
from offtime.model.text import one_line
from offtime.model.world import World
from offtime.sectors.layouts import LEGACY, Layout, layout_headed
from offtime.sectors.rows import LONGEST_NAME, read_world

MOST_BYTES = 5 * 1024 * 1024
MOST_LINES = 20_000
LONGEST_LINE = 2000
MOST_LINES_A_CELL = 6
_OPEN_CELL = re.compile(r'(?:^|[\t,;])"[^"\t]*+$')
_CLOSES_A_CELL = re.compile(r'[^"\t]*+"(?:[\t,;]|$)')
# Something like a UWP, or a hex and then a letter and a digit, or a PBG and an allegiance.
_LIKE_A_WORLD = re.compile(
    r"(?<![\w?])[A-Za-z?](?=[\w?]{0,7}[0-9?])[\w?]{4,8}[-–—][\w?](?![\w?])"
    r"|(?<![0-9])[0-9]{4}[\s,;]{1,9}[A-Za-z?]\S{0,3}[0-9?]"
    r"|  [0-9]{3} [A-Z][A-Za-z]\b"
)
_SECTOR_NAME = re.compile(r"# ?(?:Name|Sector): (.+)|@SUB-SECTOR:.* SECTOR: (.+)", re.IGNORECASE)
_SUBSECTOR_NAME = re.compile(r"# ?Subsector ([A-P]): (.+)")


@dataclass
class SectorFile:
    format: str = LEGACY.format
    name: str = ""
    subsectors: dict[str, str] = field(default_factory=dict)
    worlds: list[World] = field(default_factory=list)
    """In hex order, anomalies included."""
    problems: list[str] = field(default_factory=list)
    """Lines that were left out, and why."""


def text_of(data: bytes, file_name: str) -> str:
    if len(data) > MOST_BYTES:
        raise Refused(f"{file_name} is over 5 MB, which is far too large for one sector.")
    return decoded(data, file_name)


def read_sector(data: bytes, file_name: str) -> SectorFile:
    file_name = one_line(file_name)
    lines = re.split("\r\n|\r|\n", text_of(data, file_name), maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise Refused(f"{file_name} has over {MOST_LINES:,} lines, which is far too many for one sector.")
    sector = SectorFile()
    try:
        worlds = dict(_worlds(lines, sector))
    except Refused as refused:
        raise Refused(f"{file_name} cannot be read: {refused}") from None
    if not worlds:
        raise Refused(f"{file_name} holds no worlds that can be read. {_why_empty(lines, sector)}")
    sector.worlds = [worlds[hex] for hex in sorted(worlds)]
    return sector


def _rows(lines: list[str]) -> list[tuple[int, str]]:
    """Numbered, with the blank ones left out. A spreadsheet's cell may run over several lines, in quotes."""
    rows, n = [], 0
    while n < len(lines):
        row, ahead = lines[n], lines[n + 1 : n + MOST_LINES_A_CELL]
        more = 0
        if row.count('"') % 2 and _OPEN_CELL.search(row[-LONGEST_LINE:]):
            closing = next((at for at, line in enumerate(ahead) if '"' in line or "\t" in line), None)
            if closing is not None and _CLOSES_A_CELL.match(ahead[closing]):
                more = closing + 1
        if row.strip():
            rows.append((n + 1, " ".join([row, *ahead[:more]])))
        n += 1 + more
    return rows


def _worlds(lines: list[str], sector: SectorFile) -> Iterator[tuple[str, World]]:
    layout = LEGACY
    line_of: dict[str, int] = {}
    written = _rows(lines)
    for (number, line), (_, following) in zip(written, [*written[1:], (0, "")], strict=False):
        if len(line.rstrip()) > LONGEST_LINE:
            sector.problems.append(
                f"Line {number} was left out. It is over {LONGEST_LINE:,} characters long."
            )
            continue
        line = line[:LONGEST_LINE]
        if line.lstrip(' "').startswith("#") or (layout is LEGACY and line[0] in "$@"):
            _read_comment(one_line(line), sector)
        elif headed := layout_headed(line, following[:LONGEST_LINE]):
            layout, sector.format = headed, headed.format
            if not layout.named:
                sector.problems.append(f"Line {number} has no Name heading, so worlds go by their hexes.")
        elif world := _world(layout, line, number, sector):
            if world.hex in line_of:
                earlier = line_of[world.hex]
                sector.problems.append(
                    f"Line {number} gives hex {world.hex} again, and replaces line {earlier}."
                )
            line_of[world.hex] = number
            yield world.hex, world


def _world(layout: Layout, line: str, number: int, sector: SectorFile) -> World | None:
    try:
        return read_world(layout.cut(line))
    except Refused as refused:
        # Under a header, a line with a hex in it was surely meant as a world.
        if _LIKE_A_WORLD.search(line) or (layout is not LEGACY and re.search(r"\b[0-9]{4}\b", line)):
            sector.problems.append(f"Line {number} was left out. {refused}")
        return None


def _read_comment(line: str, sector: SectorFile) -> None:
    if name := _SECTOR_NAME.match(line):
        sector.name = sector.name or (name[1] or name[2]).strip()[:LONGEST_NAME]
    elif subsector := _SUBSECTOR_NAME.match(line):
        sector.subsectors[subsector[1]] = subsector[2][:LONGEST_NAME]


def _why_empty(lines: list[str], sector: SectorFile) -> str:
    if lines[0].lstrip().startswith(("<?xml", "<Sector")):
        return "It looks like metadata XML, which goes with a file of worlds."
    if "\0" in lines[0]:
        return "It is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8 text."
    if sector.problems and sector.format == LEGACY.format:
        return f"{sector.problems[0]} A tab or column file needs a header that names Hex and UWP."
    if sector.problems:
        return sector.problems[0]
    return "A sector file is tab-delimited, T5 column or legacy SEC text, with a hex and a UWP on each line."
