"""Writing after any line of the journal, and changing what was written."""

from flask import Blueprint, flash, redirect, request, url_for
from werkzeug import Response

from offtime.model.text import printable
from offtime.web.hooks import campaign, row_id

blueprint = Blueprint("notes", __name__)


@blueprint.post("/notes")
def add() -> Response:
    campaign().note(request.form["text"], request.form.get("after", type=row_id))
    return _back()


@blueprint.post("/notes/<int(max=999999999999):note>")
def edit(note: int) -> Response:
    if "delete" in request.form:
        campaign().journal.delete_note(note)
        flash("The note was deleted.")
    else:
        campaign().journal.edit_note(note, printable(request.form["text"]))
    return _back()


def _back() -> Response:
    back, ours = request.form.get("back", ""), url_for("play.screen")
    return redirect(back if back.startswith(ours) and back.isprintable() else ours, 303)
