"""The player's changes to a world."""

from dataclasses import replace

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.world import World
from offtime.rules.core.worlds import survey
from offtime.rules.ship.market import forget_trade_with

_FIELDS = ("name", "uwp", "bases", "zone", "pbg", "remarks", "allegiance", "stars")


def _as_typed(world: World, typed: dict[str, str]) -> World:
    """Letters that the player left alone are not read afresh, since a file may have meant its own by them."""
    from offtime.sectors.rows import read_world  # Slow to load, and seldom needed.

    kept = {name: typed[name] for name in ("bases", "zone") if typed[name] == getattr(world, name)}
    edited = read_world({"hex": world.hex, **typed, **dict.fromkeys(kept, "")})
    return replace(edited, bases=kept.get("bases", edited.bases), zone=kept.get("zone", edited.zone))


@step("edit.world", aside="edit")
def edit_world(table: Table, id: str = "") -> None:
    """The party's world, unless another hex is given."""
    world = table.find(World, id or table.now.hex)
    if world is None:
        return
    zones = {"G": table.say("world.edit.green"), **table.rules.worlds.meanings.zones}
    zones.setdefault(world.zone or "G", table.say("world.other_zone", letter=world.zone))
    fields = [
        table.field("world.edit.zone", "select", world.zone, choices=zones)
        if name == "zone"
        else table.field(f"world.edit.{name}", "text", getattr(world, name), required=name in ("name", "uwp"))
        for name in _FIELDS
    ]
    options = [table.option("world.edit.save", fields=fields), table.option("world.edit.leave")]
    answer = table.ask("world.edit", options, auto="leave", world=world)
    if answer.option == "leave":
        return
    edited = _as_typed(world, {name: answer.text(name) for name in _FIELDS})
    if edited.anomaly:
        table.refuse("world.edit.anomaly")
    before, changes = replace(world), []
    for name in _FIELDS:
        if (value := getattr(edited, name)) != getattr(world, name):
            setattr(world, name, value)
            shown = zones[value or "G"].partition(":")[0].lower() if name == "zone" else value
            key = "world.edit.change" if shown else "world.edit.cleared"
            changes.append(table.say(key, what=table.say(f"world.edit.word.{name}"), value=shown))
    if changes:
        table.log("world.edit.done", kind="override", world=before, changes=changes)
    if (world.uwp, world.zone) != (before.uwp, before.zone):
        forget_trade_with(table, world)
    if world.hex == table.now.hex:
        survey(table, world)
