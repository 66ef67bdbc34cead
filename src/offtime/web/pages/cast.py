"""Everyone the party has met, and one person's history."""

from math import ceil

from flask import Blueprint, abort, render_template, request

from offtime.campaign.known_cast import as_known
from offtime.model.character import Character, skill_label
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.cast import attitude, tie_of
from offtime.rules.core.known import is_known_in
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
    cast = [person for person in as_known(table, campaign().journal, table.all(Person)) if not person.joined]
    found = [person for person in cast if _is_in(view, person) and _matches(person, words)]
    found.sort(key=lambda person: -person.seen)
    pages = max(1, ceil(len(found) / PEOPLE_A_PAGE))
    page = min(max(request.args.get("page", 1, int), 1), pages)
    return render_template(
        "cast.html",
        size=len(cast),
        rows=[
            (it, tie_of(table, it), table.find(World, it.seen_at or it.home), attitude(table, it))
            for it in found[(page - 1) * PEOPLE_A_PAGE : page * PEOPLE_A_PAGE]
        ],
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


def _is_in(view: str, person: Person) -> bool:
    match view:
        case "here":
            return person.alive and (person.seen_at or person.home) == look().now.hex
        case "friends":
            return person.alive and attitude(look(), person) > 0
        case "foes":
            return person.alive and attitude(look(), person) < 0
        case "dead":
            return not person.alive
    return True


def _matches(person: Person, words: str) -> bool:
    about = " ".join([person.name, person.seen_as or person.role, person.tie, *person.tags]).casefold()
    return all(word in about for word in words.casefold().split())
