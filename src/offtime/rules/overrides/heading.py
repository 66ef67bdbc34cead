"""Setting the party's standing destination."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.world import World
from offtime.rules.core.forms import cancel


@step("heading.set", aside="party")
def set_destination(table: Table, hex: str = "") -> None:
    if not table.find(World, hex):
        field = table.field("heading.set.hex", "hex", table.now.bound_for)
        options = [table.option("heading.set.apply", fields=[field])]
        options += [table.option("heading.set.clear")] * bool(table.now.bound_for)
        answer = table.ask("heading.set", [*options, cancel(table)], default="cancel")
        if answer.option == "cancel":
            return
        hex = answer.text("hex") if answer.option == "apply" else table.now.hex
        if not table.find(World, hex):
            table.refuse("edit.place.empty", hex=hex)
    table.now.bound_for = "" if hex == table.now.hex else hex
    key = "heading.made" if table.now.bound_for else "heading.cleared"
    table.log(key, kind="travel", world=table.get(World, hex))
