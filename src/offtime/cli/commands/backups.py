"""`offtime backups`."""

from pathlib import Path

import click

from offtime.campaign.backups import back_up, backups, folder_of, restore
from offtime.campaign.file import is_there
from offtime.cli.files import FILE
from offtime.model.errors import Refused
from offtime.model.text import one_line


@click.command("backups")
@click.argument("file", type=FILE)
@click.option("--make", is_flag=True, help="Make a backup now.")
@click.option("--restore", "number", type=int, metavar="N", help="Go back to this backup in the list.")
def command(file: Path, make: bool, number: int | None) -> None:
    """List a campaign's backups, make one, or restore one. A restore keeps what it replaces."""
    if make and number is not None:
        raise Refused("Give --make or --restore, not both. A restore backs up by itself.")
    if make:
        click.echo(one_line(f"Backed up to {back_up(file)}."))
    elif number is None:
        _list(file)
    else:
        _restore(file, number)


def _list(file: Path) -> None:
    found = backups(file)
    if not found:
        if not is_there(file):
            raise Refused(f"There is no campaign file at {file}, and no backup of one.")
        click.echo(one_line(f"There are no backups yet. Play makes them, in {folder_of(file)}."))
    for number, backup in enumerate(found, 1):
        mark = f" ({backup.occasion})" if backup.kept else ""
        click.echo(
            f"{number}  {backup.made.astimezone():%Y-%m-%d %H:%M}  {one_line(backup.standing())}{mark}"
        )


def _restore(file: Path, number: int) -> None:
    found = backups(file)
    if not 1 <= number <= len(found):
        raise Refused(f"{file.name} has no backup {number}. Leave out --restore to list them.")
    backup = found[number - 1]
    kept = restore(file, backup.id)
    click.echo(one_line(f"Restored {file} to {backup.standing()}."))
    if kept:
        click.echo(one_line(f"What it replaced is now backup 1, {kept}."))
