"""`offtime sector`: look into sector files, and save a campaign's sector."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from offtime.campaign.writing import write_new
from offtime.cli.advice import takes_advice
from offtime.cli.files import FILE, read_bytes
from offtime.model.errors import Refused
from offtime.model.text import one_line
from offtime.model.world import World
from offtime.sectors.fields import Advice
from offtime.sectors.file import MOST_BYTES, SectorFile
from offtime.sectors.read import read_sector

if TYPE_CHECKING:
    from offtime.campaign.atlas import SectorFormat

_COLUMNS = {
    "hex": "Hex",
    "name": "Name",
    "uwp": "UWP",
    "bases": "Bases",
    "zone": "Zone",
    "gas_giant": "Giant",
    "pbg": "PBG",
    "allegiance": "Allegiance",
    "remarks": "Remarks",
}


@click.group()
def command() -> None:
    """Look into sector files, or save a campaign's sector."""


@command.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line for each file.")
@takes_advice
def show(files: tuple[str, ...], as_json: bool, advice: Advice) -> None:
    """List the worlds in sector files: text, CSV, Markdown, .xlsx or JSON.

    Every line, column and mark that was not understood is reported. An unusable file is skipped.
    """
    failed = False
    for file in files:
        try:
            sector = read_sector(read_bytes(Path(file), MOST_BYTES), file, advice)
        except Refused as refused:
            click.echo(f"Error: {one_line(str(refused))}", err=True)
            failed = True
            continue
        click.echo(_json(file, sector) if as_json else _listing(one_line(file), sector))
        for problem in sector.problems:
            click.echo(f"{one_line(file)}: {problem}", err=True)
        if sector.problems:
            click.echo("To correct a reading, use --column, --mark or --shift.", err=True)
    click.get_current_context().exit(int(failed))


@command.command()
@click.argument("campaign", type=FILE)
@click.option("--format", type=click.Choice(["tab", "svg"]), default="tab", show_default=True)
@click.option("--output", "-o", type=FILE, help="A new file to write, in place of standard output.")
def export(campaign: Path, format: "SectorFormat", output: Path | None) -> None:
    """Print a campaign's sector, with its edits and surveys, as a tab file or a map."""
    from offtime.campaign.atlas import export_sector
    from offtime.campaign.campaign import Campaign

    with Campaign.open(campaign) as opened:
        made = export_sector(opened, format)
    if output:
        write_new(output, made)
    else:
        click.echo(made, nl=False)


def _facts(world: World) -> dict[str, object]:
    facts = {
        name: getattr(world, name) for name in (*_COLUMNS, "stars", "anomaly", "naval_base", "scout_base")
    }
    return {**facts, "name": "" if world.name == world.hex else world.name}


def _json(file: str, sector: SectorFile) -> str:
    columns = [
        {"number": it.number, "heading": it.heading, "field": it.field or None} for it in sector.columns
    ]
    worlds = [_facts(world) for world in sector.worlds]
    read = {"worlds": worlds, "problems": sector.problems, "columns": columns, "passed_over": sector.passed}
    return json.dumps({"file": file, "format": sector.format, **read})


def _listing(file: str, sector: SectorFile) -> str:
    giants = {True: "yes", False: "no", None: "?"}
    worlds = [{**_facts(world), "gas_giant": giants[world.gas_giant]} for world in sector.worlds]
    rows: list[Mapping[str, object]] = [_COLUMNS, *worlds]
    widths = {name: max(len(str(row[name])) for row in rows) for name in _COLUMNS}
    lines = [
        "  ".join(str(row[name]).ljust(width) for name, width in widths.items()).rstrip() for row in rows
    ]
    count = len(sector.worlds)
    title = f"{file}: {count:,} world{'s' * (count != 1)}, {sector.format} format"
    columns = ", ".join(f"{it.number} {it.field or 'not understood'}" for it in sector.columns)
    passed = [f"Lines with no world in them: {len(sector.passed):,}"] if sector.passed else []
    return "\n".join((title, f"Columns: {columns}", *passed, "", *lines, ""))
