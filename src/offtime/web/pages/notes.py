"""Writing after any line of the journal, and changing what was written."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, flash, get_template_attribute, redirect, request, url_for
from werkzeug import Response

from offtime.campaign.file import transaction
from offtime.campaign.journal import Line
from offtime.campaign.names import LONGEST_NAME
from offtime.campaign.set_aside import Words
from offtime.model.errors import Refused
from offtime.web.hooks import campaign, keeps_drafts, row_id
from offtime.web.pages.play import to_the_question

blueprint = Blueprint("notes", __name__)
NOTE = "/notes/<int(max=999999999999):note>"


@blueprint.post("/notes")
def add() -> Response:
    with _saving() as text:
        after = request.form.get("after", type=row_id)
        if text.strip() or "thread" not in request.form:
            campaign().note(text, after)
        if "thread" in request.form:
            return _to_a_thread(campaign().journal.last_line(place=after or 0))
    return back()


@blueprint.post(NOTE)
def edit(note: int) -> Response:
    it = campaign()
    with _saving() as text:
        old = it.notes.text(note)
        if "delete" in request.form:
            if text.strip() and old is not None:
                it.notes.edit(note, text)
            it.delete_note(note)
            flash(get_template_attribute("macros.html", "note_deleted")(note, request.form.get("back", "")))
        elif old is None:
            it.note(text)
            flash("That note had been erased, so your words are at the end of the journal.")
        else:
            it.edit_note(note, text)
            if request.form.get("was") not in (None, wording(old)) and old not in (it.notes.text(note) or ""):
                flash("Another window had changed that note. Its wording is kept under Set aside.")
            if "thread" in request.form:
                return _to_a_thread(it.journal.note(note))
    return back()


def _to_a_thread(line: Line | None) -> Response:
    if not line:
        raise Refused("That line is no longer in the journal.")
    it = campaign()
    it.make_thread(request.form.get("thread", 0, int), line)
    if not it.asks_for_a_thread:
        flash("That will come up as soon as the matter in hand is settled.")
    return to_the_question()


@blueprint.get("/names")
def names() -> list[dict[str, str]]:
    """For completing the name that is being typed."""
    found = campaign().names.beginning(request.args.get("q", "")[:LONGEST_NAME])
    return [
        {"name": name, "kind": key.partition(":")[0].replace("character", "traveller")} for key, name in found
    ]


@blueprint.post(f"{NOTE}/bring-back")
def bring_back(note: int) -> Response:
    campaign().bring_back_note(note)
    return back()


@blueprint.app_template_filter()
def wording(text: str) -> str:
    """Tells whether a note has changed since it was opened for editing."""
    return f"{zlib.crc32(text.encode()):x}"


def back() -> Response:
    to, ours = request.form.get("back", ""), url_for("play.screen")
    return redirect(to if to.startswith(ours) and to.isprintable() else ours, 303)


@contextmanager
def _saving() -> Iterator[str]:
    text = request.form.get("text", "")
    try:
        with transaction(campaign().db):
            yield text
    except Refused as refused:
        if keeps_drafts() or not text.strip():
            raise
        campaign().set_aside.add([Words("A note", text)])
        raise Refused(f"{refused} Your words are kept under Set aside.") from refused
