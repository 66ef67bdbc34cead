"""`offtime oracle`."""

import json
import secrets
from pathlib import Path

import click

from offtime.cli.rulebook import chosen_settings, with_house_rules
from offtime.engine.bulk import BulkTable
from offtime.model.errors import Refused, quoted
from offtime.model.text import one_line
from offtime.model.world import World
from offtime.rulebook.references import hint
from offtime.rulebook.schemas.tables import Tables
from offtime.rules.core.oracles import Reading, by_group

MOST_ROLLS = 100_000


@click.command("oracle")
@click.argument("name", required=False)
@with_house_rules
@click.option("--count", type=click.IntRange(1, MOST_ROLLS), default=1, help="Roll so many times.")
@click.option("--seed", type=int, help="The same seed gives the same results.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def command(
    name: str | None,
    campaign: Path | None,
    rules: tuple[Path, ...],
    count: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """Roll on the oracle table NAME, or list the tables. With --campaign, results fit the party's world."""
    table = BulkTable(secrets.randbits(64) if seed is None else seed, chosen_settings(campaign, rules))
    tables = table.rules.tables
    if name is None:
        for group, ids in by_group(table).items():
            for id in ids:
                rows, title = len(tables.by_id[id].keyed), tables.title(id)
                listed = {"name": id, "rows": rows, "title": title, "group": group}
                click.echo(
                    json.dumps(listed) if as_json else f"{one_line(id):20} {rows:4}  {one_line(title)}"
                )
        return
    id, world = _id_of(tables, name), _party_world(campaign)
    for _ in range(count):
        result = Reading(table, world).of(id)
        click.echo(json.dumps({"name": id, "result": result}) if as_json else one_line(result))


def _id_of(tables: Tables, name: str) -> str:
    """By its id, or by its title."""
    ids = {tables.title(id).casefold(): id for id in tables.by_id} | {
        id.casefold(): id for id in tables.by_id
    }
    if id := name if name in tables.by_id else ids.get(name.casefold()):
        return id
    raise Refused(
        f"There is no table {quoted(name)}{hint(name, ids) or '.'} `offtime oracle` lists them all."
    )


def _party_world(file: Path | None) -> World | None:
    if not file:
        return None
    from offtime.campaign.campaign import Campaign

    with Campaign.open(file) as campaign:
        return campaign.look().world
