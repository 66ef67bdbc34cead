"""`offtime rules`."""

from dataclasses import replace
from pathlib import Path

import click

from offtime.campaign.house_rules import as_toml, with_packs, without_pack
from offtime.campaign.trial import play_trial
from offtime.cli.changing import changing
from offtime.cli.files import FILE, read_packs
from offtime.cli.rulebook import chosen_settings, with_house_rules
from offtime.model.errors import Refused, quoted
from offtime.model.text import one_line
from offtime.rulebook.book import rulebook


@click.group("rules")
def command() -> None:
    """The rule tables, and house-rule packs."""


@command.command("list")
@with_house_rules
def list_tables(campaign: Path | None, rules: tuple[Path, ...]) -> None:
    """Name every table with its source, and every switch with its setting."""
    settings = chosen_settings(campaign, rules)
    book = rulebook(settings)
    for path, table in book.tables().items():
        click.echo(one_line(f"{path}: {table.source}{'' if table.confirmed else ' (unconfirmed)'}"))
    for id, switch in book.switches.items():
        state = "on" if settings.switches.get(id, switch.default) else "off"
        click.echo(one_line(f"switch {id} is {state}: {switch.title}"))


@command.command()
@click.argument("tables", nargs=-1)
@with_house_rules
def export(tables: tuple[str, ...], campaign: Path | None, rules: tuple[Path, ...]) -> None:
    """Print TABLES, such as events.chart, or the whole rulebook, as a pack to edit."""
    click.echo(as_toml(rulebook(chosen_settings(campaign, rules)), tables), nl=False)


@command.command()
@click.argument("packs", type=FILE, nargs=-1, required=True)
def check(packs: tuple[Path, ...]) -> None:
    """Report every fault in PACKS, with its file, key and cause, and then play a few weeks with them."""
    settings = chosen_settings(None, packs)
    try:
        play_trial(settings)
    except Refused as refused:
        raise Refused(f"{', '.join(settings.packs)}: in a trial game: {refused}") from refused
    for name in settings.packs:
        click.echo(f"{name}: no faults.")


@command.command()
@click.argument("file", type=FILE)
@click.argument("packs", type=FILE, nargs=-1, required=True)
def add(file: Path, packs: tuple[Path, ...]) -> None:
    """Store PACKS in the campaign FILE, replacing any of the same name."""
    with changing(file) as campaign:
        campaign.configure(with_packs(campaign.settings, read_packs(packs)))
        click.echo(f"House rules: {', '.join(campaign.settings.packs)}.")


@command.command()
@click.argument("file", type=FILE)
@click.argument("name")
def remove(file: Path, name: str) -> None:
    """Take the pack called NAME out of the campaign FILE."""
    with changing(file) as campaign:
        campaign.configure(without_pack(campaign.settings, name))


@command.command()
@click.argument("file", type=FILE)
@click.argument("name")
@click.argument("state", type=click.Choice(["on", "off"]))
def switch(file: Path, name: str, state: str) -> None:
    """Turn the ruling NAME on or off in the campaign FILE."""
    with changing(file) as campaign:
        settings = campaign.settings
        if name not in rulebook(settings).switches:
            raise Refused(f"There is no switch {quoted(name)}. `offtime rules list` names them all.")
        campaign.configure(replace(settings, switches={**settings.switches, name: state == "on"}))
