"""`offtime new`."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click

from offtime.campaign.campaign import Campaign
from offtime.campaign.create import create
from offtime.cli.advice import takes_advice
from offtime.cli.files import FILE, read_bytes
from offtime.cli.rulebook import chosen_settings
from offtime.model.errors import Refused
from offtime.model.settings import Teller, Tone
from offtime.model.text import one_line
from offtime.rulebook.prose import name_of
from offtime.rules.core.party import MOST_TRAVELLERS, party
from offtime.sectors.fields import Advice
from offtime.sectors.file import MOST_BYTES
from offtime.sectors.load import load_sector


@click.command("new")
@click.argument("file", type=FILE)
@click.option("--seed", type=int, help="Fixes the dice, so that a campaign can be repeated.")
@click.option("--party", "size", type=click.IntRange(1, MOST_TRAVELLERS), default=1, help="How many to roll.")
@click.option("--sector", type=FILE, metavar="FILE", help="A sector file; without one, a sector is made.")
@click.option("--metadata", type=FILE, metavar="XML", help="That sector's names, routes and borders.")
@click.option("--rules", type=FILE, metavar="PACK", multiple=True, help="House rules; may be repeated.")
@click.option("--start", metavar="HEX", default="", help="The first world, by its hex or name.")
@click.option("--ship", metavar="DESIGN", default="", help="Begin with a ship, such as free-trader.")
@click.option("--goal", metavar="KIND|none", default="", help="By default, one from the traveller's past.")
@click.option("--tone", type=click.Choice(get_args(Tone)), default="mixed", help="How much is comic.")
@click.option(
    "--teller", type=click.Choice(get_args(Teller)), default="player", help="Who says how scenes go."
)
@click.option("--name", help="The campaign's title; by default, the file's name.")
@takes_advice
def command(
    file: Path,
    seed: int | None,
    size: int,
    sector: Path | None,
    metadata: Path | None,
    rules: tuple[Path, ...],
    start: str,
    ship: str,
    goal: str,
    tone: Tone,
    teller: Teller,
    name: str | None,
    advice: Advice,
) -> None:
    """Make a campaign, with a rolled party, ready at box 1. Never overwrites."""
    seed = secrets.randbelow(10**9) if seed is None else seed
    settings = replace(chosen_settings(None, rules), tone=tone, teller=teller)
    loaded = load_sector(
        read_bytes(sector, MOST_BYTES) if sector else None,
        sector.name if sector else "",
        read_bytes(metadata, MOST_BYTES) if metadata else None,
        seed,
        start,
        settings,
        advice,
    )
    if loaded.file and loaded.file.counts_from_zero and advice.shift is None:
        raise Refused(
            f"{sector} seems to count its hexes from 0. Add --shift to move every world down and across"
            " by one, or --no-shift to leave out row and column 0."
        )
    create(
        file,
        name=name or file.stem,
        seed=seed,
        entities=loaded.entities,
        start=loaded.start,
        settings=settings,
        party=size,
        ship=ship,
        goal=goal,
    )
    for problem in loaded.problems:
        click.echo(one_line(problem), err=True)
    with Campaign.open(file) as campaign:
        table = campaign.look()
        where = f"{table.world.name} ({table.now.hex}), {loaded.name}"
        click.echo(one_line(f"Made {file}: {name_of(party(table))} at {where}. Seed {seed}."))
