"""`offtime join`."""

import json
import sys
from pathlib import Path

import click

from offtime.campaign.campaign import Campaign
from offtime.cli.changing import changing
from offtime.cli.files import FILE
from offtime.cli.reading import read_file, remarks_of
from offtime.cli.terminal.asking import ask
from offtime.cli.terminal.screen import Screen
from offtime.engine.bulk import BulkTable
from offtime.engine.questions import Answer, Question
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.text import printable
from offtime.rules.careers.json_shape import character_json
from offtime.rules.sheets.arriving import check_welcome
from offtime.rules.sheets.preview import looked_over
from offtime.rules.sheets.reading import Reading


class _AtTheTerminal(BulkTable):
    def _answer(self, question: Question) -> Answer:
        return ask(Screen(), question)


@click.command("join")
@click.argument("file", type=FILE)
@click.argument("character", metavar="SHEET", type=FILE)
@click.option(
    "--ask/--no-ask", "asks", default=None, help="Look over the reading first. At a terminal, the default."
)
def command(file: Path, character: Path, asks: bool | None) -> None:
    """Bring a character into a campaign's party, from a stat block or a saved sheet."""
    with Campaign.open(file) as campaign:
        reading = read_file(_AtTheTerminal(campaign.seed, campaign.settings), character)
        check_welcome(campaign.look(), reading.who)
    if asks is None:
        asks = sys.stdin.isatty() and sys.stdout.isatty() and (bool(reading.remarks) or not reading.is_saved)
    who = _asked(reading) if asks else _unasked(reading)
    with changing(file) as campaign:
        saved = json.dumps(character_json(who, serious=reading.is_serious))
        joined = campaign.bring_in(None, saved, settled=True)
    outcome = "has joined the party." if joined else "will join once the open question is answered."
    remarks = "" if asks else remarks_of(reading)
    click.echo(printable(f"{who.name} {outcome}\n\n{remarks}".rstrip()))


def _asked(reading: Reading) -> Character:
    try:
        who = looked_over(reading.table, reading)
    except EOFError:
        who = None
    if who is None:
        raise Refused("Nobody has joined.")
    return who


def _unasked(reading: Reading) -> Character:
    if "upp" in reading.lacks:
        reading.table.refuse("sheet.needs_upp")
    return reading.character()
