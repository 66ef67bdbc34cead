"""The play screen: the journal, with the current question at its foot."""

from collections.abc import Callable

from flask import Blueprint, after_this_request, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from offtime.campaign.backups import back_up_if_due
from offtime.campaign.campaign import Stale
from offtime.campaign.file import transaction
from offtime.model.errors import Refused
from offtime.model.now import Week
from offtime.rules import game
from offtime.web.asking import lay_out, typed_for
from offtime.web.hooks import Nav, campaign, library, look

blueprint = Blueprint("play", __name__)
NAV = Nav("Play", "play.screen", order=0)
LINES_SHOWN = 40


@blueprint.get("/")
def screen() -> str:
    return _screen()


@blueprint.post("/answer")
def answer() -> ResponseReturnValue:
    option = request.form["option"]
    return _act(lambda seen: campaign().answer(seen, option, typed_for(option, request.form)))


@blueprint.post("/run-on")
def run_on() -> ResponseReturnValue:
    return _act(campaign().run_on)


@blueprint.post("/aside")
def aside() -> ResponseReturnValue:
    step = request.form["step"]
    args = {name.removeprefix("arg."): it for name, it in request.form.items() if name.startswith("arg.")}

    def start(seen: int) -> None:
        campaign().aside(seen, step, args)
        if any(call.step == step and not call.place for call in campaign().progress.agenda[1:2]):
            flash("That will come up as soon as the matter in hand is settled.")

    return _act(start)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    return _act(campaign().undo)


@blueprint.post("/redo")
def redo() -> ResponseReturnValue:
    return _act(campaign().redo)


@blueprint.post("/undo-week")
def undo_week() -> ResponseReturnValue:
    return _act(campaign().undo_week)


@blueprint.post("/write")
def write() -> ResponseReturnValue:
    """A note is not a turn, so it is saved even from an old tab."""
    return _act(lambda seen: None)


def to_the_question() -> Response:
    return redirect(url_for("play.screen", _anchor="question"), 303)


def _act(change: Callable[[int], None]) -> ResponseReturnValue:
    """Whatever is in the writing box is saved with the change. If that is refused, it stays in the box."""
    it, note = campaign(), request.form.get("note", "")
    try:
        with transaction(it.db):
            waiting = 0
            if note.strip():
                waiting = sum(bool(line.text) for line in it.progress.lines)
                it.note(note)
            change(request.form.get("turn", 0, int))
            if waiting:
                it.journal.move_newest_note(past=waiting)
    except Refused as refused:
        if "note" not in request.form:
            raise
        return _screen(refused), 409 if isinstance(refused, Stale) else 422
    _back_up_afterwards()
    return to_the_question()


def _back_up_afterwards() -> None:
    path = library().path(g.slug)

    @after_this_request
    def once_sent(response: Response) -> Response:
        response.call_on_close(lambda: back_up_if_due(path))
        return response


def _screen(refused: Refused | None = None) -> str:
    it = campaign()
    with it.reading():
        progress, question = it.progress, it.question
        lines = it.journal.lines(last=LINES_SHOWN)
        can_undo = it.history.before(it.turn) is not None
        note = request.form.get("note", "")
        # A double click has already saved it.
        saved = any(line.note and line.entry.text.split() == note.split() for line in lines)
        return render_template(
            "play.html",
            lines=lines,
            earlier=sum(not line.note for line in lines) == LINES_SHOWN,
            waiting=progress.lines,
            changeable={roll.id for roll in progress.rolls if can_undo},
            question=question,
            layout=lay_out(question),
            in_career=game.run_on_mode(question) == "career",
            week=look().get(Week),
            purse=sum(map(look().ledger.balance, look().now.party)),
            can_undo=can_undo,
            can_redo=it.history.after(it.turn) is not None,
            refusal=refused,
            typed={} if isinstance(refused, Stale) else request.form,
            note="" if saved else note,
        )
