"""`offtime redo`."""

from pathlib import Path

import click

from offtime.cli.changing import changing, standing
from offtime.cli.files import FILE


@click.command("redo")
@click.argument("file", type=FILE)
def command(file: Path) -> None:
    """Bring back the answer, or autoplayed week, that was last undone."""
    with changing(file) as campaign:
        campaign.redo()
        click.echo(f"On to {standing(campaign)}")
