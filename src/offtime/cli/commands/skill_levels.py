"""`offtime skill-levels`."""

import json
from secrets import randbits
from typing import Any

import click

from offtime.engine.bulk import BulkTable
from offtime.model.career import levels_in_words
from offtime.model.settings import Settings
from offtime.rules.careers.calculator import work_out
from offtime.rules.careers.json_shape import skill_throw_json


@click.command("skill-levels")
@click.option("--term", type=int, required=True, help="The current term in this career, from 1.")
@click.option("--target", type=int, help="The 2D throw that gained a skill in CT or MT.")
@click.option("--no-skill", is_flag=True, help="The assignment had no skill throw.")
@click.option("--automatic", type=int, default=0, help="How many automatic skills it gave.")
@click.option("--school", default="", metavar="5,5,4", help="Each skill's throw on one die.")
@click.option(
    "--promoted",
    type=click.Choice(["officer", "nco"], case_sensitive=False),
    help="An NCO counts once a term.",
)
@click.option("--related-terms", type=int, default=0, help="Terms served in a related career.")
@click.option("--dice", default="", metavar="3,4", help="Use these faces rather than rolling.")
@click.option("--seed", type=int, help="The same seed gives the same dice.")
@click.option("--json", "as_json", is_flag=True, help="Print `dice`, `dms` and `levels` as JSON.")
def command(seed: int | None, as_json: bool, promoted: Any, **assignment: Any) -> None:
    """Skill levels for one assignment, worked from your own books."""
    table = BulkTable(randbits(64) if seed is None else str(seed), Settings())
    throw, total, odds = work_out(table, promoted=promoted or "", **assignment)
    if as_json:
        click.echo(json.dumps(skill_throw_json(throw)))
        return
    click.echo(" ".join(f"[{face}]" for face in throw.dice))
    for reason, value in throw.dms:
        click.echo(f"{value:+} {reason}")
    click.echo(f"= {total}: {levels_in_words(throw.halves)}")
    click.echo(
        "Odds: " + ", ".join(f"{levels_in_words(halves)} {share:.0%}" for halves, share in odds.items())
    )
