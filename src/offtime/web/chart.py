"""Where the flowchart's boxes and arrows are drawn."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

WIDTH, BOX_WIDTH, BOX_HEIGHT, ROW, DIE = 300, 82, 22, 46, 15
# Points are complex numbers, so that curves are plain sums.
_PLACES = {
    1: 42 + 14j,
    2: 150 + 14j,
    3: 62 + 68j,
    4: 238 + 68j,
    5: 150 + 120j,
    7: 42 + 166j,
    6: 258 + 166j,
    8: 186 + 216j,
    10: 74 + 244j,
    9: 258 + 274j,
    11: 124 + 304j,
    12: 42 + 352j,
    13: 258 + 354j,
    14: 150 + 394j,
    15: 56 + 446j,
    16: 216 + 452j,
}
_STEPS = 60


class Arrow(NamedTuple):
    path: str
    head: str
    stations: list[complex]
    """Where its dice could sit, the middle first."""


class Chart(NamedTuple):
    places: dict[int, complex]
    arrows: dict[tuple[int, int], Arrow]
    height: int


@lru_cache(maxsize=8)
def draw(exits: tuple[tuple[int, tuple[int, ...]], ...]) -> Chart:
    """`exits` pairs each box with those that it leads to. A house rule's new boxes go at the foot."""
    places = {box: _PLACES[box] for box, _ in exits if box in _PLACES}
    foot = max(place.imag for place in _PLACES.values()) + ROW
    for n, box in enumerate(box for box, _ in exits if box not in _PLACES):
        places[box] = complex(42 + 108 * (n % 3), foot + ROW * (n // 3))
    # The way back to box 1 is the next week.
    ways = [(box, to) for box, leads_to in exits for to in leads_to if to != 1]
    arrows = {(box, to): _arrow(places, box, to, two_way=(to, box) in ways) for box, to in ways}
    return Chart(places, arrows, int(max(place.imag for place in places.values())) + BOX_HEIGHT)


def place_dice(chart: Chart, taken: Mapping[tuple[int, int], list[int]]) -> list[tuple[int, complex]]:
    """Each die on the arrow that it chose, as near the middle as the dice before it allow."""
    placed: list[tuple[int, complex]] = []
    for way, arrow in chart.arrows.items():
        for die in taken.get(way, ()):
            free = (it for it in arrow.stations if all(abs(it - other) > DIE + 3 for _, other in placed))
            placed.append((die, next(free, arrow.stations[0])))
    return placed


def _arrow(places: dict[int, complex], box: int, to: int, *, two_way: bool) -> Arrow:
    start, end = places[box], places[to]
    if box == to:
        return _along(_outside(_curve(start - 12, start - 62 - 62j, start - 28 + 2j), [start]))
    others = [place for number, place in places.items() if number not in (box, to)]
    sideways = (end - start) / abs(end - start) * 1j
    bends = [18, 30, 44] if two_way else sorted(range(-150, 151, 10), key=abs)
    curves = (_curve(start, (start + end) / 2 + sideways * bend, end) for bend in bends)
    # The straightest that crosses no other box or, failing that, crosses least.
    tried = []
    for curve in curves:
        crossed = len(curve) - len(_outside(curve, others, margin=5))
        tried.append((crossed, curve))
        if not crossed:
            break
    _, best = min(tried, key=lambda it: it[0])
    return _along(_outside(best, [start, end]))


def _curve(start: complex, control: complex, end: complex) -> list[complex]:
    shares = (n / _STEPS for n in range(_STEPS + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in shares]


def _outside(curve: list[complex], boxes: list[complex], margin: int = 1) -> list[complex]:
    def is_clear(offset: complex) -> bool:
        return abs(offset.real) > BOX_WIDTH / 2 + margin or abs(offset.imag) > BOX_HEIGHT / 2 + margin

    return [it for it in curve if 0 < it.real < WIDTH and all(is_clear(it - box) for box in boxes)]


def _along(curve: list[complex]) -> Arrow:
    start, middle, end = curve[0], curve[(len(curve) - 1) // 2], curve[-1]
    control = middle + curve[len(curve) // 2] - (start + end) / 2
    back = (curve[-2] - end) / abs(curve[-2] - end) * 6
    head = " ".join(map(_written, [end, end + back * (1 + 0.42j), end + back * (1 - 0.42j)]))
    return Arrow(
        f"M{_written(start)} Q{_written(control)} {_written(end)}",
        head,
        sorted(curve, key=lambda it: abs(it - middle)),
    )


def _written(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
