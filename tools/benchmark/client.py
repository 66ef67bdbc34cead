"""Asking a running app for pages, as a browser would."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from tools.benchmark.program import Program

SETTLING_SECONDS = 6
"""A player reads the list for a moment, and the app uses it to load the rulebook."""


class Client:
    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        self._connection = HTTPConnection(parts.netloc)
        self._headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"offtime-{parts.query}",
            "Offtime-Drafts": "1",
        }

    def get(self, page: str, form: dict[str, object] | None = None) -> None:
        """With a form it is a POST. Either way, up to the end of the page that it leads to."""
        self._connection.request("POST" if form else "GET", page, form and urlencode(form), self._headers)
        response = self._connection.getresponse()
        response.read()
        if response.status >= 400:
            sys.exit(f"The app answered {response.status} for {page}.")
        if location := response.getheader("Location"):
            self.get(location.partition("#")[0])


@contextmanager
def serving(program: Program, home: Path) -> Iterator[Client]:
    with program.launched(home) as address:
        yield Client(address)
