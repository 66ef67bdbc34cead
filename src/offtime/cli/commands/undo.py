"""`offtime undo`."""

from pathlib import Path

import click

from offtime.cli.changing import changing, standing
from offtime.cli.files import FILE


@click.command("undo")
@click.argument("file", type=FILE)
@click.option("--week", is_flag=True, help="Go back to the start of the week.")
def command(file: Path, week: bool) -> None:
    """Take back one answer, or one autoplayed week. Notes stay."""
    with changing(file) as campaign:
        if week:
            campaign.undo_week()
        else:
            campaign.undo()
        click.echo(f"Back to {standing(campaign)}")
