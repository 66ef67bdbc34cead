"""The flowchart as an absorbing Markov chain."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from icepool import Die

from offtime.odds.dice import chances, die_of, read_on
from offtime.rulebook.book import Rulebook
from offtime.rulebook.schemas.week import FIRST_BOX, LAST_BOX

FOUND = -1
ENDED = -2
HAPPENINGS = {"event": "event.roll", "patron": "patron.meet", "rumour": "rumour.hear"}


@dataclass(frozen=True)
class WeekOdds:
    visits: dict[int, Fraction]
    """The mean in a week, by box."""
    reached: dict[int, Fraction]
    happenings: dict[str, Fraction]
    """The chance of at least one, from its own box or from an event."""
    ships: dict[str, dict[int, Fraction]]
    """By starport, the chance of each number of ships."""


def week_odds(book: Rulebook) -> WeekOdds:
    reached, visits = {}, {}
    for box in sorted(book.week.boxes):
        is_it = _is_box(box)
        reached[box] = _chance(book, Die([FIRST_BOX]), is_it)
        # Each visit is followed by another with the same chance, so the visits are a geometric series.
        visits[box] = reached[box] / (1 - _chance(book, _exit(book, box), is_it))
    happenings = {
        name: _chance(book, Die([FIRST_BOX]), _runs_in_box(book, step)) for name, step in HAPPENINGS.items()
    }
    ships = {port: chances(die_of(dice)) for port, dice in book.week.ships_in_port.by_starport.items()}
    return WeekOdds(visits, reached, happenings, ships)


def _chance(book: Rulebook, start: Die[int], found_in: Callable[[int], Die[bool]]) -> Fraction:
    """Of finding something before the week ends."""

    def onward(box: int) -> Die[int]:
        return Die([box]) if box < 0 else found_in(box).if_else(FOUND, _exit(book, box))

    return chances(start.map(onward, repeat="inf")).get(FOUND, Fraction(0))


def _exit(book: Rulebook, box: int) -> Die[int]:
    exits = ENDED if box == LAST_BOX else book.week.boxes[box].exits
    return Die([exits]) if isinstance(exits, int) else read_on(exits, lambda to: to)


def _is_box(wanted: int) -> Callable[[int], Die[bool]]:
    return lambda box: Die([box == wanted])


def _runs_in_box(book: Rulebook, wanted: str) -> Callable[[int], Die[bool]]:
    def runs(step: str) -> Die[bool]:
        if step == wanted:
            return Die([True])
        if step == "event.roll":
            return read_on(book.events.chart, lambda event: event.does == wanted and not event.scenes)
        if step == "chance.seek_patron":
            return read_on(book.week.seek_patron, lambda found: found and wanted == HAPPENINGS["patron"])
        if step == "chance.encounter":
            return read_on(book.week.encounter, lambda met: met == wanted)
        return Die([False])

    def in_box(box: int) -> Die[bool]:
        found: Die[bool] = Die([False])
        for step in book.week.boxes[box].does:
            found |= runs(step)
        return found

    return in_box
