"""`offtime auto`."""

import sys
from pathlib import Path

import click

from offtime.campaign.campaign import Campaign
from offtime.campaign.file import make_way
from offtime.cli.changing import changing, standing
from offtime.cli.files import FILE
from offtime.model.errors import Refused
from offtime.rulebook.prose import fill

MOST_WEEKS = 100_000
INTERRUPTED = 130
WEEKS_A_LINE = 52
WEEKS_A_SAVE = 26


@click.command("auto")
@click.argument("file", type=FILE)
@click.option("--weeks", type=click.IntRange(0, MOST_WEEKS), required=True, help="Passes of the flowchart.")
def command(file: Path, weeks: int) -> None:
    """Play weeks with sensible choices. They are saved every 26 weeks, and Ctrl-C keeps those."""
    with changing(file) as campaign:
        first = campaign.turn
        try:
            _play(campaign, weeks)
        except KeyboardInterrupt:
            click.echo(f"Stopped. {_played(campaign, first)}", err=True)
            sys.exit(INTERRUPTED)
        except Refused as refused:
            if campaign.turn == first:
                raise
            raise Refused(f"{refused} The weeks before that are saved.") from refused
        click.echo(_played(campaign, first))


def _play(campaign: Campaign, weeks: int) -> None:
    watched = sys.stderr.isatty()
    with click.progressbar(
        length=weeks, label="Playing", show_pos=True, file=sys.stderr, hidden=not watched
    ) as bar:
        for done in range(0, weeks, WEEKS_A_SAVE):
            number = min(weeks, done + WEEKS_A_SAVE)
            if done:
                make_way()
            campaign.auto_weeks(number - done)
            bar.update(number - done)
            if not watched and (number % WEEKS_A_LINE == 0 or number == weeks):
                click.echo(f"Week {number:,} of {weeks:,}", err=True)


def _played(campaign: Campaign, first: int) -> str:
    weeks = fill("{n#week}", {"n": campaign.history.turns_since(first)})
    return f"Played and saved {weeks}. It is now {standing(campaign)}"
