"""Words with no place in the story: drafts, deleted notes, and what was typed in answers since undone."""

from dataclasses import asdict

from flask import Blueprint, abort, flash, jsonify, redirect, render_template, request, url_for
from pydantic import TypeAdapter, ValidationError
from werkzeug import Response

from offtime.campaign.drafts import Draft
from offtime.campaign.set_aside import HEADINGS
from offtime.campaign.undone import typed_after
from offtime.web.hooks import Nav, campaign, row_id

blueprint = Blueprint("set_aside", __name__)
NAV = Nav("Set aside", "set_aside.page", order=75)
PAGE = 30


@blueprint.get("/set-aside")
def page() -> str:
    it, skip = campaign(), request.args.get("skip", 0, row_id)
    with it.reading():
        scraps = it.set_aside.scraps(skip=skip, most=PAGE + 1)
        undone = (
            [] if skip else [words for given in typed_after(it.history, it.turn) for words in given.words]
        )
    older = skip + PAGE if scraps[PAGE:] else None
    return render_template(
        "set_aside.html", scraps=scraps[:PAGE], undone=undone, older=older, headings=HEADINGS
    )


@blueprint.post("/set-aside")
def use() -> Response:
    it, why, id = campaign(), request.form["why"], request.form["id"]
    if "erase" in request.form:
        it.set_aside.erase(why, id)
    else:
        it.put_in_journal(why, id)
        flash("The note is back in its place." if why == "deleted" else "It is at the end of the journal.")
    return redirect(url_for("set_aside.page"), 303)


@blueprint.post("/drafts")
def save_drafts() -> Response:
    """For `drafts.js`, which is told of any draft that the file knows better."""
    try:
        drafts = TypeAdapter(list[Draft]).validate_json(request.get_data())
    except ValidationError:
        abort(400)
    return jsonify([asdict(it) for it in campaign().drafts.save(drafts)])
