"""Jobs that run inside whichever Offtime is being measured, so they use only what every release has."""

import shutil
import sys
from compileall import compile_dir
from contextlib import redirect_stdout
from pathlib import Path

import click

import offtime
from offtime.campaign.campaign import Campaign
from offtime.cli.main import main
from offtime.model.calendar import YEAR
from offtime.model.ship import Ship
from offtime.rulebook.book import SECTIONS, rulebook
from offtime.web.app import create_app

TRAVELLERS = 6
WEEKS_A_NOTE = 4


def load() -> None:
    """So that no timing includes making the bytecode, or parsing the rulebook for the first time."""
    compile_dir(Path(offtime.__file__).parent, quiet=1)
    for name in SECTIONS:
        rulebook().data(name)
    rulebook().data("text")


def routes() -> None:
    """Of every page."""
    for rule in create_app(Path()).url_map.iter_rules():
        if "GET" in rule.methods and rule.endpoint != "static":
            print(rule.rule)


def commands(group: click.Group = main, path: str = "") -> None:
    context = click.Context(group)
    for name in group.list_commands(context):
        if isinstance(command := group.get_command(context, name), click.Group):
            commands(command, f"{path}{name} ")
        else:
            print(path + name)


def grow(seed: str, *ages: str) -> None:
    """Autoplays one campaign, and leaves a copy of it at each age. The player's part is a note a month."""
    path = Path("growing.offtime")
    _offtime(f"new {path} --seed {seed} --party {TRAVELLERS} --ship free-trader")
    with Campaign.open(path) as campaign:
        first = campaign.look().now.day
        for years in ages:
            while campaign.look().now.day < first + int(years) * YEAR:
                campaign.auto_weeks(WEEKS_A_NOTE)
                lines = campaign.journal.lines(last=20)
                names = {it.name: None for line in lines for it in line.entry.mentions if it.name}
                campaign.note(f"A long month. We talked it over, and thought of {', '.join(names)}.")
                if len(campaign.look().now.party) < TRAVELLERS:
                    _offtime(f"character --seed {campaign.turn} --terms 2 --json", "recruit.json")
                    _offtime(f"join {path} recruit.json")
            shutil.copy(path, f"{years}.offtime")


def describe(path: str) -> None:
    with Campaign.open(Path(path)) as campaign:
        table = campaign.look()
        print(f"{len(table.now.party)} travellers, {'a' if table.find(Ship) else 'no'} ship")


def _offtime(words: str, output: str = "said.txt") -> None:
    with Path(output).open("w", encoding="utf-8") as file, redirect_stdout(file):
        main(words.split(), standalone_mode=False)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
