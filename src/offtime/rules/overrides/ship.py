"""Typing in a ship that is not one of the standard six, and changing the one that the party has."""

import re
from dataclasses import replace

from offtime.engine.questions import Answer, Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import YEAR, date
from offtime.model.errors import quoted
from offtime.model.ship import Ship, Title
from offtime.rules.ship.costs import earn, reach, trip_fuel
from offtime.rules.ship.hold import berthed_ship
from offtime.rules.ship.owning import built, commission, name_field, read_name

LIMITS = {
    "tons": (100, 5000),
    "jump": (1, 6),
    "thrust": (1, 6),
    "power": (0, 6),
    "fuel_tons": (1, 5000),
    "hold_tons": (0, 5000),
    "staterooms": (1, 500),
    "low_berths": (0, 500),
    "hardpoints": (0, 50),
    "turrets": (0, 50),
    "payments_left": (0, 1200),
}
FLAGS = ("streamlined", "rugged")
TITLES: dict[str, Title] = {"owned": "owned", "subsidy": "subsidy", "loan": "loan"}
MOST_POSTS = 50


@step("ship.type_in", dice="ship", aside="ship", when=lambda table: not table.all(Ship))
def type_in(table: Table) -> None:
    if table.all(Ship):
        return
    ship = built(table, table.rules.ship.designs["free_trader"], "")
    capital = table.field(
        "ship.form.capital", "credits", f"{table.rules.ship.books.yard.working_capital:,}", least=0
    )
    options = [
        table.option("ship.type_in.add", fields=[*_fields(table, ship), capital]),
        table.option("ship.leave_it"),
    ]
    answer = table.ask("ship.type_in", options, default="leave_it")
    if answer.option == "add":
        commission(table, _read(table, ship, answer))
        earn(table, answer.number("capital"), "opening")


@step("ship.edit", dice="ship", aside="ship", when=berthed_ship)
def edit(table: Table) -> None:
    ship = berthed_ship(table)
    if ship is None:
        return
    fields = [
        *_fields(table, ship),
        table.field("ship.form.fuel", "number", ship.fuel, least=0),
        table.field("ship.form.bills_due", "date", date(ship.bills_due)),
        table.field("ship.form.overhaul_due", "date", date(ship.overhaul_due)),
    ]
    options = [table.option("ship.edit.save", fields=fields), table.option("ship.leave_it")]
    answer = table.ask("ship.edit", options, default="leave_it", ship=ship)
    if answer.option != "save":
        return
    ship = _read(table, ship, answer)
    ship.fuel, ship.bills_due, ship.overhaul_due = map(answer.number, ("fuel", "bills_due", "overhaul_due"))
    if ship.fuel > ship.fuel_tons:
        table.refuse("ship.form.overfull", tons=ship.fuel_tons)
    if ship.free_tons < 0:
        table.refuse("ship.goods_too_big", tons=ship.hold_tons - ship.free_tons, room=ship.hold_tons)
    if ship.bills_due < table.now.day - YEAR:
        table.refuse("ship.form.long_ago")
    table.log("ship.edit.saved", kind="override", ship=table.add(ship))


def _fields(table: Table, ship: Ship) -> list[Field]:
    either = {word: table.say(f"ship.form.{word}") for word in ("yes", "no")}
    titles = {title: table.say(f"ship.title.{title}") for title in TITLES}
    return [
        name_field(table, ship.name),
        table.field("ship.form.type", default=ship.type),
        *(
            table.field(f"ship.form.{it}", "number", getattr(ship, it), least=least, most=most)
            for it, (least, most) in LIMITS.items()
        ),
        table.field("ship.form.price", "credits", f"{ship.price:,}", least=0),
        table.field("ship.form.title", "select", ship.title, choices=titles),
        *(
            table.field(f"ship.form.{it}", "select", "yes" if getattr(ship, it) else "no", choices=either)
            for it in FLAGS
        ),
        table.field("ship.form.posts", default=", ".join(ship.posts)),
    ]


def _read(table: Table, was: Ship, answer: Answer) -> Ship:
    name, type = (read_name(table, answer.text(it)) for it in ("name", "type"))
    ship = replace(
        was, name=name, type=type, title=TITLES[answer.text("title")], price=answer.number("price")
    )
    for figure in LIMITS:
        setattr(ship, figure, answer.number(figure))
    ship.streamlined, ship.rugged = (answer.text(flag) == "yes" for flag in FLAGS)
    ship.posts = _read_posts(table, answer.text("posts"), was.posts)
    if ship.fuel_tons + ship.hold_tons > ship.tons:
        table.refuse("ship.form.too_big", tons=ship.tons)
    if ship.turrets > ship.hardpoints:
        table.refuse("ship.form.too_many_turrets")
    if not reach(table, ship):
        table.refuse("ship.form.small_tanks", tons=trip_fuel(table, ship, 1))
    return ship


def _read_posts(table: Table, typed: str, aboard: list[str]) -> list[str]:
    """`pilot, engineer, engineer` or `Pilot and 2 engineers`."""
    known, posts = list(dict.fromkeys([*table.rules.ship.books.crew.posts, *aboard])), []
    for count, word in re.findall(r"(?:([0-9]{1,3}) *)?([^\s,;]+)", re.sub(r"\band\b", ",", typed.lower())):
        if word.removesuffix("s") not in known:
            table.refuse("ship.form.no_such_post", post=quoted(word), known=known)
        posts += [word.removesuffix("s")] * int(count or 1)
    if "pilot" not in posts or len(posts) > MOST_POSTS:
        table.refuse("ship.form.crew_limits", most=MOST_POSTS)
    return posts
