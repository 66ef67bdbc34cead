"""`offtime note`."""

import sys
from pathlib import Path

import click

from offtime.campaign.notes import LONGEST_NOTE, TOO_LONG
from offtime.cli.changing import changing
from offtime.cli.files import FILE
from offtime.model.decoding import decoded
from offtime.model.errors import Refused

MOST_BYTES = 8 * LONGEST_NOTE


# A note may well begin with a dash, as a Markdown list does.
@click.command("note", context_settings={"allow_interspersed_args": False})
@click.argument("file", type=FILE)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def command(file: Path, words: tuple[str, ...]) -> None:
    """Add your own words, in Markdown, to the journal. With - as TEXT, reads standard input.

    Names link to their people, places and threads. [[A new name]] makes one.
    """
    if words[0] == "--":
        words = words[1:]
    # In an ASCII locale, Python keeps the bytes of a UTF-8 argument as lone surrogates.
    typed = " ".join(words).encode(errors="surrogateescape").decode(errors="replace")
    text = _piped() if typed == "-" else typed
    with changing(file) as campaign:
        campaign.note(text)


def _piped() -> str:
    data = sys.stdin.buffer.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refused(TOO_LONG)
    return decoded(data, "The note")
