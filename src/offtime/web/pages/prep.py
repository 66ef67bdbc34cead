"""The referee's page. It shows nothing until asked, since all of it is spoilers."""

import secrets

from flask import Blueprint, render_template, request

from offtime.campaign.prep import MOST_WEEKS, Prepared, roll_ahead
from offtime.engine.questions import Field
from offtime.model.errors import Refused
from offtime.model.world import Sector, World
from offtime.sectors.load import find_world
from offtime.web.hooks import Nav, campaign, look

blueprint = Blueprint("prep", __name__)
NAV = Nav("Referee", "prep.weeks", order=85)
WEEKS = Field(id="weeks", label="Weeks", kind="number", least=1, most=MOST_WEEKS)
SEED = Field(id="seed", label="Seed", kind="number", required=False)


@blueprint.get("/prep")
def weeks() -> tuple[str, int]:
    typed = {"world": look().now.hex, "weeks": "4", "seed": "", **request.args.to_dict()}
    prepared, refusal, seed = None, "", 0
    if "spoilers" in request.args:
        try:
            given = SEED.read(typed["seed"])
            seed = given if isinstance(given, int) else secrets.randbelow(10**6)
            prepared = _rolled(typed["world"], int(WEEKS.read(typed["weeks"])), seed)
        except Refused as refused:
            refusal = str(refused)
    page = render_template(
        "prep.html", typed=typed, prepared=prepared, refusal=refusal, seed=seed, most=MOST_WEEKS
    )
    return page, 400 if refusal else 200


def _rolled(where: str, count: int, seed: int) -> Prepared:
    world = find_world(where, look().get(Sector), look().all(World))
    return roll_ahead(campaign().history, campaign().settings, hex=world.hex, weeks=count, seed=seed)
