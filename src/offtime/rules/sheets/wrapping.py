"""Putting together a list that ran over the end of its line."""

import re
from collections.abc import Iterator

from offtime.rules.sheets.lexicon import Lexicon
from offtime.rules.sheets.lines import Line
from offtime.rules.sheets.skills import Skill, meanings
from offtime.rules.sheets.things import Thing
from offtime.rules.sheets.tokens import Setting, Token, tokens_in

WRAPPED_AT = 50
"""A line shorter than this may have been ended on purpose."""
HANGING = " " * 8
_LABEL = re.compile(r"([^:=,;\t]{1,40}?)(?: ?[:=]|\t|  |[,;]\S|(?<=[A-Z]{4}) )")
_BETWEEN = re.compile(r"\t|[,;](?![0-9]{3})|: (?=\D|[0-9]+[ x,]\S)")


def unwrapped(lex: Lexicon, lines: list[Line]) -> Iterator[Line]:
    held = Line("", "")
    for place, line in enumerate(lines):
        if held.text and line.text and _runs_on(lex, held.text, line):
            held = Line(f"{held.raw}\n{line.raw}", _joined(held.text, line.text))
            continue
        yield from [held] * bool(place)
        held = line
    yield held


def _joined(text: str, more: str) -> str:
    return text + " " * (not re.search(r"[^\W\d]-$", text[-2:])) + more.strip()


def _runs_on(lex: Lexicon, text: str, line: Line) -> bool:
    if re.match(r"\s*(?:[*+•#]|- \D)", line.raw) or _has_heading(lex, text, line):
        return False
    if _is_next_cell(lex, text, line.text.strip()):
        return True
    is_list = bool(re.search(r"[,;]\s|-[0-9] ", f"{text} {line.text}"))
    if line.text.startswith(HANGING) and len(text) > WRAPPED_AT and ":" not in line.text and is_list:
        return True
    tail, head = _BETWEEN.split(text[-80:])[-1].strip(), _BETWEEN.split(line.text[:80])[0].strip()
    if not (tail and head and (is_list or re.match(r"\s*\w+: ", text))):
        return False
    if tail.count("(") > tail.count(")"):
        return ")" in line.text
    together, apart = _tokens(lex, _joined(tail, head)), _tokens(lex, tail) + _tokens(lex, head)
    return len(together) < len(apart) and all(_is_known(lex, it) for it in together)


def _is_next_cell(lex: Lexicon, text: str, cell: str) -> bool:
    """A table copied from a web page may come with a line for each cell: `STR`, `7`, `Pilot`, `2`."""
    words = text[-80:].split() or [""]
    if not re.fullmatch(r"[0-9]{1,2}|\(?[-+][0-3]\)?", cell):
        return {lex.key(cell[:20]), lex.key(words[-1])} <= lex.stats.keys()
    return lex.key(text[:80]) in lex.skills or lex.key(words[0]) in lex.stats


def _has_heading(lex: Lexicon, text: str, line: Line) -> bool:
    """`Weapons: 2` has none, if the line before ends with `Heavy`."""
    label = _LABEL.match(line.text)
    if not label or lex.key(label[1]) not in lex.headings:
        return False
    return lex.key(f"{text.rpartition(' ')[2]} {label[1]}") not in lex.skills


def _tokens(lex: Lexicon, text: str) -> list[Token]:
    return tokens_in(lex, text, Setting("")) or [text]


def _is_known(lex: Lexicon, token: Token) -> bool:
    if isinstance(token, Skill):
        return bool(meanings(lex, token)[0])
    return token.known if isinstance(token, Thing) else not isinstance(token, str)
