"""A sheet's parts: each run of words, under the heading that says what it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from offtime.rules.sheets.facts import has_profile
from offtime.rules.sheets.lexicon import Lexicon
from offtime.rules.sheets.lines import Line
from offtime.rules.sheets.wrapping import unwrapped

LISTS = ("skills", "kit", "halves")
PROSE = ("notes", "history")
_LABEL = re.compile(r"\s*\"?([^\W\d][^\t:=,;\"]{0,40}?)\"?(?:\s*[:=?]|\t| {2}| - |[,;]|$)[\s:]*")
_WORDS = r"(\w[\w'’-]*(?: [\w'’-]+){0,3}?)"
_LATER_LABEL = re.compile(rf"(?<!\S)(?={_WORDS} ?[:=])|(?<=\t)(?={_WORDS}\t)|(?<!\S)(?=(SKILLS|EQUIPMENT) )")
_SKILLS = re.compile(r"\s*[A-Z][\w /'’-]{1,30}-[0-9](?:[, ]|$)")
_DIARY = re.compile(
    r"(?i)\s*(?:(?:term|year) [0-9]{1,2}\b(?! ?$)|(?:in|during) (?:his|her|their) )|\s+age [0-9]+  +\D"
)
_RECORD = re.compile(r"([^\W\d][^:,\t]{0,60}?)(?:, ([^:,\t]{1,60}))?(?:: (.{1,200}))?")


class Part(NamedTuple):
    heading: str
    """One of the rulebook's; `record` for the head of a career as we print it; or none."""
    text: str
    raw: str
    labelled: bool = False
    """The heading is on this very line."""


def parts_of(lex: Lexicon, lines: list[Line], *, ours: bool) -> Iterator[Part]:
    lines, gap, place = list(unwrapped(lex, lines)), [Line("", "")], _Place(ours)
    for before, line, after in zip(gap + lines, lines, lines[1:] + gap, strict=False):
        parts = _labelled(lex, line, has_more=bool(after.text))
        if not line.text:
            yield from place.gap()
        elif ours and not before.text and _is_record(lex, line.text, place.seen):
            yield Part("record", line.text, line.raw)
        elif _DIARY.match(line.text) or place.stays_prose(line, parts[0].heading):
            yield place.prose(line)
        else:
            yield from place.under(parts)


class _Place:
    """Which heading a line falls under, when it has none of its own."""

    def __init__(self, ours: bool) -> None:
        self.ours = ours
        self.section = ""
        self.ends_at_gap = False
        self.seen: set[str] = set()
        self.term: int | None = None
        """How far in a term of a history began. Whatever stands further in belongs to it."""

    def gap(self) -> list[Part]:
        if self.ends_at_gap:
            self.section = ""
        if self.ours and "cash" in self.seen:
            # All that follows the purse and the kit is the service record.
            self.section = "history"
        return [Part(self.section, "", "")] * (self.section in PROSE)

    def stays_prose(self, line: Line, heading: str) -> bool:
        """A service history may speak of ages, ranks and skills gained. It ends at something new."""
        if self.section not in PROSE or self.ours:
            return self.section in PROSE
        if self.term is not None and _indent(line) > self.term:
            return True
        if heading:
            return heading in self.seen and heading not in ("kit", "skills", "name", "upp")
        text = line.text
        is_head = has_profile(text) and ("upp" not in self.seen or re.search(r"(?i)\bage\b", text))
        return not is_head and ("skills" in self.seen or not _SKILLS.match(text))

    def prose(self, line: Line) -> Part:
        if self.section not in PROSE:
            self.section, self.ends_at_gap = "history", True
        if _DIARY.match(line.text):
            self.term = _indent(line)
        return Part(self.section, line.text, line.raw)

    def under(self, parts: list[Part]) -> list[Part]:
        """One line's parts, with the first under the standing heading if it has none."""
        first, last, self.term = parts[0], parts[-1], None
        if not first.heading:
            is_head = has_profile(first.text)
            self.seen.update(("upp", "age") * is_head, ("skills",) * bool(_SKILLS.match(first.text)))
            if self.section in PROSE or (is_head and self.section != "upp"):
                self.section = ""
            first = first._replace(heading=self.section)
        if last.labelled:
            self.section = last.heading if last.heading in (*LISTS, *PROSE) or not last.text else ""
        elif self.section not in (*LISTS, "career", "upp", "other"):
            self.section = ""
        self.ends_at_gap = bool(last.text)
        self.seen.update(part.heading for part in parts)
        return [first, *parts[1:]]


def _indent(line: Line) -> int:
    return len(line.raw) - len(line.raw.lstrip(" \t-*•"))


def _is_record(lex: Lexicon, text: str, seen: set[str]) -> bool:
    """Such as `Imperial Navy, Gunnery: Lieutenant (O3), 4 terms`."""
    found = _RECORD.fullmatch(text)
    if not found or text.endswith(".") or "cash" not in seen or lex.key(found[1]) in lex.headings:
        return False
    return lex.key(found[1]) in lex.careers or bool(re.search(r"[:,] [0-9]+ terms?$", text))


def _labelled(lex: Lexicon, line: Line, *, has_more: bool) -> list[Part]:
    heading, start = _opening(lex, line.text, has_more=has_more)
    text = line.text[start:]
    # `Species: Human` may share its line, but the ages under `Contacts:` are other people's.
    if heading in PROSE or (heading == "other" and not re.match(r"[^\s,;]+[,;]?\s+[\w ]+[:=]", text)):
        return [Part(heading, text, line.raw, True)]
    parts, begun, since = [], 0, 0
    for found in _LATER_LABEL.finditer(text):
        label, before = found[1] or found[2] or found[3], text[begun : found.start()]
        later = lex.headings.get(lex.key(label))
        if (
            not later
            and heading not in ("", *LISTS)
            and before.endswith(("  ", "\t"))
            and " " in label
            and lex.key(label) not in lex.stats
        ):
            # The next box of a form, such as `Player Name:`.
            later = "other"
        if later and before and _may_follow(lex, before, label, heading):
            parts.append(
                Part(heading, before.strip(), line.text[since : start + found.start()], bool(heading))
            )
            heading, begun, since = later, found.start() + len(label) + 1, start + found.start()
    raw = line.text[since:] if parts else line.raw
    return [*parts, Part(heading, text[begun:].strip(" \t:="), raw, bool(heading))]


def _may_follow(lex: Lexicon, before: str, label: str, heading: str) -> bool:
    """`Heavy Weapons: 2` and `Player Name: Jo` hold no heading."""
    word = "".join(before[-40:].split()[-1:])
    if re.search(r"(?:[0-9,;./)\t]|  ) ?$", before[-3:]):
        return True
    return bool(heading) and lex.key(f"{word} {label}") not in lex.skills


def _opening(lex: Lexicon, text: str, *, has_more: bool) -> tuple[str, int]:
    """The heading that a line starts with, and where the rest begins."""
    found = _LABEL.match(text)
    if found and (heading := lex.headings.get(lex.key(found[1]))):
        is_list = heading == "kit" and has_more and found.end() == len(text)
        # `Weapon` and `TAS` are also benefits.
        if is_list or re.search(r"[:=\t]|  ", found[0].lstrip()) or not lex.is_thing(found[1]):
            return heading, found.end()
    return _bare_opening(lex, text)


def _bare_opening(lex: Lexicon, text: str) -> tuple[str, int]:
    """With only a space after it: `Final Rank Captain` and `SKILLS Admin 1`, but not `Kit Marlowe`."""
    for length in (3, 2, 1):
        found = re.match(rf"\s*((?:[^\W\d]+ ){{{length}}})(?![^:,]{{0,20}}: \D)(?=\S)", text)
        if not found or not (heading := lex.headings.get(lex.key(found[1]))) or lex.is_thing(text[:80]):
            continue
        is_shouted = heading == "kit" and found[1].isupper() and not text.isupper()
        is_phrase = length > 1 and heading not in (*PROSE, "tas", "name")
        if is_shouted or is_phrase or lex.key(found[1]) in lex.bare_headings:
            return heading, found.end()
    return "", 0
