"""The flowchart, with this week's trail and the boxes at which the player wants to stop."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from offtime.campaign.file import transaction
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.rulebook.book import Rulebook
from offtime.rules import game
from offtime.web import chart
from offtime.web.hooks import Panel, campaign, look

blueprint = Blueprint("flowchart", __name__)
SHOPS = ("shop.",)


def drawing_of(rules: Rulebook) -> chart.Chart:
    return chart.draw(tuple((number, tuple(box.leads_to)) for number, box in rules.week.boxes.items()))


def flowchart(table: Table) -> dict[str, Any] | None:
    if game.run_on_mode(campaign().question) == "career":
        return None
    boxes, trail = table.rules.week.boxes, table.get(Week).trail
    finished = campaign().journal.weeks(last=1) if len(trail) < 2 else []
    shown = finished[0].trail if finished else trail
    taken: dict[tuple[int, int], list[int]] = {}
    for visit, following in pairwise(shown):
        taken.setdefault((visit.box, following.box), []).extend([visit.die] if visit.die else [])
    return {
        "boxes": boxes,
        "chart": drawing_of(table.rules),
        "title_of": table.rules.week.title_of,
        "size": chart,
        "trail": shown,
        "is_last_week": bool(finished),
        "taken": taken,
        "here": trail[-1].box if trail else None,
        "passable": table.rules.week.passable,
        "stops": table.settings.stops,
        "stops_at_shops": _boxes_that_do(table, SHOPS) <= set(table.settings.stops),
    }


PANEL = Panel("The week", "panels/flowchart.html", flowchart, place="right", order=10)


@blueprint.post("/stops")
def stops() -> Response:
    with transaction(campaign().db):
        settings, shops = campaign().settings, _boxes_that_do(look(), SHOPS)
        match request.form.get("shops"):
            case "stop":
                wanted = {*settings.stops, *shops}
            case "pass":
                wanted = set(settings.stops) - shops
            case _:
                wanted = set(request.form.getlist("box", int)) & set(look().rules.week.boxes)
        campaign().configure(replace(settings, stops=sorted(wanted)))
    return redirect(url_for("play.screen"), 303)


def _boxes_that_do(table: Table, steps: tuple[str, ...]) -> set[int]:
    boxes = table.rules.week.boxes
    return {number for number, box in boxes.items() if any(step.startswith(steps) for step in box.does)}
