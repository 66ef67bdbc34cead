"""`offtime export`."""

from codecs import BOM_UTF8
from pathlib import Path

import click

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.formats import FORMATS
from offtime.campaign.export.vault import as_notes
from offtime.campaign.export.vault_files import write_vault
from offtime.campaign.writing import write_new
from offtime.cli.files import FILE
from offtime.model.errors import Refused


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
    with Campaign.open(file) as campaign:
        made = FORMATS[format_].make(campaign, dice)
    if output:
        write_new(output, made)
    else:
        # The mark helps a spreadsheet, and trips a script.
        click.echo(made.removeprefix(BOM_UTF8), nl=False)


def _write_folder(file: Path, folder: Path | None, dice: bool) -> None:
    if folder is None:
        raise Refused("A vault is many files. Give --output a folder, or a name that ends in .zip.")
    with Campaign.open(file) as campaign:
        notes = as_notes(campaign, dice=dice)
    left = write_vault(notes, folder)
    for name in left:
        click.echo(f"{name} is yours, or you have changed it, so it was left as it is.", err=True)
    click.echo(f"{len(notes) - len(left):,} notes are up to date in {folder}.")
