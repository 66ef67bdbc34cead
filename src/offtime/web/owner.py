"""Keeping other accounts on this computer out, with a key that only this user can read.

The printed address carries the key, and a cookie does from then on. This wraps the app, which knows
nothing of it.
"""

import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote, urlencode
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug import Request, Response
from werkzeug.utils import redirect

from offtime.web.guards import LOOPBACK, add_headers

COOKIE = "offtime-key"
COOKIE_LASTS = timedelta(days=400)
"""The longest that browsers allow. Each start renews it."""


def own_key(path: Path) -> str:
    """The key kept in this file, so that bookmarks outlast a run. One that others could read is replaced."""
    with suppress(OSError, UnicodeError):
        key = path.read_text("ascii")
        if _is_private(path) and re.fullmatch("[0-9a-f]{48}", key):
            return key
    key = secrets.token_hex(24)
    # If it cannot be kept, it serves for this run alone.
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.touch(0o600, exist_ok=False)
        path.write_text(key, "ascii")
    return key


def _is_private(path: Path) -> bool:
    """Windows has no modes, and closes each user's AppData to the others."""
    found = path.stat()
    return os.name == "nt" or (found.st_uid == os.geteuid() and not found.st_mode & 0o077)


def for_owner(app: Flask, key: str) -> WSGIApplication:
    locked = app.jinja_env.get_template("locked.html").render()

    def fits(offered: str) -> bool:
        return secrets.compare_digest(offered.encode(), key.encode())

    def answering(request: Request) -> WSGIApplication:
        if fits(request.args.get("key", "")):
            # Sent on without it, so that no bookmark or screenshot holds the key.
            onward = redirect(_without_key(request), 307)
            # A strict cookie would be held back after a link from a terminal, a file or another site.
            onward.set_cookie(COOKIE, key, COOKIE_LASTS, httponly=True, samesite="Lax")
            return add_headers(onward)
        if fits(request.cookies.get(COOKIE, "")) or request.path.startswith(f"{app.static_url_path}/"):
            return app
        name, colon, port = request.host.partition(":")
        if name == "localhost" and request.method == "GET" and "key" not in request.args:
            # The browser keeps its cookie under the name that was printed.
            return add_headers(redirect(f"http://{LOOPBACK}{colon}{port}{_without_key(request)}", 307))
        return add_headers(Response(locked, 403, mimetype="text/html"))

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return answering(Request(environ, populate_request=False))(environ, start_response)

    return guarded


def _without_key(request: Request) -> str:
    query = urlencode([it for it in request.args.items(multi=True) if it[0] != "key"])
    return quote(request.path) + (f"?{query}" if query else "")
