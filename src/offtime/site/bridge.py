"""What a server and a cookie jar do for the app, where there is neither."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit
from wsgiref.types import WSGIEnvironment

from flask import render_template
from jinja2 import FileSystemBytecodeCache
from werkzeug import Response
from werkzeug.http import parse_options_header

from offtime.rules import game
from offtime.web.app import create_app
from offtime.web.warming import load_the_rest


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    file_name: str
    """If it is a download."""


class Bridge:
    def __init__(self, folder: str, compiled: str) -> None:
        """Campaigns are kept in one folder, and compiled templates in the other."""
        self._site = urlsplit("https://localhost/")
        self._app = create_app(Path(folder), compiled=FileSystemBytecodeCache(compiled))
        self._app.config.update(TRUSTED_HOSTS=None, KEPT_IN="this browser, on this device")
        self._cookie = self._kept_cookie = ""
        self._closing: list[Callable[[], None]] = []

    def serve_at(self, site: str) -> None:
        """The edition's address, ending in a slash."""
        self._site = urlsplit(site)
        # The service worker has these, and needs no Python for them.
        self._app.jinja_env.globals["static"] = f"{self._site.path}static"

    def respond(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        response = Response.from_app(self._app, self._environ(method, url, headers, body))
        data = b"".join(response.iter_encoded())
        self._closing.append(response.close)
        # The app has one cookie, which carries news from a change to the next page.
        if cookie := response.headers.get("Set-Cookie"):
            self._cookie = cookie.partition(";")[0]
        if policy := response.headers.get("Content-Security-Policy"):
            framed = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
            response.headers["Content-Security-Policy"] = framed
        _, attachment = parse_options_header(response.headers.get("Content-Disposition"))
        return Reply(response.status_code, list(response.headers), data, attachment.get("filename", ""))

    def _environ(self, method: str, url: str, headers: dict[str, str], body: bytes) -> WSGIEnvironment:
        address, root = urlsplit(url), f"{self._site.path}app"
        return {
            **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
            "REQUEST_METHOD": method,
            # Left quoted, since `url_for` writes it out as it is.
            "SCRIPT_NAME": root,
            "PATH_INFO": unquote_to_bytes(address.path.removeprefix(root)).decode("latin-1"),
            "QUERY_STRING": address.query,
            "CONTENT_TYPE": headers.get("content-type", ""),
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": self._site.netloc,
            "HTTP_COOKIE": self._cookie,
            "wsgi.url_scheme": self._site.scheme,
            "wsgi.input": BytesIO(body),
        }

    def afterwards(self) -> None:
        """What the app leaves until the player has the reply, such as a backup."""
        self._kept_cookie = self._cookie
        while self._closing:
            self._closing.pop(0)()

    def take_back(self) -> None:
        """The replies since `afterwards` will not be shown, so neither must their news be."""
        self._cookie = self._kept_cookie
        self._closing.clear()

    def trouble(self, message: str) -> Reply:
        with self._app.request_context(self._environ("GET", f"{self._site.path}app/", {}, b"")):
            page = render_template("trouble.html", message=message)
        return Reply(507, [("Content-Type", "text/html; charset=utf-8")], page.encode(), "")

    def warm_up(self) -> None:
        """All that can be loaded before any campaign, for the snapshot that later starts begin from."""
        game.steps()
        self.compile_templates()
        load_the_rest()

    def compile_templates(self) -> None:
        for name in self._app.jinja_env.list_templates():
            self._app.jinja_env.get_template(name)
