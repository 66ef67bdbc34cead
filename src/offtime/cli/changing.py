"""What the commands that change a campaign share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from offtime.campaign.backups import back_up_if_due
from offtime.campaign.campaign import Campaign
from offtime.model.calendar import date
from offtime.model.text import one_line


@contextmanager
def changing(file: Path) -> Iterator[Campaign]:
    with Campaign.open(file) as campaign:
        try:
            yield campaign
        finally:
            for news in campaign.news():
                click.echo(news, err=True)
    back_up_if_due(file)


def standing(campaign: Campaign) -> str:
    with campaign.reading():
        table = campaign.look()
        return one_line(f"{date(table.now.day)}, {table.world.name}. {campaign.question.prompt}")
