"""Reading a sector file into worlds, with an account of all that was left out or guessed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from offtime.model.errors import Refused, quoted
from offtime.model.text import one_line
from offtime.model.world import World
from offtime.sectors.bases import LEGEND, BaseLetters
from offtime.sectors.codes import LONE_HEX, WORDS, Sense, find_uwp, hex_in, words_in
from offtime.sectors.columns import label_of, settle_columns
from offtime.sectors.fields import FIELDS, Advice, Line, Row, headed
from offtime.sectors.file import LONGEST_NAME, SectorFile, Unusable, check_size
from offtime.sectors.rows import FLAGS, CountsFromZero, Doubt, RowReader, Texts, filled
from offtime.sectors.sources import Source, is_comment, source_of

# Something like a UWP, or a hex and then a letter and a digit, or a PBG and an allegiance.
_LIKE_A_WORLD = re.compile(
    r"(?<![\w?])[A-Za-z?](?=[\w?]{0,7}[0-9?])[\w?]{4,8}[-–—][\w?](?![\w?])"
    r"|(?<![0-9])[0-9]{4}[\s,;]{1,9}[A-Za-z?]\S{0,3}[0-9?]"
    r"|  [0-9]{3} [A-Z][A-Za-z]\b"
)
_SECTOR_NAME = re.compile(r"# ?(?:Name|Sector): (.+)|@SUB-SECTOR:.* SECTOR: (.+)", re.IGNORECASE)
_SUBSECTOR_NAME = re.compile(r"# ?Subsector ([A-P]): (.+)")
_SHIFT = (
    "The file seems to count its hexes from 0. Shift the grid to move every world down and across by one."
)


def read_sector(data: bytes, file_name: str, advice: Advice | None = None) -> SectorFile:
    file_name = one_line(file_name)
    check_size(data, file_name)
    try:
        reading = _Reading(source_of(data), advice or Advice())
    except Refused as refused:
        raise Refused(f"{file_name} cannot be read. {refused}") from None
    if not reading.file.worlds:
        raise Unusable(f"{file_name} holds no worlds that can be read. {reading.why_empty()}", reading.file)
    return reading.file


class _Reading:
    def __init__(self, source: Source, advice: Advice) -> None:
        self.source, self.advice, self.file = source, advice, SectorFile(source.format)
        self.faults: list[tuple[Line, str]] = []
        self.doubts: dict[Doubt, list[World]] = defaultdict(list)
        rows = [
            row._replace(cells={it: filled(text) for it, text in row.cells.items()}) for row in source.rows
        ]
        titles = [row.line for row in rows if _is_title(row) and not any(map(hex_in, row.cells.values()))]
        others = [*source.others, *titles]
        rows = [row for row in rows if not _is_title(row)]
        self.file.columns = settle_columns(rows, advice.columns)
        self._read_rows(rows)
        first = min((source.order.get(row.line, 0) for row in rows), default=len(source.order))
        for line in sorted(others, key=lambda it: source.order.get(it, 0)):
            self._pass_over(line, among_worlds=source.order.get(line, 0) > first)
        self.file.marks = list(dict.fromkeys(doubt.mark for doubt in self.doubts if doubt.answerable))
        self.faults.sort(key=lambda fault: source.order.get(fault[0], 0))
        self.file.problems = [*self._of_the_file(), *self._of_marks(), *(it for _, it in self.faults)]

    def _read_rows(self, rows: list[Row]) -> None:
        texts = [_by_field(row) for row in rows]
        reader = self._reader(texts)
        worlds: dict[str, tuple[World, Line]] = {}
        unmarked: list[World] = []
        for row, cells in zip(rows, texts, strict=True):
            try:
                if row.fault:
                    raise Refused(row.fault)
                world, doubts = reader.read(cells)
            except Refused as refused:
                self.file.counts_from_zero |= isinstance(refused, CountsFromZero)
                self._fault(row.line, f"was left out. {refused}")
                continue
            if world.hex in worlds:
                self._fault(
                    row.line, f"gives hex {world.hex} again, and replaces {worlds[world.hex][1].place}."
                )
            worlds[world.hex] = world, row.line
            unmarked += [world] if world.gas_giant is None and "giants" not in cells else []
            for doubt in doubts:
                self.doubts[doubt].append(world)
        self.file.worlds = [worlds[hex][0] for hex in sorted(worlds)]
        # Where giants are marked and their lack never is, no mark means none.
        if "pbg" not in reader.fields and {world.gas_giant for world in self.file.worlds} == {True, None}:
            for world in unmarked:
                world.pbg = world.pbg.ljust(2, "?")[:2] + "0"

    def _reader(self, texts: list[Texts]) -> RowReader:
        def values(name: str) -> set[str]:
            return {" ".join(cells[name]) for cells in texts if name in cells}

        fields = {column.field for column in self.file.columns}
        fields |= {"giants"} if "pbg" in fields else set()
        fields |= {"zone"} if fields & {"amber", "red"} else set()
        fields |= {"bases"} if fields & {"naval", "scout"} else set()
        legend = [line.text for line in self.source.others]
        legacy = self.source.format == "legacy"
        letters = BaseLetters(values("bases"), giants="giants" in fields, legacy=legacy, legend=legend)
        answered = {text.upper() for flag in (*FLAGS, "giants") for text in values(flag)}
        return RowReader(fields, letters, self.advice, n_is_no="Y" in answered)

    def _fault(self, line: Line, words: str) -> None:
        self.faults.append((line, f"{line.place[0].upper()}{line.place[1:]} {words}"))

    def _pass_over(self, line: Line, *, among_worlds: bool) -> None:
        text = one_line(line.text)
        if name := _SECTOR_NAME.match(text):
            self.file.name = self.file.name or (name[1] or name[2]).strip()[:LONGEST_NAME]
        elif subsector := _SUBSECTOR_NAME.match(text):
            self.file.subsectors[subsector[1]] = subsector[2][:LONGEST_NAME]
        elif is_comment(line):
            if find_uwp(text) and LONE_HEX.search(text):
                self._fault(line, "was left out. It is marked as a comment.")
        elif _LIKE_A_WORLD.search(line.text) or self._speaks_of_a_world(text, among_worlds):
            self._fault(line, f"was left out. It has no hex with a UWP such as A788899-C: {quoted(text)}.")
        else:
            self.file.passed.append(text[:200])

    def _speaks_of_a_world(self, text: str, among_worlds: bool) -> bool:
        """By its hex, or of its zone, bases or giants. Above the worlds, one of those alone is a title."""
        says = words_in(text) and not LEGEND.match(text)
        return bool(LONE_HEX.search(text)) + bool(says) + among_worlds > 1

    def _of_the_file(self) -> Iterator[str]:
        fields = {column.field for column in self.file.columns} - {""}
        if self.file.counts_from_zero:
            yield _SHIFT
        for column in self.file.columns:
            if column.guessed:
                yield f"{label_of(column)} was read as “{FIELDS[column.field][0]}”, which is a guess."
            elif not column.field and column.samples:
                cause = "repeats another" if headed(column.heading)[0] in fields else "was not understood"
                yield f"{label_of(column)} {cause}, and is not used."
            elif column.field == "sector" and len(column.samples) > 1:
                yield f"{label_of(column)} names several sectors, but a campaign has one. They share its map."
        # A list may give each name on a line of its own.
        may_have_names = self.source.format != "legacy" or len(self.file.passed) >= len(self.file.worlds) > 1
        if self.file.worlds and "name" not in fields and may_have_names:
            yield "No column gives names, so worlds go by their hexes."

    def _of_marks(self) -> Iterator[str]:
        for doubt, worlds in self.doubts.items():
            if not (doubt.answerable and doubt.mark in self.advice.marks):
                named = [it.hex if it.name == it.hex else f"{it.name} ({it.hex})" for it in worlds[:3]]
                where = ", ".join(named) + (f" and {len(worlds) - 3:,} more" if worlds[3:] else "")
                yield f"At {where}, {quoted(doubt.mark)} {doubt.cause}. {_outcome(doubt.taken)}".strip()

    def why_empty(self) -> str:
        fields = {column.field for column in self.file.columns if column.samples}
        if self.file.counts_from_zero:
            return _SHIFT
        if fields and not fields & {"hex", "row"}:
            return "It gives no hexes, so its worlds have no place on the map. Give each one, such as 0101."
        if self.faults:
            return self.faults[0][1]
        return "No line gives a world. Each needs a hex and a UWP, as in: Regina 1910 A788899-C."


def _is_title(row: Row) -> bool:
    """A row with one cell filled is a heading between tables, or an empty hex."""
    return not row.fault and sum(map(bool, row.cells.values())) < 2 and not find_uwp(row.line.text)


def _by_field(row: Row) -> Texts:
    texts = defaultdict(list)
    for column, text in row.cells.items():
        if text:
            texts[column.field].append(text)
    return texts


def _outcome(taken: Sense | None) -> str:
    if taken is None:
        return ""
    senses = [Sense("N" if it == "K" else it) for it in taken.bases] or [taken]
    words = [next((word for word, it in WORDS.items() if it == sense), "") for sense in senses]
    return f"It was read as {' and '.join(words)}." if all(words) else "It was kept as it stands."
