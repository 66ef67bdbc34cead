"""A player's text file, however their editor saved it."""

from charset_normalizer import from_bytes

from offtime.model.errors import Refused


def decoded(data: bytes, file_name: str) -> str:
    encodings = ["ascii", "utf_8", "utf_16", "cp1252"]
    text = from_bytes(data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False).best()
    if text is None:
        raise Refused(f"{file_name} is not a text file. Save it as UTF-8 text.")
    return str(text).removeprefix("\ufeff")
