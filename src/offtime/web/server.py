"""Serving the app, to this machine only."""

import errno
import socket
import sys
from threading import Timer
from wsgiref.types import WSGIApplication

from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from offtime.model.errors import Refused
from offtime.rules import game
from offtime.web.guards import LOOPBACK
from offtime.web.keeping import LARGEST_UPLOAD
from offtime.web.warming import load_the_rest

_PLAY_TEMPLATES = ("base.", "at_hand.", "play.", "asking.", "book.", "panels/")
_SETTLING_SECONDS = 2


def listen(app: WSGIApplication, port: int) -> tuple[BaseWSGIServer, str]:
    """A server that is ready to `run`, and its address. Port 0 is any that is free."""
    listener = socket.socket()
    try:
        _claim(listener, port)
    except OSError as error:
        listener.close()
        taken = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by Offtime" if taken else f"cannot be used: {error.strerror}"
        raise Refused(f"Port {port} {cause}. Choose another with --port.") from None
    server = create_server(app, sockets=[listener], max_request_body_size=2 * LARGEST_UPLOAD)
    assert isinstance(server, BaseWSGIServer)
    return server, f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


def _claim(listener: socket.socket, port: int) -> None:
    """Waitress would bind with SO_REUSEADDR, which on Windows lets two programs share a port."""
    if sys.platform == "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        # Here it only lets a restart have the port without waiting.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((LOOPBACK, port))
    listener.listen()


def warm_up(app: Flask) -> None:
    """Get the play screen ready while the browser starts, and the rest while the player reads it."""
    app.config["LIBRARY"].stay_open()
    game.steps()
    for name in app.jinja_env.list_templates(filter_func=lambda it: it.startswith(_PLAY_TEMPLATES)):
        app.jinja_env.get_template(name)
    later = Timer(_SETTLING_SECONDS, load_the_rest)
    later.daemon = True
    later.start()
