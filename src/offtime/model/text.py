"""Text from players and files, made fit to save and to print."""

import re

_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Controls can drive a terminal, and direction overrides can disguise the text that follows them.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
"""In what a program printed to a terminal."""
# What Python makes of bytes that are not text. They cannot be written as UTF-8.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def printable(text: str) -> str:
    """Tabs and line breaks are the only control characters left."""
    plain = _COLOUR.sub("", _LINE_BREAK.sub("\n", text))
    return _LONE_SURROGATE.sub("\ufffd", _CONTROL.sub("", plain))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
