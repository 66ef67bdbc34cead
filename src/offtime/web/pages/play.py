"""The play screen: the journal, with the current question at its foot."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from flask import (
    Blueprint,
    after_this_request,
    flash,
    g,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug import Response

from offtime.campaign.backups import back_up_if_due
from offtime.campaign.campaign import Stale
from offtime.campaign.file import transaction
from offtime.campaign.hints import hint_for
from offtime.campaign.journal import with_waiting
from offtime.campaign.set_aside import Words, without
from offtime.campaign.undone import much_play_after, typed_after
from offtime.model.errors import Refused
from offtime.model.now import Week
from offtime.rules import game
from offtime.web.asking import as_typed, asking_key, lay_out, typed_for, words_left
from offtime.web.hooks import Nav, campaign, keeps_drafts, library, look, standing, tell_news

blueprint = Blueprint("play", __name__)
NAV = Nav("Play", "play.screen", order=0)
LINES_SHOWN = 40


@blueprint.get("/")
def screen() -> str:
    return _screen()


@blueprint.post("/answer")
def answer() -> ResponseReturnValue:
    option = request.form["option"]
    return _act(lambda seen: campaign().answer(seen, option, typed_for(option, request.form)), option)


@blueprint.post("/run-on")
def run_on() -> ResponseReturnValue:
    option = campaign().question.default
    return _act(lambda seen: campaign().run_on(seen, typed_for(option, request.form)), option)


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


@blueprint.post("/no-hints")
def no_hints() -> ResponseReturnValue:
    return _act(lambda seen: campaign().configure(replace(campaign().settings, hints=[])))


def to_the_question() -> Response:
    return redirect(url_for("play.screen", _anchor="question"), 303)


def _act(change: Callable[[int], None], option: str | None = None) -> ResponseReturnValue:
    """Whatever is in the writing box is saved with the change. If that is refused, it stays in the box."""
    it, seen, note = campaign(), request.form.get("turn", 0, int), request.form.get("note", "")
    try:
        with transaction(it.db):
            if note.strip():
                it.note(note, seen=seen)
            # Unanswered, the question will come back, and its drafts with it.
            left = _words_left(seen, option) if option or not keeps_drafts() else []
            change(seen)
            it.keep(left)
    except Refused as refused:
        if "note" not in request.form:
            raise
        still_asked = not isinstance(refused, Stale) or request.form.get("asked") == asking_key(it.progress)
        if not still_asked:
            it.keep(_words_left(seen, None))
            tell_news(it)
        return _screen(refused, request.form if still_asked else {}), 409 if isinstance(
            refused, Stale
        ) else 422
    _afterwards(partial(back_up_if_due, library().path(g.slug)))
    return _next_screen() if keeps_drafts() and "note" in request.form else to_the_question()


def _next_screen() -> ResponseReturnValue:
    """For the play screen's own script, which can do without a second request."""
    tell_news(campaign())
    news = [*session.get("_flashes", ())]
    try:
        return _screen(), {"Content-Location": url_for("play.screen")}
    except Exception:
        # The change is saved, so the page must not be left as if it had been refused.
        session["_flashes"] = news
        return to_the_question()


def _words_left(seen: int, taken: str | None) -> list[Words]:
    """Those of the answer that followed are safe already: this is a double click, or an undone form."""
    history = campaign().history
    if not history.holds(seen) or not (question := history.progress(seen).question):
        return []
    safe = [words for given in typed_after(history, seen, most=1) for words in given.words]
    return without(words_left(question, request.form, taken), safe)


def _undone_form() -> dict[str, str]:
    """Undoing an answer that held the player's words puts them back in its form."""
    it = campaign()
    given = next(typed_after(it.history, it.turn, most=1), None)
    return as_typed(given.question, given.answer) if given and given.words else {}


def _afterwards(work: Callable[[], None]) -> None:
    """While the player is reading."""

    @after_this_request
    def once_sent(response: Response) -> Response:
        response.call_on_close(work)
        return response


def _screen(refused: Refused | None = None, typed: Mapping[str, str] | None = None) -> str:
    it = campaign()
    with it.reading():
        progress, question = it.progress, it.question
        _afterwards(look().copy_ahead)
        lines = it.journal.lines(last=LINES_SHOWN)
        can_undo = it.history.before(it.turn) is not None
        can_redo = it.history.after(it.turn) is not None
        # Once play has gone another way, these could stand between the story and its question for weeks.
        later = [line for line in lines if line.undone and not can_redo and line.entry.day > look().now.day]
        folded = {line.note for line in later}
        note = request.form.get("note", "") if refused else ""
        # A double click has already saved it.
        saved = any(line.note and line.entry.text.split() == note.split() for line in lines)
        return render_template(
            "play.html",
            lines=with_waiting([line for line in lines if line.note not in folded], progress.lines),
            later=later,
            earlier=sum(not line.note for line in lines) == LINES_SHOWN,
            changeable={roll.id for roll in progress.rolls if can_undo},
            question=question,
            hint=hint_for(look().settings, question),
            asked=asking_key(progress),
            layout=lay_out(question),
            in_career=game.run_on_mode(question) == "career",
            outlook=standing() if look().now.party else None,
            week=look().get(Week),
            purse=sum(map(look().ledger.balance, look().now.party)),
            can_undo=can_undo,
            can_redo=can_redo,
            undone=much_play_after(it.db, it.turn) if can_redo else "",
            refusal=refused,
            typed=typed or _undone_form(),
            note="" if saved else note,
        )
