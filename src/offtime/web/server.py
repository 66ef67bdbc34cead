"""Serving the app, to this machine only."""

import errno
import gc
from threading import Timer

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


class PortTaken(Refused):
    """Another program is listening there."""


def listen(app: Flask, port: int) -> tuple[BaseWSGIServer, str]:
    """A server that is ready to `run`, and its address. Port 0 is any that is free."""
    try:
        server = create_server(app, host=LOOPBACK, port=port, max_request_body_size=2 * LARGEST_UPLOAD)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(
                f"Port {port} is in use, perhaps by Offtime. Choose another with --port."
            ) from None
        raise Refused(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from None
    assert isinstance(server, BaseWSGIServer)
    return server, f"http://{LOOPBACK}:{server.getsockname()[1]}/"


def warm_up(app: Flask) -> None:
    """Get the play screen ready while the browser starts, and the rest while the player reads it."""
    game.steps()
    for name in app.jinja_env.list_templates(filter_func=lambda it: it.startswith(_PLAY_TEMPLATES)):
        app.jinja_env.get_template(name)
    later = Timer(_SETTLING_SECONDS, load_the_rest)
    later.daemon = True
    later.start()


def load_the_rest() -> None:
    rulebook().tables()
    rulebook().data("text")
    for kind in (*entity_kinds().values(), Act, Details, FinishedWeek):
        adapter(kind)
    # All this lasts as long as the program, and sweeping it for garbage would stall an answer now and then.
    gc.collect()
    gc.freeze()
    # From here on, many short sweeps are better than one long one.
    gc.set_threshold(2000, 5, 5)
