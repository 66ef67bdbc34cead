"""Choosing whose house rules a command works from."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from offtime.cli.files import FILE, read_packs
from offtime.model.settings import Settings

F = TypeVar("F", bound=Callable[..., None])


def with_house_rules(command: F) -> F:
    """Adds the options `campaign` and `rules`, for `chosen_settings`."""
    campaign = click.option("--campaign", type=FILE, metavar="FILE", help="Use this campaign's house rules.")
    rules = click.option("--rules", type=FILE, metavar="PACK", multiple=True, help="Use this pack.")
    return campaign(rules(command))


def chosen_settings(file: Path | None, packs: tuple[Path, ...]) -> Settings:
    settings = Settings()
    if not (file or packs):
        return settings
    # These take longer to import than most commands take to run.
    from offtime.campaign.audit import blaming_packs
    from offtime.campaign.campaign import Campaign
    from offtime.campaign.house_rules import with_packs

    if file:
        with Campaign.open(file) as campaign:
            settings = campaign.settings
    settings = with_packs(settings, read_packs(packs))
    name_what_is_set_aside(settings)
    click.get_current_context().with_resource(blaming_packs(lambda: settings))
    return settings


def name_what_is_set_aside(settings: Settings) -> None:
    from offtime.campaign.older_packs import set_aside_in

    for words in filter(None, (set_aside_in(*pack) for pack in settings.packs.items())):
        click.echo(words, err=True)
