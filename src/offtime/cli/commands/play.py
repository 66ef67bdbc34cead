"""`offtime play`: the browser app."""

import logging
import os
import signal
from pathlib import Path

import click

USUAL_PORT = 11050
"""The browser keeps drafts by address, so the same port is used whenever it is free."""


@click.command("play")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), help=f"By default {USUAL_PORT}, or any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(file: Path | None, port: int | None, no_browser: bool) -> None:
    """Open the app in your browser, at FILE or at your list of campaigns."""
    from threading import Thread

    from platformdirs import user_data_path, user_state_path

    from offtime.campaign.campaign import Campaign
    from offtime.cli.browser import open_browser
    from offtime.model.errors import Refused
    from offtime.web.app import create_app
    from offtime.web.owner import for_owner, own_key
    from offtime.web.server import listen, warm_up

    if file:
        with Campaign.open(file) as campaign:
            click.echo(f"Opening {campaign.name!r}.", err=True)
    folder = Path(os.environ.get("OFFTIME_HOME") or user_data_path("offtime", appauthor=False)).absolute()
    app = create_app(folder, file)
    # Not among the campaigns, whose folder may be shared or copied.
    key = own_key(user_state_path("offtime", appauthor=False) / "key")
    guarded = for_owner(app, key)
    try:
        server, address = listen(guarded, USUAL_PORT if port is None else port)
    except Refused:
        if port is not None:
            raise
        server, address = listen(guarded, 0)
    address += f"?key={key}"
    # Being told to stop is like Ctrl+C: answers under way are finished, and passing files are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A page's files arrive together and queue for a moment, which is not worth a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    click.echo(f"Offtime is at {address}")
    click.echo("Every answer is saved as you give it. Press Ctrl+C here to stop.", err=True)
    if not no_browser:
        Thread(target=open_browser, args=[address], daemon=True).start()
    warm_up(app)
    server.run()
