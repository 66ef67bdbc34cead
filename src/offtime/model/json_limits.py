"""What one record of JSON may hold. Check it first, since a parser needs far more memory than the text."""

import re

from offtime.model.errors import Unreadable

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
MOST_PARTS = 200_000
"""Strings, brackets and commas. The largest real record, a sector with its borders, has under 10,000."""
LONGEST_KEY = 500
"""Pydantic keeps a copy of a key for every fault that it finds below it."""
_HARMLESS = 2**15
_PART = re.compile(rf"({STRING}?)(\s*+:)?|[\[{{,]")


def modest(json: str) -> str:
    """The same text, if it is within the limits."""
    if len(json) > _HARMLESS:
        for number, part in enumerate(_PART.finditer(json)):
            if number > MOST_PARTS or (part[2] and len(part[1]) > LONGEST_KEY):
                raise too_large()
    return json


def too_large() -> Unreadable:
    return Unreadable("A record in it is far larger than any that play makes.")
