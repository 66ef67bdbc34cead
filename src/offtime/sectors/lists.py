"""Lines with no header. Each is cut into parts by their shapes, and the other lines settle the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from offtime.sectors.codes import DASHES, HEX, LONE_HEX, find_uwp
from offtime.sectors.fields import FIELDS, Cells, Column, Line, Row
from offtime.sectors.letters import settle_letters
from offtime.sectors.parts import TRADE_CODES, Part, is_trade, parts_of
from offtime.sectors.rows import NO_HEX
from offtime.sectors.splitting import plain, separator_of, split

LONGEST_LINE = 500
MOST_MARKS = 30
_CAPITALS = re.compile(r"(?<![^\s,;|])(?:[A-Z./+_-]++|\S)(?![^\s,;|])")
_CELL = 1000
"""Parts in the same cell of their lines are compared as if every cell were this wide."""
_HEX = re.compile(rf"[(\[]?(?:(?<![\w.-])(?:{HEX})(?![\w-]|\.[0-9])|[0-9]{{4}}(?![0-9]))[)\]]?")
_FOUR = re.compile("[0-9]{4}")
_BULLET = re.compile(r"^\s*(?:[-*•>]|#+|[0-9]{1,3}[.)]) ")
_LABELLED = re.compile(
    r"\b(?:hex|name|uwp|bases?|zone|pbg|trade(?: codes)?|remarks) ?[:=](?! ?(?:yes|no|true|false)\b)"
    r"|\b(?:uwp|hex(?= [0-9]))\b",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"[A-P]-[0-9]{1,2}")
_MORE_STARS = re.compile(r"[(\[*]*(?:[OBAFGKMLTY][0-9]\S*|D[A-Z]?|B[DH]|PSR|[IV]+[ab]?|\*)[)\]]*")
_NOBILITY = re.compile("B[cCDeEfFGH]*")
_ONLY_TRADE = set(TRADE_CODES.split()) - {"na", "as", "va", "ga", "ic"}
"""The others are allegiances too."""
_HEX_KEY, _UWP_KEY = (1, 0), (3, 0)


@dataclass(slots=True)
class _Entry:
    line: Line
    head: str
    uwp: str
    tail: str
    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    """As far as the UWP. The keys sort from left to right."""
    parts: list[Part] = field(default_factory=list)


def list_rows(lines: Sequence[Line]) -> list[Row]:
    """A row for each of the lines, which all hold something like a UWP."""
    separator = separator_of([line.text for line in lines])
    bare = _most(not find_uwp(line.text) for line in lines)
    entries, faults = [], []
    for line in lines:
        if len(line.text.rstrip()) > LONGEST_LINE:
            faults.append(Row(line, {}, f"It is over {LONGEST_LINE} characters long."))
            continue
        text = _LABELLED.sub("", plain(line.text)).replace("\xa0", " ")
        text = "\t".join(split(text, separator)) if separator else text.expandtabs()
        found = find_uwp(text, bare=bare)
        if not found:
            faults.append(Row(line, {}, "It has no UWP such as A788899-C."))
        elif (other := find_uwp(text[found.end() :])) and LONE_HEX.search(other.string, 0, other.start()):
            faults.append(Row(line, {}, "It holds more than one world. Give each a line of its own."))
        elif len(_CAPITALS.findall(text, found.end())) > MOST_MARKS:
            faults.append(Row(line, {}, f"It has over {MOST_MARKS} separate marks."))
        else:
            head = _BULLET.sub("", text[: found.start()])
            entries.append(_Entry(line, head, found[0], text[found.end() :].translate(DASHES).lstrip(")]")))
    return [*(_List(entries, bool(separator)).rows() if entries else ()), *faults]


def _most(truths: Iterable[object]) -> bool:
    counts = Counter(map(bool, truths))
    return counts[True] > counts[False]


class _List:
    def __init__(self, entries: list[_Entry], separated: bool) -> None:
        self.entries, self.separated = entries, separated
        self.aligned = separated or any("   " in entry.tail.rstrip() for entry in entries)
        self.columns: dict[object, Column] = {}

    def rows(self) -> list[Row]:
        self._cut_heads()
        # A world's moons and neighbours may be listed under it, and would only mislead.
        placed = [entry for entry in self.entries if _HEX_KEY in entry.cells]
        unplaced = [Row(it.line, {}, NO_HEX) for it in self.entries if placed and _HEX_KEY not in it.cells]
        self.entries = placed or self.entries
        for entry in self.entries:
            entry.parts = self._placed(entry)
        self._part_zones_from_giants()
        fields = {_HEX_KEY: "hex", _UWP_KEY: "uwp", self._find_names(): "name"}
        self._find_pbgs()
        self._find_allegiances()
        bases_first = any(it.text in ("N", "S", "NS") for entry in self.entries for it in entry.parts[:1])
        for entry in self.entries:
            _follow_on(entry.parts, bases_first)
        lines = [(entry.uwp[0].upper(), entry.parts) for entry in self.entries]
        settle_letters(lines, aligned=self.aligned, separated=self.separated)
        return [Row(entry.line, self._cells(entry, fields)) for entry in self.entries] + unplaced

    def _placed(self, entry: _Entry) -> list[Part]:
        """A decimal tech level takes more room than the others' digit."""
        parts = [part for part in parts_of(entry.tail) if part.kind != "blank"]
        for part in parts:
            cell = entry.tail.count("\t", 0, part.start)
            by = cell * _CELL - entry.tail.rfind("\t", 0, part.start) - 1 if cell else entry.uwp[-2].isdigit()
            part.start, part.end = part.start + by, part.end + by
        return parts

    def _part_zones_from_giants(self) -> None:
        """AG at the end of a line is amber with a giant, unless trade codes are in capitals."""
        codes = {it.text for entry in self.entries for it in entry.parts if it.kind == "remarks"} - {"AG"}
        if not any(code.isupper() and code not in ("NI", "IC") for code in codes):
            for parts in (it.parts for it in self.entries if it.parts and it.parts[-1].text in ("AG", "RG")):
                last = parts.pop()
                parts += [Part(it, at, at + 1, "marks") for at, it in enumerate(last.text, last.start)]

    def _cut_heads(self) -> None:
        """A name may hold a number too, so the hex is the one that stands where other lines have theirs."""

        def places(it: re.Match[str]) -> list[object]:
            before, after = it.string[: it.start()], it.string[it.end() :]
            ends = {"first": not before.strip(), "last": not after.strip()}
            return [before.count("\t")] if self.separated else [end for end, at in ends.items() if at]

        def merit(it: re.Match[str]) -> tuple[int, bool, int]:
            return max((usual[at] for at in places(it)), default=0), bool(_FOUR.search(it[0])), it.start()

        found = [list(_HEX.finditer(entry.head)) for entry in self.entries]
        if not self.separated and _most(_FOUR.search(entry.head) for entry in self.entries):
            found = [[it for it in line if _FOUR.search(it[0])] for line in found]
        usual = Counter(place for line in found for it in line for place in places(it))
        behind = _most(LONE_HEX.search(it.tail) and not _FOUR.search(it.head) for it in self.entries)
        gapped = not self.separated and _most(
            re.search(r"(?:^ *[0-9]{1,3}|[^\W\d])  +[^\W\d]", it.head) for it in self.entries
        )
        for entry, line in zip(self.entries, found, strict=True):
            sides, entry.cells[_UWP_KEY] = [entry.head], entry.uwp
            if behind and (late := LONE_HEX.search(entry.tail)):
                entry.cells[_HEX_KEY], entry.tail = late[0], entry.tail.replace(late[0], "    ", 1)
            elif hex := max(line, key=merit, default=None):
                entry.cells[_HEX_KEY], sides = hex[0], [entry.head[: hex.start()], entry.head[hex.end() :]]
            for side, text in zip((0, 2), sides, strict=False):
                # In `Regina (Spinward Marches 1910)`, the name ends at the bracket.
                between = ("  +" if gapped else "\t") + r"|(?=\((?![^()]*\)))"
                for n, cell in enumerate(re.split(between, text.strip() if gapped else text)):
                    entry.cells[side, n] = cell.rstrip("(").strip(" -–—:,;|")

    def _find_names(self) -> tuple[int, int] | None:
        """They are the most varied column of words before the UWP or, with none there, words after it."""
        words = defaultdict(set)
        for entry in self.entries:
            for key, text in entry.cells.items():
                if text and key not in (_HEX_KEY, _UWP_KEY):
                    words[key].add(text if text[1:] and not text.isdigit() and text[0] != "(" else "")
        best = max(words, key=lambda key: (len(words[key] - {""}), sum(map(len, words[key]))), default=None)
        runs = [_last_words(entry.parts) for entry in self.entries]
        varied = len({tuple(part.text for part in run) for run in runs if run})
        if (best and any(words[best])) or 2 * varied <= len(runs):
            return best
        ((usual, count),) = Counter(run[0].start for run in runs if run).most_common(1)
        for entry, run in zip(self.entries, runs, strict=True):
            placed = _run_from(usual, entry.parts) if self.aligned and 2 * count > len(runs) else []
            for part in placed or run:
                part.kind, part.guessed = "name", True
        return None

    def _find_pbgs(self) -> None:
        found = [[part for part in entry.parts if part.kind == "pbg"] for entry in self.entries]
        starts = Counter(part.start for line in found for part in line)
        usual = max(starts, key=starts.__getitem__, default=0)
        for entry, line in zip(self.entries, found, strict=True):
            if self.separated and starts:
                # A spreadsheet drops the zeros from 001.
                line += [it for it in entry.parts if it.start == usual and it.text.isdigit()]
            chosen = min(line, key=lambda it: abs(it.start - usual), default=None)
            for part in line:
                part.kind = "pbg" if part is chosen and 2 * starts.total() >= len(found) else "number"

    def _find_allegiances(self) -> None:
        """One follows the PBG, unless that is where this list has its trade codes or its bases."""
        sides = [
            (entry.parts[:n], entry.parts[n + 1 :])
            for entry in self.entries
            for n, part in enumerate(entry.parts)
            if part.kind == "pbg"
        ]
        before = {part.kind for parts, _ in sides for part in parts}
        codes = ([it.text.lower() for it in rest if it.kind == "remarks"] for _, rest in sides)
        if "remarks" not in before and any(_ONLY_TRADE.intersection(it[:1]) for it in codes):
            return
        bases_before = any(it.text in ("N", "S", "NS") for parts, _ in sides for it in parts)
        for _, rest in sides:
            for part in rest:
                is_base = not bases_before and re.fullmatch("N?S?G?", part.text)
                if (
                    part.kind in ("remarks", "text", "marks", "answer")
                    and 2 <= len(part.text) <= 4
                    and not is_base
                ):
                    part.kind = "allegiance"
                if part.kind in ("allegiance", "stars"):
                    break

    def _cells(self, entry: _Entry, fields: dict[tuple[int, int] | None, str]) -> Cells:
        cells: Cells = {}
        for key, text in entry.cells.items():
            if fields.get(key) == "name":
                text = "" if _NO_NAME.fullmatch(text) else text.removesuffix(".").removesuffix("+")
            # Two small numbers may be row and then column.
            guessed = key == _HEX_KEY and not re.search("[0-9]{3}", text)
            if text:
                cells[self._column(key, fields.get(key, ""), guessed, 100 * key[0] + key[1] - _CELL)] = text
        pbg = max((part.start for part in entry.parts if part.kind == "pbg"), default=0)
        for part in entry.parts:
            kind, guessed = part.kind, part.guessed
            is_strange = kind == "text" or (kind == "remarks" and not is_trade(part))
            if is_strange or (kind == "number" and part.start < pbg):
                # Before a PBG is where remarks belong. Words anywhere else might mean anything.
                kind, guessed = "remarks", part.start > pbg
            like = kind, guessed, part.start // _CELL if kind not in FIELDS else 0
            column = self._column(like, kind if kind in FIELDS else "", guessed, part.start)
            cells[column] = (
                f"{cells[column]}{'|' if kind == 'zone' else ' '}{part.text}"
                if column in cells
                else part.text
            )
        return cells

    def _column(self, key: object, field: str, guessed: bool, start: int) -> Column:
        if key not in self.columns:
            self.columns[key] = Column(field=field, guessed=guessed, number=2 * _CELL + start)
        return self.columns[key]


def _last_words(parts: list[Part]) -> list[Part]:
    """The last run of words that are no code."""
    run: list[Part] = []
    for part in parts:
        if part.kind == "text":
            run = [*run, part] if run and part.start == run[-1].end + 1 else [part]
    return run


def _run_from(start: int, parts: list[Part]) -> list[Part]:
    run: list[Part] = []
    for part in parts:
        if part.start == (run[-1].end + 1 if run else start):
            run.append(part)
    return run


def _follow_on(parts: list[Part], bases_first: bool) -> None:
    """The parts that are known only by what they follow."""
    last, extended = "", False
    for part in parts:
        is_neutron_star = part.text == "NS" and bases_first and last == "stars"
        if is_neutron_star or (last in ("allegiance", "stars") and _MORE_STARS.fullmatch(part.text)):
            part.kind = "stars"
        elif last == "extension" and _NOBILITY.fullmatch(part.text):
            part.kind = "unused"
        elif part.kind == "number" or (
            part.kind == "marks" and part.text.isdigit() and (last or part.text != "2")
        ):
            part.kind = "unused" if extended else "number"
        last = part.kind
        if last == "extension":
            part.kind, extended = "unused", True
