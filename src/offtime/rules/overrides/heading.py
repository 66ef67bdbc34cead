"""Setting the party's standing destination."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.world import Sector, World
from offtime.rules.core.forms import cancel


def typed_world(table: Table, typed: str) -> World:
    """By its name or its hex."""
    from offtime.sectors.load import find_world  # Slow to load, and seldom needed.

    return table.find(World, typed) or find_world(typed, table.get(Sector), table.all(World))


@step("heading.set", aside="party")
def set_destination(table: Table, hex: str = "") -> None:
    if not table.find(World, hex):
        field = table.field("heading.set.hex", "text", table.now.bound_for)
        options = [table.option("heading.set.apply", fields=[field])]
        options += [table.option("heading.set.clear")] * bool(table.now.bound_for)
        answer = table.ask("heading.set", [*options, cancel(table)], default="cancel")
        if answer.option == "cancel":
            return
        hex = typed_world(table, answer.text("hex")).hex if answer.option == "apply" else table.now.hex
    table.now.bound_for = "" if hex == table.now.hex else hex
    key = "heading.made" if table.now.bound_for else "heading.cleared"
    table.log(key, kind="travel", world=table.get(World, hex))
