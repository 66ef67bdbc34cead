"""`offtime join`."""

from pathlib import Path

import click

from offtime.cli.changing import changing
from offtime.cli.files import FILE, read_bytes
from offtime.rules.careers.character_json import LARGEST_FILE, read_character


@click.command("join")
@click.argument("file", type=FILE)
@click.argument("character", metavar="CHARACTER.json", type=FILE)
def command(file: Path, character: Path) -> None:
    """Bring a character saved as JSON into a campaign's party."""
    who = read_character(read_bytes(character, LARGEST_FILE))
    with changing(file) as campaign:
        joined = campaign.bring_in(None, who)
    click.echo(
        f"{who.name} "
        + ("has joined the party." if joined else "will join once the open question is answered.")
    )
