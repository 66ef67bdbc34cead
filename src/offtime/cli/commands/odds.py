"""`offtime odds`."""

import json
import sys
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Table

from offtime.cli.rulebook import chosen_settings, with_house_rules
from offtime.cli.workers import BATCH, batches, in_order, with_workers
from offtime.odds.careers import Estimate, Sample, odds_from, sample
from offtime.odds.report import Figure, career_figures, skills_figure, week_figures
from offtime.odds.skills import TOTAL_DMS, level_odds, mean
from offtime.odds.week import week_odds
from offtime.rulebook.book import rulebook
from offtime.rules.careers.generate import check_request

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group("odds")
def command() -> None:
    """Exact odds for the week and for skills, and simulated odds for careers."""


@command.command()
@with_house_rules
@as_json
def week(campaign: Path | None, rules: tuple[Path, ...], as_json: bool) -> None:
    """Visits to each box, the chance that something happens, and ships by starport."""
    book = rulebook(chosen_settings(campaign, rules))
    odds = week_odds(book)
    if as_json:
        _print_json({**vars(odds), "mean_ships": {port: mean(ships) for port, ships in odds.ships.items()}})
    else:
        _print(week_figures(book, odds))


@command.command()
@with_house_rules
@as_json
def skills(campaign: Path | None, rules: tuple[Path, ...], as_json: bool) -> None:
    """The levels that one assignment gives, for each total DM."""
    book = rulebook(chosen_settings(campaign, rules))
    if as_json:
        odds = {dm: level_odds(book, dm) for dm in TOTAL_DMS}
        levels = {dm: {f"{float(n):g}": chance for n, chance in it.items()} for dm, it in odds.items()}
        _print_json({"mean_levels": {dm: mean(it) for dm, it in odds.items()}, "levels": levels})
    else:
        _print([skills_figure(book)])


@command.command()
@click.option("--career", "names", multiple=True, metavar="NAME", help="Only this career; may be repeated.")
@click.option("--count", type=click.IntRange(50, 1_000_000), default=1000, help="Characters for each figure.")
@click.option("--seed", type=int, default=1)
@with_workers
@with_house_rules
@as_json
def careers(
    names: tuple[str, ...],
    count: int,
    seed: int,
    workers: int,
    campaign: Path | None,
    rules: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Skill levels under three systems, and the odds of injury, a commission, medals and a ship."""
    settings = chosen_settings(campaign, rules)
    check_request(settings, names, 0)
    services = rulebook(settings).careers.services
    chosen = list(dict.fromkeys(names or services))
    samples = {name: Sample(name) for name in chosen}
    jobs = (
        partial(sample, settings, name, seed, numbers) for name in chosen for numbers in batches(0, count)
    )
    length = len(chosen) * count
    with click.progressbar(
        length=length, label="Serving", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        for part in in_order(jobs, workers if length > BATCH else 1):
            samples[part.career].add(part)
            bar.update(part.count)
    odds = {name: odds_from(settings, it) for name, it in samples.items()}
    if as_json:
        _print_json({"count": count, "seed": seed, "careers": {name: vars(it) for name, it in odds.items()}})
    else:
        _print(figure for name, it in odds.items() for figure in career_figures(services[name].title, it))


def _print_json(odds: Mapping[str, Any]) -> None:
    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: plain(inner) for key, inner in value.items()}
        return value._asdict() if isinstance(value, Estimate) else value

    click.echo(json.dumps(plain(odds), default=str))


def _print(figures: Iterable[Figure]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    for figure in figures:
        table = Table(box=box.SIMPLE_HEAD)
        for number, heading in enumerate(figure.headings):
            table.add_column(heading, justify="right" if number else "left")
        for row in figure.rows:
            table.add_row(*row)
        console.print(figure.title, style="bold")
        console.print(figure.note, table)
