"""Everyone the party has met, and one person's history."""

from dataclasses import replace
from math import ceil

from flask import Blueprint, abort, render_template, request

from offtime.campaign.known_cast import as_known, is_a_bit_player, kept_secret
from offtime.campaign.listings import Sought
from offtime.campaign.storylines import foe_of, is_a_goal
from offtime.model.character import Character, skill_label
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.cast import attitude, tie_of
from offtime.rules.core.circle import companions
from offtime.rules.core.known import is_known_in
from offtime.rules.core.party import present
from offtime.rules.core.threads import open_threads
from offtime.rules.overrides.acts import can_act_on
from offtime.web.hooks import Nav, campaign, look

PEOPLE_A_PAGE = 100
HISTORY_LINES = 80
VIEWS = {"all": "Everyone", "here": "Last seen here", "friends": "Friends", "foes": "Grudges", "dead": "Dead"}

blueprint = Blueprint("cast", __name__)
NAV = Nav("Cast", "cast.everyone", order=30)


@blueprint.get("/cast")
def everyone() -> str:
    table, view, words = look(), request.args.get("view", "all"), request.args.get("q", "")
    journal, listings = campaign().journal, campaign().listings
    unnamed, unplaced = kept_secret(table, journal)
    whole = Sought(without=unnamed)
    sought = replace(_in_view(view, whole, unplaced), words=words)
    size = listings.count(whole)
    pages = max(1, ceil((size if sought == whole else listings.count(sought)) / PEOPLE_A_PAGE))
    page = min(max(request.args.get("page", 1, int), 1), pages)
    ids = listings.cast(sought, PEOPLE_A_PAGE, (page - 1) * PEOPLE_A_PAGE)
    people = as_known(table, journal, [table.get(Person, id) for id in ids])
    rows = [
        (it, tie_of(table, it), table.find(World, it.seen_at or it.home), attitude(table, it))
        for it in people
    ]
    # Whoever was asked for is shown.
    extras = _bit_players(people) if sought == whole else set()
    return render_template(
        "cast.html",
        size=size,
        companions=companions(table),
        rows=[row for row in rows if row[0].id not in extras],
        extras=[row for row in rows if row[0].id in extras],
        views=VIEWS,
        view=view,
        words=words,
        page=page,
        pages=pages,
    )


@blueprint.get("/person/<id>")
def page(id: str) -> str:
    table, journal = look(), campaign().journal
    (person,) = as_known(table, journal, [table.find(Person, id) or abort(404)]) or abort(404)
    sheet = sheet_of(table, person) if person.sheet else None
    return render_template(
        "person.html",
        person=person,
        is_a_companion=id in companions(table),
        at_hand=can_act_on(table, person),
        tie=tie_of(table, person),
        world=lambda hex: table.get(World, hex),
        traveller=table.find(Character, person.joined) if person.joined else None,
        attitudes=[(table.get(Character, who), feeling) for who, feeling in person.attitudes.items()],
        sheet=sheet,
        skills=[skill_label(*skill) for skill in sorted(sheet.skills.items())] if sheet else [],
        known=[it for it in person.milestones if it.day <= person.seen or not person.alive],
        unheard=[it for it in person.milestones if it.day > person.seen and person.alive],
        threads=[thread for thread in table.all(Thread, "open") if is_known_in(table, person, thread)],
        appearances=journal.appearances(id),
        history=journal.search(about=person.key, last=HISTORY_LINES),
    )


def _bit_players(people: list[Person]) -> set[str]:
    """Their ids. A goal's foe is not one, nor anyone whom the player has made or lately written of."""
    table = look()
    foes = (foe_of(table, it) for it in open_threads(table) if is_a_goal(it))
    chosen = {*campaign().journal.noted_keys(), *(it.key for it in foes if it)}
    return {it.id for it in people if is_a_bit_player(it, chosen)}


def _in_view(view: str, whole: Sought, unplaced: set[str]) -> Sought:
    match view:
        case "here":
            return Sought({*whole.without, *unplaced}, hex=look().now.hex, alive=True)
        case "friends" | "foes":
            party = [who.id for who in present(look())]
            return replace(whole, alive=True, feeling=1 if view == "friends" else -1, present=party)
        case "dead":
            return replace(whole, alive=False)
    return whole
