"""How a note names things: in passing, or in `[[double brackets]]`, which can also make them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_IN_A_WORD = re.compile(r"\w")
_BRACKETS = re.compile(r"\[\[([^\[\]\n]{1,400})\]\](?!\()")
_NOT_PROSE = re.compile(r"^```(?s:.*?)(?:^```|\Z)|`[^`\n]+`|https?://\S+|\\\[", re.MULTILINE)
_KIND = re.compile(r"\s*(person|place|thread)\s*:", re.IGNORECASE)
_TAG = r"(?i:, ?({})(?=,|\.?$))"
"""It tells the game something, and is no part of the sentence."""
SAID_TO_BE_DEAD = re.compile(_TAG.format("(?:now |long )?dead|deceased"))
SAID_PRONOUN = re.compile(_TAG.format(r"(?P<pronoun>she|he|they)(?:/\w+)*"))
_A_SENTENCE_ENDS = re.compile(r"(?:^|[.!?][”\"]?\s+|\n)$")
_DESCRIBED = re.compile(r"[^,]+, (?:an?|the) .*\w")
_GOES_ON = re.compile(r" \w")


class Bracket(NamedTuple):
    """`[[place: the Cold Gate, a bar|the bar]]`, of which only the name is needed."""

    start: int
    end: int
    kind: str
    words: str
    shown: str


def folded(name: str) -> str:
    """The same for any case, spacing or kind of quotation mark."""
    if name.isascii() and name.isalnum():
        return name.lower()
    return " ".join(re.sub("['‘’\"“”]", "'", unicodedata.normalize("NFC", name)).casefold().split())


def trimmed(name: str) -> str:
    """From its first word to its last."""
    words = [*WORD.finditer(name)]
    return name[words[0].start() : words[-1].end()] if words else ""


def split_at(text: str, names: Iterable[str]) -> list[str]:
    """Every second piece is one of the names, as whole words. Of two that begin together, the longer wins."""
    found = (span for name in names if name for span in _whole(name, text))
    pieces, done = [], 0
    for start, end in sorted(found, key=lambda it: (it[0], -it[1])):
        if start >= done:
            pieces += [text[done:start], text[start:end]]
            done = end
    return [*pieces, text[done:]]


def _whole(name: str, text: str) -> Iterator[tuple[int, int]]:
    """Where it stands as whole words. A pattern for each name would cost far more to compile."""
    start = text.find(name)
    while start >= 0:
        end = start + len(name)
        if _IN_A_WORD.search(text[start - 1 : start] + text[end : end + 1]):
            start = text.find(name, start + 1)
        else:
            yield start, end
            start = text.find(name, end)


def prose_of(markdown: str) -> str:
    """With code and addresses blanked out, and every other character in its place."""
    return _NOT_PROSE.sub(lambda it: "\n" * len(it[0]), markdown)


def brackets(text: str) -> Iterator[Bracket]:
    for it in _BRACKETS.finditer(prose_of(text)):
        kind = _KIND.match(it[1])
        words, _, shown = it[1][kind.end() if kind else 0 :].partition("|")
        if any(map(str.isalpha, words)) and len(trimmed(words)) > 1:
            words = " ".join(words.split())
            shown = shown.strip() or _in_its_sentence(words, text, it.end())
            if shown.endswith("?") and _A_SENTENCE_ENDS.search(text[max(0, it.start() - 4) : it.start()]):
                shown = shown[0].upper() + shown[1:]
            yield Bracket(it.start(), it.end(), kind[1].lower() if kind else "", words, shown)


def _in_its_sentence(words: str, text: str, end: int) -> str:
    """A description ends with a comma, as it began with one."""
    words = SAID_PRONOUN.sub("", SAID_TO_BE_DEAD.sub("", words))
    return f"{words}," if _DESCRIBED.fullmatch(words) and _GOES_ON.match(text, end) else words


def without_brackets(text: str, *, as_named: bool = False) -> str:
    """`as_named`, each has its name and description, whatever it is shown as."""
    parts, done = [], 0
    for it in brackets(text):
        # Out of its brackets, a name of one word needs its capital.
        shown = _in_its_sentence(it.words[0].upper() + it.words[1:], text, it.end) if as_named else it.shown
        parts += [text[done : it.start], shown]
        done = it.end
    return "".join([*parts, text[done:]])
