"""The campaign as JSON, for scripts and for `import`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from io import BytesIO
from typing import Any, BinaryIO

from offtime.campaign.campaign import Campaign
from offtime.campaign.known_cast import as_known
from offtime.campaign.note_places import awaited
from offtime.campaign.upgrades.chain import FORMAT_VERSION
from offtime.engine.entities import to_json
from offtime.model.calendar import date
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.records import Entry, FinishedWeek, Movement
from offtime.model.ship import Ship
from offtime.model.thread import Thread
from offtime.rules.careers.json_shape import character_json
from offtime.rules.core.party import party
from offtime.rules.core.threads import all_threads
from offtime.rules.ship.hold import owned_ship

Json = dict[str, Any]


def as_json(campaign: Campaign) -> str:
    out = BytesIO()
    write_json(campaign, out)
    return out.getvalue().decode()


def write_json(campaign: Campaign, out: BinaryIO) -> None:
    """All ASCII, so that no shell's redirection can spoil it, with one record to a line.

    A long list is an iterator, so that each record is let go once it is written.
    """
    with campaign.reading():
        for piece in _laid_out({**_for_scripts(campaign), "state": _state(campaign)}):
            out.write(piece.encode())
    out.write(b"\n")


def _for_scripts(campaign: Campaign) -> Json:
    table, journal = campaign.look(), campaign.journal
    dates = defaultdict(list)
    for appearance in journal.appearances():
        dates[appearance.person].append(date(appearance.day))
    ship = owned_ship(table)
    return {
        "name": campaign.name,
        "date": date(table.now.day),
        "hex": table.now.hex,
        "party": [character_json(who) for who in party(table)],
        "weeks": map(_week, journal.weeks()),
        "accounts": table.now.balances,
        "ledger": map(_movement, journal.ledger()),
        "journal": _journal(campaign),
        "set_aside": [
            _only(it, "label", "text") for it in campaign.set_aside.scraps() if it.why in ("draft", "unused")
        ],
        "cast": [
            {**_only(person, "id", "name", "role", "home", "alive"), "appearances": dates[person.id]}
            for person in as_known(table, journal, table.all(Person))
        ],
        "threads": map(_thread, all_threads(table)),
        "factions": [_only(it, "id", "name", "standing", "about", "hex") for it in table.all(Faction)],
        "ship": _ship(ship) if ship else None,
    }


def _state(campaign: Campaign) -> Json:
    """Kept as text, because a JSON tool that sorts keys or rounds long numbers would change the dice."""
    return {
        "version": FORMAT_VERSION,
        "seed": str(campaign.seed),
        "settings": to_json(replace(campaign.settings, former_packs={})),
        "progress": to_json(campaign.progress),
        "entities": ({"key": key, "fields": row.json} for key, row in campaign.history.everything()),
        "appearances": map(asdict, campaign.journal.appearances()),
    }


def _week(week: FinishedWeek) -> Json:
    boxes, dice = [visit.box for visit in week.trail], [visit.die for visit in week.trail]
    return {"date": date(week.day), "hex": week.hex, "boxes": boxes, "dice": dice, "events": week.events}


def _movement(movement: Movement) -> Json:
    return {"date": date(movement.day), **_only(movement, "account", "amount", "kind", "memo")}


def _entry(entry: Entry) -> Json:
    fields: Json = json.loads(to_json(entry))
    return {"date": date(fields.pop("day")), **fields}


def _journal(campaign: Campaign) -> Iterator[Json]:
    """A note from undone play says which line it is waiting for, so that a copy finds its place too."""
    awaits, end = awaited(campaign.db, campaign.turn), campaign.journal.end()
    for line in campaign.journal.every_line():
        its = awaits.get(line.note)
        if its and (its.line or line.place > end):
            yield {**_entry(line.entry), "awaits": asdict(its), "ahead": line.place > end}
        else:
            yield _entry(line.entry)


def _thread(thread: Thread) -> Json:
    due = None if thread.due is None else date(thread.due)
    return {
        **_only(thread, "id", "kind", "text", "status"),
        "opened": date(thread.opened),
        "due": due,
        "ending": thread.ending,
        "parent": thread.parent or None,
    }


def _ship(ship: Ship) -> Json:
    cargo = [{"name": lot.name, "kind": lot.kind, "tons": lot.tons} for lot in ship.cargo]
    crew = [*dict.fromkeys(hand.who for hand in ship.crew if hand.hired)]
    return {
        **_only(ship, "name", "type", "tons", "jump", "hold_tons"),
        "cargo": cargo,
        "crew": crew,
        "laid_up": ship.bound_for if ship.is_laid_up else None,
    }


def _only(value: object, *fields: str) -> Json:
    """Named one by one, so that a hidden truth added later stays hidden."""
    return {field: getattr(value, field) for field in fields}


def _laid_out(whole: Json, indent: str = "") -> Iterator[str]:
    inner = indent + " "
    for number, (key, value) in enumerate(whole.items()):
        yield f'{"," if number else "{"}\n{inner}"{key}": '
        if key == "state":
            yield from _laid_out(value, inner)
        elif isinstance(value, list | Iterator):
            before = "["
            for part in value:
                yield f"{before}\n{inner} {json.dumps(part)}"
                before = ","
            yield "[]" if before == "[" else f"\n{inner}]"
        else:
            yield json.dumps(value)
    yield f"\n{indent}}}"
