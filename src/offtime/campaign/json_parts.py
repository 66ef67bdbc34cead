"""Finding the parts of a large JSON text without loading it, so that they can be read one at a time."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Self

from offtime.model.json_limits import STRING

DEEPEST = 32
MOST_MEMBERS = 1000
_SPACE = re.compile(r"[ \t\r\n]*+")
_PLAIN_VALUE = re.compile(rf"{STRING}|[-+.\w]++")
_CLOSER = {"[": "]", "{": "}"}


class NotJson(Exception):
    def __init__(self, text: str, at: int, fault: str = "") -> None:
        line = text.count("\n", 0, at) + 1
        super().__init__(
            f"{fault or 'the fault is'} on line {line:,}" if at < len(text) else "it ends too soon"
        )


class Part(NamedTuple):
    """One value. Its brackets and strings are known to close; the rest is for whoever parses its `text`."""

    whole: str
    start: int
    end: int

    @classmethod
    def of(cls, whole: str) -> Self:
        start = _past_space(whole, 0)
        end = _end_of(whole, start)
        if (after := _past_space(whole, end)) < len(whole):
            raise NotJson(whole, after)
        return cls(whole, start, end)

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    @property
    def is_list(self) -> bool:
        return self.whole[self.start] == "["

    def items(self) -> Iterator["Part"]:
        return self._inside(",")

    def members(self) -> dict[str, "Part"]:
        """None at all, unless it is an object of a sensible size."""
        parts = self._inside(":,") if self.whole[self.start] == "{" else iter(())
        members = {}
        for number, key in enumerate(parts):
            if number == MOST_MEMBERS:
                return {}
            value = next(parts, None)
            if not value or self.whole[key.start] != '"':
                raise NotJson(self.whole, key.start)
            try:
                members[json.loads(key.text)] = value
            except ValueError:
                raise NotJson(self.whole, key.start) from None
        return members

    def _inside(self, separators: str) -> Iterator["Part"]:
        """The values between its brackets, which these separators part in turn."""
        whole, at, last = self.whole, _past_space(self.whole, self.start + 1), self.end - 1
        while at < last:
            end = _end_of(whole, at)
            yield Part(whole, at, end)
            if (at := _past_space(whole, end)) < last:
                separator, at = whole[at], _past_space(whole, at + 1)
                if separator != separators[0] or at == last:
                    raise NotJson(whole, end)
                separators = separators[::-1]


def _past_space(whole: str, at: int) -> int:
    return _reach(_SPACE, whole, at)


def _reach(pattern: re.Pattern[str], whole: str, at: int) -> int:
    found = pattern.match(whole, at)
    return found.end() if found else at


def _end_of(whole: str, start: int) -> int:
    closer = _CLOSER.get(whole[start : start + 1])
    if not closer:
        if (end := _reach(_PLAIN_VALUE, whole, start)) == start:
            raise NotJson(whole, start)
        return end
    end = _reach(_contents(), whole, start + 1)
    if whole.startswith(closer, end):
        return end + 1
    raise _fault_from(whole, end)


def _fault_from(whole: str, at: int) -> NotJson:
    """Reading stopped here, at the fault or at a bracket that holds it."""
    for _ in range(DEEPEST):
        if not whole.startswith(("[", "{"), at):
            is_cut_short = whole.startswith('"', at) and whole.find("\n", at) < 0
            return NotJson(whole, len(whole) if is_cut_short else at)
        at = _reach(_contents(), whole, at + 1)
        if whole.startswith(("]", "}"), at):
            break
    return NotJson(whole, at, f"its brackets are over {DEEPEST} deep")


@cache
def _contents() -> re.Pattern[str]:
    """All that a pair of brackets holds. It never steps back, so it needs no memory."""
    flat = rf'[^"\[\]{{}}]++|{STRING}'
    pattern = f"(?:{flat})*+"
    for _ in range(DEEPEST - 1):
        pattern = rf"(?:{flat}|[\[{{]{pattern}[\]}}])*+"
    return re.compile(pattern)
