"""Putting the app together."""

import mimetypes
import re
import secrets
from collections.abc import MutableMapping
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import Any

from flask import Flask, flash, g, redirect, render_template, request
from flask.templating import Environment
from flask.typing import ResponseReturnValue
from jinja2 import BytecodeCache
from jinja2.ext import Extension
from werkzeug.exceptions import HTTPException

from offtime.campaign.file import Damaged
from offtime.model.calendar import date, weekday
from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.model.money import cr
from offtime.rulebook.prose import FORMS, capital
from offtime.web import addressing, front, glossary, guards, hooks, keeping, starting, trouble, words
from offtime.web.library import Library, Missing
from offtime.web.pages import skill_levels
from offtime.web.remembering import remembered
from offtime.web.warming import sweep_afterwards

LARGEST_FORM = 2 * 2**20
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Python takes these from Windows' registry, where other programs spoil them, and the browser then balks."""
_TROUBLES = {
    400: "That request could not be understood. Open Offtime at the address that it printed on starting.",
    403: "That request came from another site, so it was not applied.",
    404: "There is no such page. What it showed may have been undone.",
    405: "That address only takes a form. Go back, and use the page’s own buttons.",
    413: "That is too large to take in. Go back, and try a smaller file or less text.",
    500: "Offtime hit a fault of its own. Your campaign is saved as of your last answer.",
}


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every drawing copies them, and Jinja's own chain of two is slow to copy."""
        return super().make_globals(d) if d else self.globals


class App(Flask):
    jinja_environment = Templates

    def dispatch_request(self) -> ResponseReturnValue:
        # Closing the campaign here lets it explain a damaged file or a full disk as a refusal.
        with ExitStack() as g.files:
            if "slug" in g and "made_for" in request.args:
                # Opening it checks that it is the one that the form was made for.
                hooks.campaign()
            return super().dispatch_request()


class KeepSpaces(Extension):
    """`trim_blocks` drops the line break after any tag. After words, that break is a space."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        def kept(line: str) -> str:
            has_words = re.sub("{%.*?%}", "", line).strip()
            return f"{line} " if has_words and line.endswith(" %}") and "{%" in line else line

        return "\n".join(map(kept, source.splitlines()))


def create_app(folder: Path, opened: Path | None = None, compiled: BytecodeCache | None = None) -> Flask:
    """Campaigns are kept in `folder`. If a file is `opened`, it is what `/` shows."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # Each run has its own address for styles and scripts, so they can be cached and are never out of date.
    app = App(__name__, static_url_path=f"/static/{secrets.token_hex(4)}")
    app.config.update(
        LIBRARY=Library(folder, opened),
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME="offtime",
        SESSION_COOKIE_SAMESITE="Strict",
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=1),
        TRUSTED_HOSTS=guards.HOSTS,
        MAX_CONTENT_LENGTH=LARGEST_FORM,
        MAX_FORM_MEMORY_SIZE=LARGEST_FORM,
    )
    app.before_request(guards.check_origin)
    app.after_request(guards.add_headers)
    app.after_request(sweep_afterwards)
    app.url_value_preprocessor(addressing.take_campaign)
    app.url_defaults(addressing.give_campaign)
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(HTTPException, _trouble)
    app.jinja_env.bytecode_cache = compiled
    _furnish_templates(app)
    for outside in (front, starting, keeping):
        app.register_blueprint(outside.blueprint)
    for blueprint in hooks.declared("blueprint"):
        app.register_blueprint(blueprint, url_prefix=hooks.CAMPAIGN_URL)
    app.register_blueprint(skill_levels.blueprint, name="anywhere")
    app.config["ENDPOINTS"] = {
        rule.rule: rule.endpoint for rule in app.url_map.iter_rules() if "GET" in (rule.methods or ())
    }
    return app


def _furnish_templates(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension(KeepSpaces)
    jinja.filters.update(cr=cr, date=date, weekday=weekday, signed=FORMS["signed"], capital=capital)
    jinja.filters.update(markdown=words.markdown, linked=words.linked, explained=glossary.explained)
    jinja.globals.update(
        url_for=hooks.address,
        campaign=hooks.campaign,
        look=hooks.look,
        menu=hooks.menu,
        static=app.static_url_path,
        read_dice=read_dice,
        asides=hooks.asides,
        this_page=hooks.this_page,
        explain=glossary.term,
        render_template=render_template,
        panels_at=hooks.panels_at,
        page_url=hooks.page_url,
        entity_url=hooks.entity_url,
        ways_out=trouble.ways_out,
        note_html=words.note_html,
        remembered=remembered,
        page_files=sorted(path.name for path in Path(app.root_path, "static", "pages").iterdir()),
    )
    jinja.globals["ui"] = jinja.get_template("macros.html").module


def _refused(refused: Refused) -> ResponseReturnValue:
    sender = request.referrer or ""
    # With its campaign gone, the sender's address shows another or none, and what was typed would be lost.
    if request.method == "POST" and sender.startswith(request.host_url) and not isinstance(refused, Missing):
        flash(str(refused), "refusal")
        return redirect(sender, 303)
    missing, damaged = isinstance(refused, Missing), isinstance(refused, Damaged)
    page = render_template("trouble.html", message=str(refused), missing=missing, damaged=damaged)
    return page, 404 if missing else 422


def _trouble(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return render_template("trouble.html", message=_TROUBLES.get(status, error.description)), status
