"""Places and powers: what a world has going on, and the factions that are near enough to matter."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.faction import Faction
from offtime.model.hexes import distance
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.world import World
from offtime.rulebook.prose import fill_phrase
from offtime.rules.core.circle import is_gone
from offtime.rules.core.factions import factions_near
from offtime.rules.core.oracles import roll_table
from offtime.rules.core.party import anyone
from offtime.rules.core.places import add_place, places_on
from offtime.rules.core.sparks import fitting
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import open_threads
from offtime.rules.core.travel import ports_of_call
from offtime.rules.core.troubles import troubles_here
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.playing import start
from offtime.rules.stories.slots import world_of

POWER, MOVE = "power", "power.move"
UNHEARD = "moves"
"""An aim's count of the moves that the party has yet to hear of."""


@step("story.landfall")
def landfall(table: Table) -> None:
    """A peopled world has a few named places, and one live situation."""
    world = table.world
    if not world.population:
        return
    for _ in range(
        len(places_on(table, world.hex)), min(world.population, table.rules.story.threads.places_on_a_world)
    ):
        add_place(table)
    if not troubles_here(table):
        start(table, Story(occasion="landfall"))


def keep_powers(table: Table) -> None:
    """Those left far behind stop moving, and others are found.

    A week has at most one piece of their news: a new aim, or else a move.
    """
    rules, here = table.rules.story.factions, table.now.hex
    in_reach = table.all(Faction, where=lambda it: distance(it.hex, here) <= rules.parsecs - (not it.near))
    in_reach.sort(key=lambda it: (not it.near, distance(it.hex, here)))
    nearest = {it.id for it in in_reach[: rules.most]}
    for faction in table.all(Faction, where=lambda it: it.near != (it.id in nearest)):
        faction.near = not faction.near
        if aim := _aim_of(table, faction):
            aim.dormant = not faction.near
    while len(near := factions_near(table)) < rules.least and _found_one(table, near):
        pass
    for faction in near:
        _keep_a_face(table, faction)
        if faction.rival not in {it.id for it in near} and (
            others := [it for it in near if it is not faction]
        ):
            faction.rival = table.pick("rival", [it for it in others if it.rival == faction.id] or others).id
    idle = (it for it in near if it.rival and not _aim_of(table, it))
    if first := next(idle, None):
        _take_up_an_aim(table, first)
    elif moving := [aim for it in near if (aim := _aim_of(table, it)) and aim.counts.get(UNHEARD)]:
        _hear_of_a_move(table, max(moving, key=lambda it: it.counts[UNHEARD]))


def _hear_of_a_move(table: Table, aim: Story) -> None:
    """One on the faction's own world goes untold, unless the party is there or has business there."""
    del aim.counts[UNHEARD]
    move = Story(occasion=MOVE, parent=aim.id, cast=aim.cast.only(table.rules.plots.roles_lent(MOVE)))
    move.cast.keys["who"] = anyone(table).key
    move.plot = draw_plot(table, move, aim.cast)
    if not move.plot:
        return
    plot, seat = table.rules.plots[move.plot], world_of(table, aim, "seat").hex
    scene = plot.scenes[plot.first]
    if seat != table.now.hex and scene.does.trouble and scene.does.trouble.at == "seat":
        background = table.rules.story.threads.in_the_background
        if not open_threads(table, where=lambda it: it.hex == seat and it.kind not in background):
            return
        move.posted = table.now.day - WEEK * distance(seat, table.now.hex)
    start(table, move, aim.cast)


def _aim_of(table: Table, faction: Faction) -> Story | None:
    """One that was never a thread has left nothing behind."""
    aim = table.find(Story, faction.aim) if faction.aim else None
    return aim if aim and aim.status == "open" else None


def _found_one(table: Table, near: list[Faction]) -> bool:
    """Of a kind that suits a world within two jumps, and is not here already."""
    kinds = {id: it for id, it in table.rules.story.factions.kinds.items() if all(id != f.kind for f in near)}
    worlds = [it for it in (table.world, *ports_of_call(table, jumps=2)) if it.population]
    seats = {id: [it for it in worlds if fitting(table, {id: kind}, world=it)] for id, kind in kinds.items()}
    if not (ids := [id for id in kinds if seats[id]]):
        return False
    id = table.draw("kinds of faction", ids, weights={it: 1 + 2 * len(kinds[it].needs) for it in ids})
    unclaimed = [it for it in seats[id] if all(it.hex != other.hex for other in near)]
    kind, seat = kinds[id], table.pick("seat", unclaimed or seats[id])
    face = stranger(table, table.pick("face", kind.faces), home=seat.hex)
    slots = {
        "world": seat,
        "family": face.name.rpartition(" ")[2],
        "name": roll_table(table, "organisation_name", seat),
    }
    name = fill_phrase(table.one_of(f"names of {id}", kind.names), slots)
    table.add(
        Faction(id=table.new_id("fa"), name=name, kind=id, about=kind.about, hex=seat.hex, face=face.id)
    )
    return True


def _keep_a_face(table: Table, faction: Faction) -> None:
    """One who is gone or ruined has a successor."""
    face = table.get(Person, faction.face)
    if is_gone(table, face) or face.role == table.rules.story.people.years.fallen:
        kind = table.rules.story.factions.kinds.get(faction.kind)
        face = stranger(table, table.pick("face", kind.faces) if kind else "", home=faction.hex)
        faction.face = face.id
        if aim := _aim_of(table, faction):
            aim.cast.keys["face"], aim.person = face.key, face.id


def _take_up_an_aim(table: Table, faction: Faction) -> None:
    seat = table.get(World, faction.hex)
    roles = {"faction": faction.key, "face": f"person:{faction.face}", "seat": seat.key}
    cast = Cast(keys={**roles, "rival": f"faction:{faction.rival}"}, words={"sort": faction.about})
    story = Story(occasion=POWER, cast=cast)
    if start(table, story):
        faction.aim = story.id
