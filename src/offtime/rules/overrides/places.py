"""The player's own changes to a world's places."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.place import Place
from offtime.rules.core.forms import cancel
from offtime.rules.core.places import add_place, places_on
from offtime.rules.core.strangers import LONGEST_NAME
from offtime.rules.overrides.cast import NEW


@step("place.edit", aside="edit")
def edit_place(table: Table, id: str = "") -> None:
    place, here = table.find(Place, id), {it.id: it.name for it in places_on(table, table.now.hex)}
    if not place and here:
        choices = {**here, NEW: table.say("place.which.new")}
        change = table.option(
            "place.which.go", fields=[table.field("place.which.id", "select", choices=choices)]
        )
        which = table.ask("place.which", [change, cancel(table)], auto="cancel")
        if which.option == "cancel":
            return
        place = table.find(Place, which.text("id"))
    done, place = "changed" if place else "added", place or add_place(table)
    fields = [
        table.field("place.edit.name", "text", place.name),
        table.field("place.edit.description", "text", place.description, required=False),
        table.field("place.edit.notes", "lines", place.notes, required=False),
    ]
    answer = table.ask(
        "place.edit", [table.option("edit.story.save", fields=fields), cancel(table)], auto="cancel"
    )
    if answer.option == "cancel":
        if done == "added":
            table.remove(place)
        return
    if len(answer.text("name")) > LONGEST_NAME:
        table.refuse("place.edit.too_long", most=LONGEST_NAME)
    place.name, place.description, place.notes = (answer.text(it.id) for it in fields)
    table.log(f"place.{done}", kind="override", place=place)
