"""`offtime terminal`."""

from pathlib import Path

import click

from offtime.campaign.backups import back_up_if_due
from offtime.campaign.campaign import Campaign
from offtime.cli.files import FILE
from offtime.cli.terminal.screen import Screen
from offtime.cli.terminal.sitting import Sitting


@click.command("terminal")
@click.argument("file", type=FILE)
def command(file: Path) -> None:
    """Play in the terminal. Every answer is saved."""
    with Campaign.open(file) as campaign:
        Sitting(campaign, Screen(), idle=lambda: back_up_if_due(file)).play()
