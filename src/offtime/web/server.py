"""Serving the app, to this machine only."""

import errno
import gc
import socket
import sys
from threading import Timer
from wsgiref.types import WSGIApplication

from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from offtime.campaign.acts import Act
from offtime.campaign.audit import entity_kinds
from offtime.campaign.journal import Details
from offtime.engine.entities import adapter
from offtime.model.errors import Refused
from offtime.model.records import FinishedWeek
from offtime.rulebook.book import rulebook
from offtime.rules import game
from offtime.web.guards import LOOPBACK
from offtime.web.keeping import LARGEST_UPLOAD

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
    game.steps()
    for name in app.jinja_env.list_templates(filter_func=lambda it: it.startswith(_PLAY_TEMPLATES)):
        app.jinja_env.get_template(name)
    later = Timer(_SETTLING_SECONDS, load_the_rest)
    later.daemon = True
    later.start()


def load_the_rest() -> None:
    rulebook().sourced()
    rulebook().data("text")
    for kind in (*entity_kinds().values(), Act, Details, FinishedWeek):
        adapter(kind)
    # All this lasts as long as the program, and sweeping it for garbage would stall an answer now and then.
    gc.collect()
    gc.freeze()
    # From here on, many short sweeps are better than one long one.
    gc.set_threshold(2000, 5, 5)
