"""The party's ship: her books, hold and crew, and the ships she has met. With no ship, any trade goods."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from offtime.engine.table import Table
from offtime.model.market import Ashore
from offtime.model.person import Person
from offtime.model.ship import LAID_UP, SHIP_ACCOUNT, Lot, MetShip, Ship
from offtime.model.world import World
from offtime.rules.core.means import notice, seen_to_have
from offtime.rules.game import asides, steps
from offtime.rules.ship import costs, crew
from offtime.rules.ship.hold import described, funds
from offtime.rules.ship.routes import forfeit, route_of
from offtime.web.hooks import Nav, Panel, campaign, look

HISTORY_LINES = 10
MET_SHOWN = 20

blueprint = Blueprint("ship", __name__)
NAV = Nav("Ship", "ship.page", order=45)


def _at_a_glance(table: Table) -> dict[str, Any] | None:
    """None for a party with neither ship nor goods."""
    ship = table.find(Ship)
    owner = ship or table.find(Ashore) or Ashore()
    lots = _listed(table, owner.cargo)
    if left := table.find(Ship, LAID_UP):
        return {
            "ship": None,
            "lots": lots,
            "laid_up": (left, table.get(World, left.bound_for)),
            "left_aboard": _listed(table, left.cargo),
            "funds": table.ledger.balance(SHIP_ACCOUNT),
        }
    if ship is None:
        return {"ship": None, "lots": lots} if lots else None
    weeks = costs.weeks_of_money(table, ship)
    return {
        "ship": ship,
        "lots": lots,
        "funds": funds(table),
        "dues": costs.coming_due(table, ship),
        "weeks": weeks,
        "for_years": weeks == costs.MOST_WEEKS_SHOWN,
    }


def _listed(table: Table, cargo: list[Lot]) -> list[tuple[Lot, str, World]]:
    return [(lot, described(table, lot), table.get(World, lot.origin)) for lot in cargo]


PANEL = Panel("Ship", "panels/ship.html", _at_a_glance, place="left", order=20)


@blueprint.get("/ship")
def page() -> str:
    table = look()
    met = sorted(table.all(MetShip), key=lambda it: -it.day)
    shown = met if "every" in request.args else met[:MET_SHOWN]
    ship = table.find(Ship)
    return render_template(
        "ship.html",
        **(_at_a_glance(table) or {"ship": None, "lots": []}),
        **(_aboard(table, ship) if ship else {}),
        actions=sorted(
            (it for it in asides(table) if steps()[it.step].aside == "ship"), key=lambda it: it.label
        ),
        seen=seen_to_have(table),
        notice=notice(table),
        met=[(it, table.get(Person, it.captain), table.get(World, it.hex)) for it in shown],
        more_met=len(met) - len(shown),
    )


def _aboard(table: Table, ship: Ship) -> dict[str, Any]:
    return {
        "hands": [
            (hand, crew.holder(table, hand), crew.level(table, hand), crew.wage(table, ship, hand))
            for hand in crew.hands(table, ship)
        ],
        "shipmates": crew.shipmates(table),
        "vacancies": crew.vacancies(table, ship),
        "spare_staterooms": crew.spare_staterooms(table, ship),
        "outstanding": costs.outstanding(table, ship) if costs.mortgage(table, ship) else 0,
        "refits": [it.name for id in ship.refits if (it := table.rules.ship.refits.get(id))],
        "route": (route := route_of(ship)),
        "route_worlds": [table.get(World, hex) for hex in route.worlds] if route else [],
        "route_percent": table.rules.ship.books.routes.percent,
        "forfeit": forfeit(table, ship),
        "resale": costs.resale(table, ship),
        "history": campaign().journal.search(about=ship.key, last=HISTORY_LINES),
    }


@blueprint.get("/met_ship/<id>")
def met_ship(id: str) -> Response:
    """So that the journal can link to a ship that was met."""
    return redirect(url_for("ship.page", every=1, _anchor=f"met-{id}"))
