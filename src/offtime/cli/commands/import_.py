"""`offtime import`."""

from pathlib import Path

import click

from offtime.campaign.campaign import Campaign
from offtime.campaign.importing import LARGEST_EXPORT, import_campaign
from offtime.cli.changing import standing
from offtime.cli.files import FILE, read_bytes
from offtime.model.text import one_line


@click.command("import")
@click.argument("export", metavar="JSON", type=FILE)
@click.argument("file", type=FILE)
def command(export: Path, file: Path) -> None:
    """Make a new campaign from a JSON export. It plays on with the same dice."""
    import_campaign(read_bytes(export, LARGEST_EXPORT), export.name, file)
    with Campaign.open(file) as campaign:
        click.echo(one_line(f"Made {file}, at {standing(campaign)}"))
