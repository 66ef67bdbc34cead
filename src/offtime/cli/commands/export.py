"""`offtime export`."""

from codecs import BOM_UTF8
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

import click

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.formats import FORMATS
from offtime.campaign.export.vault import as_notes
from offtime.campaign.export.vault_files import write_vault
from offtime.campaign.writing import staged
from offtime.cli.files import FILE
from offtime.model.errors import Refused

_IN_MEMORY = 4 * 2**20


@click.command("export")
@click.argument("file", type=FILE)
@click.option("--format", "format_", type=click.Choice([*FORMATS], case_sensitive=False), required=True)
@click.option("--output", "-o", type=FILE, help="A new file, or a vault's folder.")
@click.option("--dice", is_flag=True, help="Show every throw in the journal.")
def command(file: Path, format_: str, output: Path | None, dice: bool) -> None:
    """Export the campaign. `csv` is the ledger, and `json` can be imported again."""
    if format_ == "vault" and not (output and output.suffix.lower() == ".zip"):
        _write_folder(file, output, dice)
        return
    write = FORMATS[format_].write
    if output:
        with Campaign.open(file) as campaign, staged(output) as part, part.open("wb") as out:
            write(campaign, dice, out)
        return
    # Finished before any is printed, so that a fault prints nothing and a slow reader holds up no writer.
    with SpooledTemporaryFile(_IN_MEMORY) as spool:
        with Campaign.open(file) as campaign:
            write(campaign, dice, cast(BinaryIO, spool))
        spool.seek(0)
        # The mark helps a spreadsheet, and trips a script.
        click.echo(spool.read(len(BOM_UTF8)).removeprefix(BOM_UTF8), nl=False)
        while piece := spool.read(2**16):
            click.echo(piece, nl=False)


def _write_folder(file: Path, folder: Path | None, dice: bool) -> None:
    if folder is None:
        raise Refused("A vault is many files. Give --output a folder, or a name that ends in .zip.")
    with Campaign.open(file) as campaign:
        notes = as_notes(campaign, dice=dice)
    left = write_vault(notes, folder)
    for name in left:
        click.echo(f"{name} is yours, or you have changed it, so it was left as it is.", err=True)
    click.echo(f"{len(notes) - len(left):,} notes are up to date in {folder}.")
