"""Serving the app, to this machine only."""

import errno

from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from offtime.model.errors import Refused
from offtime.web.guards import LOOPBACK
from offtime.web.keeping import LARGEST_UPLOAD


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
