"""`offtime rules`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from offtime.campaign import own_tables
from offtime.campaign.campaign import Campaign
from offtime.campaign.house_rules import as_toml, with_former_pack, with_packs, without_pack
from offtime.campaign.trial import play_trial
from offtime.cli.changing import changing
from offtime.cli.files import FILE, read_bytes, read_packs
from offtime.cli.rulebook import chosen_settings, name_what_is_set_aside, with_house_rules
from offtime.model.decoding import decoded
from offtime.model.errors import Refused, quoted
from offtime.model.settings import Settings
from offtime.model.text import one_line
from offtime.rulebook.book import rulebook
from offtime.rulebook.pasted import LONGEST_LIST


@click.group("rules")
def command() -> None:
    """The rule tables, and house-rule packs."""


@command.command("list")
@with_house_rules
def list_tables(campaign: Path | None, rules: tuple[Path, ...]) -> None:
    """Name every table with its source, every switch with its setting, and a campaign's packs."""
    settings = chosen_settings(campaign, rules)
    book = rulebook(settings)
    for path, table in book.sourced().items():
        click.echo(one_line(f"{path}: {table.source}{'' if table.confirmed else ' (unconfirmed)'}"))
    for id, switch in book.switches.items():
        state = "on" if settings.switches.get(id, switch.default) else "off"
        click.echo(one_line(f"switch {id} is {state}: {switch.title}"))
    for name in settings.packs:
        click.echo(one_line(f"pack {name} is in use"))
    for name in settings.former_packs:
        click.echo(one_line(f"pack {name} has an earlier copy to restore"))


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
        _change(campaign, lambda settings: with_packs(settings, read_packs(packs)))
        name_what_is_set_aside(campaign.settings)


@command.command()
@click.argument("file", type=FILE)
@click.argument("name")
def remove(file: Path, name: str) -> None:
    """Take the pack called NAME out of the campaign FILE."""
    with changing(file) as campaign:
        _change(campaign, lambda settings: without_pack(settings, name))


@command.command()
@click.argument("file", type=FILE)
@click.argument("name")
def restore(file: Path, name: str) -> None:
    """Put back the copy of the pack NAME that was last removed or replaced in the campaign FILE."""
    with changing(file) as campaign:
        _change(campaign, lambda settings: with_former_pack(settings, name))


@command.command("table")
@click.argument("file", type=FILE)
@click.argument("title")
@click.argument("rows", type=FILE, required=False)
@click.option("--remove", "removing", is_flag=True, help="Take the table out.")
def paste_table(file: Path, title: str, rows: Path | None, removing: bool) -> None:
    """Keep a list as the oracle table TITLE in the campaign FILE, in place of any of yours by that name.

    The list is the file ROWS, or else standard input.
    """
    text = "" if removing else _list_in(rows)
    with changing(file) as campaign:
        settings = campaign.settings
        id = own_tables.own_id(settings, title)
        if removing:
            _change(campaign, lambda settings: own_tables.without_table(settings, id or title))
            return
        id = id or own_tables.new_id(settings, title)
        campaign.change_packs(lambda settings: own_tables.with_table(settings, id, title, text))
        click.echo(f"The table {id} was read as:\n{own_tables.for_editing(campaign.settings, id)}")


def _list_in(file: Path | None) -> str:
    most = 4 * LONGEST_LIST
    data = read_bytes(file, most) if file else sys.stdin.buffer.read(most + 1)
    return decoded(data, str(file or "The list"))


def _change(campaign: Campaign, change: Callable[[Settings], Settings]) -> None:
    before = campaign.settings.packs
    campaign.change_packs(change)
    after = campaign.settings.packs
    click.echo(one_line(f"House rules: {', '.join(after) or 'none'}."))
    for name in (name for name, text in before.items() if after.get(name) != text):
        how = "replaced" if name in after else "removed"
        click.echo(one_line(f"{name} was {how}. `offtime rules restore` takes that back."))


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
