"""The sector's map, its course plotter, and the small map beside the journal."""

from dataclasses import replace
from io import BytesIO
from typing import Any, cast

from flask import Blueprint, Response, render_template, request, send_file
from markupsafe import Markup

from offtime.campaign.atlas import SectorFormat, export_sector, marks_of
from offtime.engine.table import Table
from offtime.model.errors import Refused
from offtime.model.ship import Ship
from offtime.model.world import Sector, World
from offtime.rules.core.travel import worlds_within
from offtime.rules.ship.courses import LONGEST_JUMP, Leg, jump_range, plot_course
from offtime.sectors.chart import SYMBOLS, chart
from offtime.sectors.load import find_world
from offtime.web.hooks import Nav, Panel, address, campaign, look, standing
from offtime.web.remembering import remembered

LOCAL_PARSECS = 2
LOCAL_TRAIL_WEEKS = 16
_MEDIA = {"tab": "text/tab-separated-values", "svg": "image/svg+xml"}

blueprint = Blueprint("map", __name__)
NAV = Nav("Map", "map.sector", order=20)


@blueprint.get("/map")
def sector() -> str:
    """`at` is a world to look at. `to`, with perhaps `from`, `jump` and `red`, asks for a course."""
    table, asked = look(), request.args
    sector, worlds = table.get(Sector), table.all(World)
    marks = marks_of(campaign(), table)
    jump = max(1, min(asked.get("jump", jump_range(table), int), LONGEST_JUMP))
    marks, ship = replace(marks, jump=jump), table.find(Ship)
    # The ship's tanks say nothing about a jump that it cannot make.
    ship = ship if ship and jump <= ship.jump else None
    legs: list[Leg] = []
    refusal = ""
    try:
        if sought := asked.get("to", "").strip() or asked.get("at", "").strip():
            goal = find_world(sought, sector, worlds)
            marks = replace(marks, chosen=goal.hex)
            if "to" in asked:
                start = find_world(asked.get("from", "").strip() or table.now.hex, sector, worlds)
                legs = plot_course(table, start, goal, jump, ship=ship, red_zones="red" in asked)
                marks = replace(marks, course=[start.hex, *(leg.to.hex for leg in legs)])
    except Refused as refused:
        refusal = str(refused)
    return render_template(
        "map.html",
        chart=Markup(chart(sector, worlds, marks, link=_world_url)),
        sector=sector,
        worlds=worlds,
        marks=marks,
        chosen=table.find(World, marks.chosen),
        outlook=standing(),
        jumps=range(1, LONGEST_JUMP + 1),
        ship=ship,
        legs=legs,
        refusal=refusal,
        symbols=SYMBOLS,
    )


@blueprint.get("/sector.<any(tab, svg):format>")
def download(format: str) -> Response:
    made = export_sector(campaign(), cast(SectorFormat, format))
    name = f"{look().get(Sector).name}.{format}"
    return send_file(BytesIO(made), _MEDIA[format], as_attachment=True, download_name=name)


def local_chart(table: Table, world: World) -> Markup:
    worlds = [world, *worlds_within(table, LOCAL_PARSECS, world.hex)]
    marks, sector = marks_of(campaign(), table, LOCAL_TRAIL_WEEKS), table.get(Sector)
    threads = {it.hex: marks.threads[it.hex] for it in worlds if it.hex in marks.threads}
    marks = replace(marks, chosen="" if world.hex == marks.party else world.hex, threads=threads)

    def draw() -> str:
        return chart(sector, worlds, marks, around=(world.hex, LOCAL_PARSECS), link=_world_url)

    return remembered(("chart", world.hex), sector, worlds, marks, caller=draw)


def _world_url(hex: str) -> str:
    return address("world.page", id=hex)


def _nearby(table: Table) -> dict[str, Any]:
    return {"chart": local_chart(table, table.world), "world": table.world}


PANEL = Panel("Nearby", "panels/nearby.html", _nearby, place="right", order=20)
