"""Opening the player's browser at an address that holds their key."""

import atexit
import html
import sys
import time
import webbrowser
from pathlib import Path
from tempfile import NamedTemporaryFile

STARTING_SECONDS = 60


def open_browser(address: str) -> None:
    """May not return for a long while, so give it a thread."""
    if sys.platform in ("win32", "darwin"):
        webbrowser.open(address)
        return
    # Elsewhere every account can read the browser's command line, so it is sent by way of a private file.
    try:
        page = _leading_to(address)
    except OSError:
        # Its cookie may let it in. If not, the app says what to do.
        webbrowser.open(address.partition("?")[0])
        return
    webbrowser.open(page.as_uri())
    time.sleep(STARTING_SECONDS)
    page.unlink(missing_ok=True)


def _leading_to(address: str) -> Path:
    # A browser that is installed as a snap can read neither /tmp nor a hidden folder.
    with NamedTemporaryFile(prefix="opening-offtime-", suffix=".html", dir=Path.home(), delete=False) as file:
        page, url = Path(file.name), html.escape(address)
        atexit.register(page.unlink, missing_ok=True)
        file.write(f'<meta http-equiv="refresh" content="0;url={url}"><a href="{url}">Offtime</a>'.encode())
    return page
