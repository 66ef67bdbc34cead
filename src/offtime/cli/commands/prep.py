"""`offtime prep`."""

import secrets
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from offtime.campaign.campaign import Campaign
from offtime.campaign.prep import MOST_WEEKS, Prepared, roll_ahead, with_no_campaign
from offtime.cli.files import FILE, read_bytes
from offtime.model.calendar import date
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.model.text import one_line
from offtime.model.world import Sector, World
from offtime.sectors.codes import read_uwp
from offtime.sectors.file import MOST_BYTES
from offtime.sectors.load import find_world, load_sector

WIDTH = 100


@click.command("prep")
@click.argument("file", type=FILE, required=False)
@click.option("--weeks", type=click.IntRange(1, MOST_WEEKS), default=4, show_default=True)
@click.option("--hex", "where", metavar="HEX", default="", help="The world, by its hex or name.")
@click.option("--sector", type=FILE, metavar="FILE", help="A sector file, in place of a campaign.")
@click.option("--uwp", help="A world of your own, such as A788899-C, set in a generated sector.")
@click.option("--seed", type=int, help="The same seed gives the same weeks.")
def command(
    file: Path | None, weeks: int, where: str, sector: Path | None, uwp: str | None, seed: int | None
) -> None:
    """Roll weeks ahead for a referee, with their hidden truths. No campaign is changed.

    With a campaign FILE, its party, cast and house rules are used, and by default its present world.
    """
    if sum(it is not None for it in (file, sector, uwp)) > 1:
        raise Refused("Give only one of a campaign file, --sector and --uwp.")
    seed = secrets.randbelow(10**6) if seed is None else seed
    if file:
        with Campaign.open(file) as campaign:
            table = campaign.look()
            world = find_world(where, table.get(Sector), table.all(World)) if where else table.world
            prepared = roll_ahead(campaign.history, campaign.settings, hex=world.hex, weeks=weeks, seed=seed)
    else:
        prepared = _from_a_sector(sector, uwp, where, weeks, seed)
    for line in _sheet(prepared, seed):
        click.echo(line)


def _from_a_sector(sector: Path | None, uwp: str | None, where: str, weeks: int, seed: int) -> Prepared:
    data = read_bytes(sector, MOST_BYTES) if sector else None
    loaded = load_sector(data, sector.name if sector else "", None, seed, where)
    for problem in loaded.problems:
        click.echo(one_line(problem), err=True)
    entities = [
        World(id=it.hex, name=it.name, uwp=read_uwp(uwp))
        if uwp is not None and isinstance(it, World) and it.hex == loaded.start
        else it
        for it in loaded.entities
    ]
    store = with_no_campaign(entities, loaded.start, Settings())
    return roll_ahead(store, Settings(), hex=loaded.start, weeks=weeks, seed=seed)


def _sheet(prepared: Prepared, seed: int) -> Iterator[str]:
    world = prepared.world
    yield _wrapped(f"{world.name} ({world.hex}) {world.uwp}. For the referee only. Seed {seed}.")
    yield from (_wrapped(f"{label}: {fact}", "  ", "    ") for label, fact in prepared.facts.items())
    yield from ["\nLOCAL POWERS"] * bool(prepared.powers)
    for power in prepared.powers:
        yield "\n" + _wrapped(power.name, "  ", "  ")
        yield from (_wrapped(f"{label}: {fact}", "    ", "      ") for label, fact in power.facts.items())
    for number, week in enumerate(prepared.weeks, 1):
        yield f"\nWEEK {number}, {date(week.day)}: boxes {', '.join(map(str, week.boxes))}"
        if not week.happenings:
            yield "\n  A quiet week."
        for it in week.happenings:
            yield "\n" + _wrapped(f"[{it.title}] {' '.join(it.lines)}", "  ", "  ")
            for secret in it.secrets:
                yield _wrapped(f"{secret.label}: {secret.text}", "    | ", "    |   ")
                yield from (_wrapped(point, "    |   - ", "    |     ") for point in secret.points)


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    return textwrap.fill(one_line(text), WIDTH, initial_indent=first, subsequent_indent=rest)
