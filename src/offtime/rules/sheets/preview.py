"""The player looks over a reading before anything is saved, and settles all its doubts at once."""

from typing import cast

from offtime.engine.questions import Answer, Field, Row
from offtime.engine.table import Table
from offtime.model.character import Character, Pronoun
from offtime.rules.core.forms import cancel, form
from offtime.rules.sheets.form import read_form, read_upp, sheet_fields
from offtime.rules.sheets.reading import Entry, Reading


def looked_over(table: Table, reading: Reading, *, in_play: bool = False) -> Character | None:
    """None if the player thinks better of it. Somebody `in_play` is being edited, not brought in."""
    headings = Row(table.say("sheet.preview.typed"), table.say("sheet.preview.became"))
    while True:
        accept = table.option("sheet.preview.save" if in_play else "sheet.preview.join", id="accept")
        answer = table.ask(
            "sheet.preview",
            [accept, table.option("sheet.preview.correct"), cancel(table)],
            fields=[*_lacking(table, reading), *(_doubt(table, *it) for it in reading.doubts.items())],
            rows=[headings, *(_row(table, *it) for it in enumerate(reading.entries))],
            who=reading.who,
        )
        if answer.option == "cancel":
            return None
        who = _settled(table, reading, answer)
        if answer.option == "accept":
            return who
        if corrected := form(table, "sheet.correct", sheet_fields(table, who, in_play=in_play), who=who):
            reading = read_form(table, who, corrected)
            if not reading.has_notes:
                return reading.character()


def _row(table: Table, place: int, entry: Entry) -> Row:
    given = entry.shown or table.say("sheet.preview.unsaid")
    return Row(given, entry.ways[0].label, entry.note, f"doubt{place}" if entry.ways[1:] else "")


def _doubt(table: Table, place: int, entry: Entry) -> Field:
    choices = {str(nth): way.label for nth, way in enumerate(entry.ways)}
    return Field(
        id=f"doubt{place}",
        label=entry.shown or table.say("sheet.career"),
        kind="select",
        default="0",
        choices=choices,
    )


def _lacking(table: Table, reading: Reading) -> list[Field]:
    return [it for it in sheet_fields(table, reading.who) if it.id in reading.lacks]


def _settled(table: Table, reading: Reading, answer: Answer) -> Character:
    who = reading.character({place: answer.number(f"doubt{place}") for place in reading.doubts})
    if "name" in reading.lacks:
        who.name = answer.text("name")
    if "pronoun" in reading.lacks:
        who.pronoun = cast(Pronoun, answer.text("pronoun"))
    if "upp" in reading.lacks:
        who.scores = read_upp(table, answer.text("upp"))
    return who
