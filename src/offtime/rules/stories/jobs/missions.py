"""A mission made particular: its people, its world, its fee and deadline, and its hidden truth."""

from collections.abc import Collection
from typing import Any

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.hexes import distance
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.spark import RecentSparks
from offtime.model.world import World
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.jobs import Mission, Twist
from offtime.rules.core.cast import stranger
from offtime.rules.core.party import present
from offtime.rules.core.sparks import fitting, pick_spark_id
from offtime.rules.core.travel import worlds_within

Facts = dict[str, str | int]
"""A job's particulars: the offer's argument, and then its thread's `facts`."""


def mission_of(table: Table, facts: Facts) -> Mission:
    return table.rules.jobs.by_id[str(facts["mission"])]


def twist_of(table: Table, facts: Facts) -> Twist:
    twists = mission_of(table, facts).twists
    return twists[int(facts["twist"]) % len(twists)]


def slots_of(table: Table, facts: Facts, who: Character | None = None) -> dict[str, Any]:
    """Unless named, {who} is whoever last took the lead."""
    here = present(table)
    return {
        "patron": table.get(Person, str(facts["patron"])),
        "mark": table.get(Person, str(facts["mark"])),
        "world": table.get(World, str(facts["hex"])),
        "thing": facts["thing"],
        "who": who or next((it for it in here if it.id == facts.get("lead")), here[0]),
    }


def in_words(table: Table, template: str, facts: Facts) -> str:
    return fill(template, slots_of(table, facts))


def destination(table: Table) -> World | None:
    """A peopled world that ships call at, one jump away: by any ship if there is such a world."""
    ship = table.find(Ship)
    reach = min(table.rules.jobs.terms.parsecs, ship.jump) if ship else table.rules.jobs.terms.parsecs
    worlds = [
        world
        for world in worlds_within(table, reach)
        if world.surveyed and world.population and world.starport != "X" and world.zone != "R"
    ]
    nearest = [world for world in worlds if distance(world.hex, table.now.hex) == 1]
    return table.pick("destination", nearest or worlds) if worlds else None


def lately_offered(table: Table) -> list[str]:
    recent = table.find(RecentSparks, "mission")
    return recent.used[-table.rules.jobs.terms.not_again_for :] if recent else []


def pick_mission(table: Table, circles: Collection[str], world: World, but: Collection[str] = ()) -> str:
    """One that suits the patron and the world where it is done; empty if there is none."""
    away = world.hex != table.now.hex
    suitable = {
        id: mission
        for id, mission in table.rules.jobs.by_id.items()
        if mission.away == away and id not in but and any(circle in circles for circle in mission.patrons)
    }
    if not fitting(table, suitable, world=world):
        return ""
    return pick_spark_id(table, "mission", suitable, world=world)


def draw_up(table: Table, id: str, patron: Person, world: World, percent: int = 100) -> Facts:
    terms, mission = table.rules.jobs.terms, table.rules.jobs.by_id[id]
    parsecs = distance(table.now.hex, world.hex)
    fee = share(mission.fee, percent)
    if "message" not in mission.patrons:
        companions = len(present(table)) - 1
        fee = share(fee + terms.cr_a_parsec * parsecs, 100 + terms.percent_a_companion * companions)
    days = table.roll("days allowed", terms.days, secret=True)
    if parsecs:
        days += terms.days_away + terms.days_a_parsec * parsecs
    # With different pronouns, no line can leave a doubt which of the two is meant.
    mark = stranger(table, mission.mark, home=world.hex, pronoun="he" if patron.pronoun == "she" else "she")
    mark.age = mission.mark_age or mark.age
    return {
        "mission": id,
        "patron": patron.id,
        "mark": mark.id,
        "hex": world.hex,
        "thing": table.pick("thing", mission.things),
        "twist": table.number("twist", 0, len(mission.twists) - 1),
        "fee": round(fee, -1 if fee < 1000 else -2),
        "days": days,
    }
