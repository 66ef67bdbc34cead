"""The one error that players see."""

from offtime.model.text import printable


class Refused(Exception):
    """Something cannot be done. The message names the cause in the player's terms, and nothing changed."""


class Unreadable(Refused):
    """Something that was saved is no longer in the shape that it was saved in."""


def quoted(text: str) -> str:
    """A player's text, cut short enough to repeat in a message."""
    return f"“{printable(text[:40])}{'…' if len(text) > 40 else ''}”"


def in_words(fault: BaseException) -> str:
    """What a rule raised, for a player to pass on or to look for in their pack."""
    return str(fault) if isinstance(fault, Refused) else f"{type(fault).__name__}: {fault}"
