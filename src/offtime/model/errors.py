"""The one error that players see."""


class Refused(Exception):
    """Something cannot be done. The message names the cause in the player's terms, and nothing changed."""


def quoted(text: str) -> str:
    """A player's text, cut short enough to repeat in a message."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
