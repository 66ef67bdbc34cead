"""The odds laid out as tables, for the terminal and the page alike."""

from dataclasses import dataclass, field
from fractions import Fraction

from offtime.odds.careers import CareerOdds, Estimate
from offtime.odds.skills import TOTAL_DMS, level_odds, mean
from offtime.odds.week import WeekOdds
from offtime.rulebook.book import Rulebook
from offtime.rulebook.prose import capital

SERIES = {"hybrid": "Hybrid", "classic": "Original throws", "t4": "T4 basic"}


@dataclass(frozen=True)
class Figure:
    title: str
    note: str
    headings: list[str]
    rows: list[list[str]]
    bars: list[float] = field(default_factory=list)
    """For each row, the value to draw."""
    lines: dict[str, dict[int, float]] = field(default_factory=dict)
    """For each of `SERIES`, levels by term."""


def week_figures(book: Rulebook, odds: WeekOdds) -> list[Figure]:
    boxes = book.week.boxes
    return [
        Figure(
            "Visits to each box",
            f"A week enters {float(sum(odds.visits.values())):.3f} boxes on average.",
            ["Box", "At least once", "Visits a week", "Exactly"],
            [
                [
                    f"{box} {boxes[box].title}",
                    _percent(odds.reached[box]),
                    f"{float(visits):.3f}",
                    str(visits),
                ]
                for box, visits in odds.visits.items()
            ],
            [float(visits) for visits in odds.visits.values()],
        ),
        Figure(
            "Something happens",
            "At least one in a week, from its own box or from an event. A few patrons prove to be rumours.",
            ["What", "Chance", "Exactly"],
            [[capital(name), _percent(chance), str(chance)] for name, chance in odds.happenings.items()],
            [float(chance) for chance in odds.happenings.values()],
        ),
        Figure(
            "Ships in port",
            f"Source: {book.week.ships_in_port.source}.",
            ["Starport", "Throw", "No ship", "Mean"],
            [
                [port, dice, _percent(odds.ships[port].get(0, 0)), f"{float(mean(odds.ships[port])):.2f}"]
                for port, dice in book.week.ships_in_port.by_starport.items()
            ],
            [float(mean(ships)) for ships in odds.ships.values()],
        ),
    ]


def skills_figure(book: Rulebook) -> Figure:
    odds = {dm: level_odds(book, dm) for dm in TOTAL_DMS}
    levels = sorted({level for chances in odds.values() for level in chances})
    return Figure(
        "Skill levels from one assignment",
        "The chance of each number of levels, by the total of all DMs.",
        ["DM", *(f"{float(level):g}" for level in levels), "Mean"],
        [
            [
                f"{dm:+}" if dm else "0",
                *(f"{float(chances[level]):.0%}" if level in chances else "" for level in levels),
                f"{float(mean(chances)):.2f}",
            ]
            for dm, chances in odds.items()
        ],
        [float(mean(chances)) for chances in odds.values()],
    )


def career_figures(title: str, odds: CareerOdds) -> list[Figure]:
    hybrid, classic = odds.levels["hybrid"], odds.levels["classic"]
    return [
        Figure(
            f"{title}: skill levels by terms served",
            "Levels gained in service by those who finished the term, with 95% intervals."
            " T4’s figure is exact, from throws that are derived and not confirmed.",
            ["Terms", *SERIES.values(), "Hybrid ÷ T4"],
            [
                [
                    str(term),
                    _mean(hybrid.get(term)),
                    _mean(classic.get(term)),
                    f"{t4:.1f}",
                    f"{hybrid[term].value / t4:.0%}" if term in hybrid and t4 else "",
                ]
                for term, t4 in odds.t4.items()
            ],
            lines={
                **{
                    name: {term: it.value for term, it in means.items()}
                    for name, means in odds.levels.items()
                },
                "t4": odds.t4,
            },
        ),
        Figure(
            f"{title}: a whole career",
            f"Of {odds.chances['injury'].n:,} characters, played as autoplay plays them.",
            ["Outcome", "Chance", "95% interval"],
            [
                [capital(name), f"{it.value:.1%}", f"{it.low:.1%} to {it.high:.1%}"]
                for name, it in odds.chances.items()
            ],
            [it.value for it in odds.chances.values()],
        ),
    ]


def _percent(chance: Fraction | int) -> str:
    return f"{float(chance):.1%}"


def _mean(estimate: Estimate | None) -> str:
    return f"{estimate.value:.1f} ± {estimate.high - estimate.value:.1f}" if estimate else ""
