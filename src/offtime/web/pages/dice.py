"""Overruling the latest dice."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from offtime.model.dice import read_dice, read_faces
from offtime.model.records import Roll
from offtime.rulebook.schema import DiceTable
from offtime.web.hooks import campaign, look, sourced
from offtime.web.pages.play import to_the_question
from offtime.web.rows import row_label

blueprint = Blueprint("dice", __name__)


@blueprint.get("/dice")
def latest() -> str:
    it = campaign()
    rolls = it.progress.rolls if it.history.before(it.turn) is not None else []
    tables = sourced(look().rules) if any(roll.table for roll in rolls) else {}
    return render_template(
        "overrule.html",
        rolls=[(roll, _results(roll, tables.get(roll.table))) for roll in rolls],
        wanted=request.args.get("roll") or (rolls[-1].id if rolls else ""),
    )


@blueprint.post("/dice")
def overrule() -> Response:
    form = request.form
    faces = read_faces(form["faces"]) if "faces" in form else []
    campaign().overrule(form.get("turn", 0, int), form["roll"], faces, chosen="chosen" in form)
    return to_the_question()


def _results(roll: Roll, table: object) -> list[tuple[str, str, bool]]:
    """Each row that these dice and DMs can reach: faces that give it, its words, and whether it came up."""
    if not isinstance(table, DiceTable):
        return []
    dms = roll.total - roll.natural
    spans: list[tuple[object, list[int], tuple[int, ...]]] = []
    for natural, faces in read_dice(roll.dice).results().items():
        row = table[natural + dms]
        if not spans or spans[-1][0] != row:
            spans.append((row, [], faces))
        spans[-1][1].append(natural + dms)
    return [
        (
            " ".join(map(str, faces)),
            f"{totals[0]}{f'–{totals[-1]}' if totals[1:] else ''} · {row_label(look().rules, table, row)}",
            roll.total in totals,
        )
        for row, totals, faces in spans
    ]
