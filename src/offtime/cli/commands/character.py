"""`offtime character`."""

from pathlib import Path
from secrets import randbits

import click

from offtime.campaign.writing import check_free, write_new
from offtime.cli.characters import Order, written, written_in_bulk
from offtime.cli.files import FILE
from offtime.cli.workers import with_workers
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.rulebook.files import published
from offtime.rules.careers.generate import MOST_TRIES, check_request

MOST_CHARACTERS = 10**7
SWITCHES = {name.replace("_", "-"): f"careers.{name}" for name in published("switches.careers")}
SWITCH_HELP = "\b\nSwitches:\n" + "\n".join(
    f"  {name.replace('_', '-'):<23}{switch['title']}"
    for name, switch in published("switches.careers").items()
)


@click.command("character", epilog=SWITCH_HELP)
@click.option(
    "--career",
    "careers",
    multiple=True,
    metavar="NAME",
    help="army, marines, navy, scouts or merchants. Give it again for each further career.",
)
@click.option(
    "--terms",
    type=click.IntRange(min=1),
    help=f"Completed in each career. Met by rolling again, up to {MOST_TRIES:,} times.",
)
@click.option("--count", type=click.IntRange(1, MOST_CHARACTERS), default=1, help="How many characters.")
@click.option("--seed", type=int, help="The same seed gives the same characters.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
@click.option(
    "--switch", "switches", multiple=True, type=click.Choice(SWITCHES), metavar="NAME", help="See below."
)
@click.option("--read", "sheet", type=FILE, metavar="FILE", help="Show how a character’s sheet is read.")
@click.option("--interactive", is_flag=True, help="Play one character's life, choice by choice.")
@click.option("--save", type=FILE, help="With --interactive: also save the character here, as JSON.")
@with_workers
def command(
    careers: tuple[str, ...],
    terms: int | None,
    count: int,
    seed: int | None,
    as_json: bool,
    switches: tuple[str, ...],
    sheet: Path | None,
    interactive: bool,
    save: Path | None,
    workers: int,
) -> None:
    """Roll up finished characters, play one through their careers, or read one that you have."""
    if sheet:
        if careers or terms or count > 1 or switches or interactive or save:
            raise Refused("--read takes a finished character, so it goes only with --json.")
        # Imported late, since rolling characters has no need of the reader.
        from offtime.cli.reading import show_reading

        show_reading(sheet, as_json=as_json)
        return
    order = Order(
        seed=randbits(64) if seed is None else seed,
        settings=Settings(switches={SWITCHES[name]: True for name in switches}),
        careers=tuple(career.strip().lower() for career in careers),
        terms=terms or 0,
        as_json=as_json,
    )
    check_request(order.settings, order.careers, order.terms)
    if interactive:
        _play(order, count, save)
    elif save:
        raise Refused("--save goes with --interactive. Otherwise, use --json and send the output to a file.")
    else:
        for batch in written_in_bulk(order, count, workers):
            click.echo(batch, nl=False)


def _play(order: Order, count: int, save: Path | None) -> None:
    # Imported late, since bulk work needs neither Rich nor the turn engine.
    from offtime.cli.terminal.career import play_career

    if count > 1:
        raise Refused("--interactive plays one character, so leave out --count.")
    if save:
        check_free(save)
        if not save.parent.is_dir():
            raise Refused(f"{save} is in a folder that does not exist.")
    who = play_career(order.seed, order.settings, order.careers, order.terms)
    click.echo(b"\n" + written(who, order.settings, as_json=order.as_json), nl=False)
    if save:
        write_new(save, written(who, order.settings, as_json=True))
