"""Traveller's dice notation: `2D`, `2d6+1`, `3D-1D`, `2.5D`, `D66`, `1Dx50` and Chart E's `1D6-3:4+`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from offtime.model.errors import Refused, quoted

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST_NOTATION = 100

Draw = Callable[[Sequence[int]], Sequence[int]]
"""Given the number of sides of each die, returns the faces that came up."""

_TERM = re.compile(r"([-+])(?:([0-9]*)(\.5)?d([0-9]*)|([0-9]+))(?:x([0-9]+))?")


class Term(NamedTuple):
    dice: int
    times: int
    half_die: bool = False


class Dice(NamedTuple):
    notation: str
    sides: tuple[int, ...]
    terms: tuple[Term, ...]
    constant: int = 0
    counting: int | None = None
    """Chart E's `:m+`: the sum is a number of dice, and the result is how many of them show m or more."""

    def sum_of(self, faces: Sequence[int]) -> int:
        total, used = self.constant, 0
        for dice, times, half_die in self.terms:
            part = sum(faces[used : used + dice])
            used += dice
            if half_die:
                part += (faces[used] + 1) // 2
                used += 1
            total += part * times
        return total

    def roll(self, draw: Draw) -> tuple[list[int], int]:
        """Every face in order, and the result."""
        faces = list(draw(self.sides)) if self.sides else []
        total = self.sum_of(faces)
        if self.counting is None:
            return faces, total
        pool = list(draw((6,) * total)) if total > 0 else []
        return faces + pool, sum(face >= self.counting for face in pool)

    def given(self, faces: Sequence[int]) -> int:
        """The result of the player's own faces, which must be exactly the dice that are needed."""
        left = list(faces)

        def draw(sides: Sequence[int]) -> list[int]:
            if len(left) < len(sides):
                needed = len(faces) - len(left) + len(sides)
                raise Refused(f"{self.notation} needs {_dice(needed)}, not {len(faces)}.")
            return [_checked(left.pop(0), most) for most in sides]

        used, result = self.roll(draw)
        if left:
            raise Refused(f"{self.notation} needs {_dice(len(used))}, not {len(faces)}.")
        return result

    def results(self) -> dict[int, tuple[int, ...]]:
        """Every sum that can come up, in order, each with one set of faces that gives it."""
        ones = (1,) * len(self.sides)
        found = {self.sum_of(ones): ones}
        for die, most in enumerate(self.sides):
            for faces in list(found.values()):
                for face in range(2, most + 1):
                    turned = (*faces[:die], face, *faces[die + 1 :])
                    found.setdefault(self.sum_of(turned), turned)
        return dict(sorted(found.items()))


@lru_cache(maxsize=1024)
def read_dice(notation: str) -> Dice:
    if len(notation) > LONGEST_NOTATION:
        raise Refused(f"A dice expression can be at most {LONGEST_NOTATION} characters long.")
    unreadable = Refused(f"{quoted(notation)} is not a dice expression. Try 2D, 2D+1, D66, 1Dx50 or 2D6:3+.")
    text = notation.lower().translate(str.maketrans("×*−–", "xx--"))
    if re.search(r"[0-9d]\s+[0-9]", text):
        raise unreadable
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9d]))", "", "".join(text.split()))
    if text in ("d66", "1d66"):
        return Dice("D66", (6, 6), (Term(1, 10), Term(1, 1)))
    whole = re.fullmatch(rf"((?:{_TERM.pattern})+)(?::([1-6])\+)?", text if text[:1] in "+-" else "+" + text)
    if not whole:
        raise unreadable
    dice = _sum(notation.strip(), whole[1])
    if counting := whole.groups()[-1]:
        most = max(dice.constant, 0) + max(dice.sides, default=0) * sum(
            (term.dice + term.half_die) * max(term.times, 0) for term in dice.terms
        )
        if most > MOST_DICE:
            raise _too_many(notation)
        return dice._replace(counting=int(counting))
    return dice


def read_faces(text: str, notation: str = "") -> list[int]:
    """Faces as people type them: `3 4` or `3,4`, and for a D66 also `34`."""
    words = re.sub(r"[,;+\[\]]", " ", text).split()
    if notation.upper() == "D66" and [len(word) for word in words] == [2]:
        words = [*words[0]]
    if not 0 < len(words) <= MOST_DICE or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        raise Refused(f"{quoted(text)} is not a list of dice. Type each face, as in 3 4 or 3,4.")
    return [int(word) for word in words]


@lru_cache(maxsize=1024)
def chance(target: int, notation: str = "2D", *, under: bool = False) -> float:
    """The chance that a sum reaches `target`, or with `under` that it does not pass it."""
    ways = _ways(notation)
    made = sum(n for total, n in ways.items() if (total <= target if under else total >= target))
    return made / sum(ways.values())


def lowest(notation: str) -> int:
    return min(_ways(notation))


def highest(notation: str) -> int:
    return max(_ways(notation))


@lru_cache(maxsize=64)
def _ways(notation: str) -> dict[int, int]:
    dice = read_dice(notation)
    ones = [1] * len(dice.sides)
    lowest = dice.sum_of(ones)
    ways = {lowest: 1}
    for die, most in enumerate(dice.sides):
        gains = [dice.sum_of([*ones[:die], face, *ones[die + 1 :]]) - lowest for face in range(1, most + 1)]
        before, ways = ways, {}
        for total, count in before.items():
            for gain in gains:
                ways[total + gain] = ways.get(total + gain, 0) + count
    return ways


def _sum(notation: str, text: str) -> Dice:
    sides: list[int] = []
    terms = []
    constant = 0
    for sign, count, half, faces, number, factor in _TERM.findall(text):
        times = int(sign + (factor or "1"))
        if number:
            constant += int(number) * times
            continue
        term = Term(int(count or 1), times, bool(half))
        if len(sides) + term.dice + term.half_die > MOST_DICE:
            raise _too_many(notation)
        if faces == "66":
            raise Refused(f"{quoted(notation)} cannot be rolled: D66 stands alone, with nothing added.")
        if not 2 <= int(faces or 6) <= MOST_SIDES:
            raise Refused(f"{quoted(notation)} cannot be rolled: a die has 2 to {MOST_SIDES:,} sides.")
        sides += [int(faces or 6)] * (term.dice + term.half_die)
        terms.append(term)
    return Dice(notation, tuple(sides), tuple(terms), constant)


def _too_many(notation: str) -> Refused:
    return Refused(f"{quoted(notation)} is too many dice. The limit is {MOST_DICE:,}.")


def _checked(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refused(f"A die cannot show {face}. Type each face by itself, from 1 to {sides}.")
    return face


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
