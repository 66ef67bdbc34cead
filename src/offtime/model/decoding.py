"""A player's text file, however their editor saved it."""

from offtime.model.errors import Refused

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decoded(data: bytes, file_name: str) -> str:
    import chardet  # Slow to load, and most commands read no file.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise Refused(f"{file_name} is not a text file. Save it as UTF-8 text.") from None
