"""A player's text file, however their editor saved it."""

import math

from charset_normalizer import from_bytes

from offtime.model.errors import Refused


def decoded(data: bytes, file_name: str) -> str:
    encodings = ["ascii", "utf_8", "utf_16", "cp1252"]
    readings = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # The library's own `best` can prefer Windows-1252 for sound UTF-8 that mixes scripts.
    text = min(readings, key=lambda it: encodings.index(it.encoding), default=None)
    if text is None:
        raise Refused(f"{file_name} is not a text file. Save it as UTF-8 text.")
    return str(text).removeprefix("\ufeff")
