"""`offtime note`."""

import sys
from pathlib import Path

import click

from offtime.campaign.notes import LONGEST_NOTE
from offtime.cli.changing import changing
from offtime.cli.files import FILE


# A note may well begin with a dash, as a Markdown list does.
@click.command("note", context_settings={"allow_interspersed_args": False})
@click.argument("file", type=FILE)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def command(file: Path, words: tuple[str, ...]) -> None:
    """Add your own words, in Markdown, to the journal. With - as TEXT, reads standard input."""
    if words[0] == "--":
        words = words[1:]
    # In an ASCII locale, Python keeps the bytes of a UTF-8 argument as lone surrogates.
    typed = " ".join(words).encode(errors="surrogateescape").decode(errors="replace")
    text = sys.stdin.read(2 * LONGEST_NOTE + 1) if typed == "-" else typed
    with changing(file) as campaign:
        campaign.note(text)
