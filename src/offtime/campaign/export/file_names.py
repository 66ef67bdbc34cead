"""Names that are safe for a file on any system, and inside an Obsidian link."""

import re
import unicodedata

from offtime.model.text import one_line

LONGEST_STEM = 50
"""At four bytes a character, this still fits every file system."""
_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]`$%=~_&!]')
_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))")


def safe_words(name: str) -> str:
    return one_line(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name))).strip(". ")


def safe_stem(name: str) -> str:
    stem = safe_words(name)
    if len(stem) > LONGEST_STEM:
        stem = stem[:LONGEST_STEM].rsplit(" ", 1)[0]
    return _DEVICE.sub(r"\1-", stem.rstrip(". ")) or "Unnamed"


class Stems:
    """Gives out each stem once. Windows and macOS take two that differ only in case for the same file."""

    def __init__(self) -> None:
        self._times: dict[str, int] = {}

    def new(self, name: str) -> str:
        wanted = stem = safe_stem(name)
        while stem.casefold() in self._times:
            self._times[wanted.casefold()] += 1
            stem = f"{wanted} ({self._times[wanted.casefold()]})"
        self._times[stem.casefold()] = 1
        return stem
