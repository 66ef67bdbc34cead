"""A note inside a Markdown export, which some other program will read."""

import re
from collections.abc import Container
from functools import cache

from markdown_it.token import Token

from offtime.campaign.note_reader import NoteReader
from offtime.model.text import printable

_RISKY = re.compile(
    r"""
    \\\\                                                  # only so that it is not taken for an escape
    | \\<(?=[A-Za-z/!?%]) | <(?=[A-Za-z/!?%])(?!https?://[\w./?=&#%+~:-]*>)   # HTML
    | \\?!(?=\[)                                          # a picture
    | (?<=\])\((?!https?://) | (?<=\]):                   # a link that is not to the web, or its definition
    """,
    re.VERBOSE,
)
_HARMLESS = {"<": "&lt;", "!": "&#33;", "(": "&#40;", ":": "&#58;"}
_CODE = ("code_inline", "code_block", "fence")


def note_in_markdown(text: str) -> str:
    """Its emphasis, lists, code and web links stay, but not HTML, pictures or other links.

    As a quotation it is told from the program's lines, and an unclosed code fence ends with it.
    """
    lines = (
        re.sub(r"^[ \t]+", lambda it: it[0].expandtabs(4), line) for line in printable(text).splitlines()
    )
    quoted = "\n".join(f"> {line}".rstrip() for line in lines)
    return _with_code_as_typed(quoted) or _disarmed(quoted)


def _disarmed(text: str, *, spared: Container[int] = (), numbered: bool = False) -> str:
    def harmless(risk: re.Match[str]) -> str:
        if risk[0][-1] not in _HARMLESS or risk.start() in spared:
            return risk[0]
        # No note holds this control character.
        return _HARMLESS[risk[0][-1]].replace(";", f"\1{risk.start()}\1;" if numbered else ";")

    return _RISKY.sub(harmless, text)


def _with_code_as_typed(text: str) -> str | None:
    """In code, an entity would show. None if sparing the code would let anything else change its meaning."""
    if not _RISKY.search(text):
        return text
    numbered = _disarmed(text, numbered=True)
    tokens = _read(numbered, tables=True)
    code = "".join(it.content for it in tokens if it.type in _CODE)
    if not (spared := {*map(int, code.split("\1")[1::2])}):
        return None
    wanted = _disarmed(text, spared=spared)
    pairs = [(tokens, _read(wanted, tables=True))]
    # A reader that has no tables finds its code in other places.
    if any(it.type == "table_open" for it in tokens):
        pairs.append((_read(numbered, tables=False), _read(wanted, tables=False)))
    return wanted if all(safe and _shape(safe) == _shape(it) for safe, it in pairs) else None


def _read(text: str, *, tables: bool) -> list[Token]:
    return [it for block in _trusting_reader(tables).tokens(text) or () for it in block.children or [block]]


def _shape(tokens: list[Token]) -> list[tuple[str, str]]:
    return [(it.type, str(it.attrs.get("href"))[: len("http:")]) for it in tokens]


@cache
def _trusting_reader(tables: bool) -> NoteReader:
    reader = NoteReader()
    reader.options["html"] = True
    reader.validateLink = lambda url: True  # type: ignore[method-assign]
    reader.enable("image")
    if not tables:
        reader.disable("table")
    return reader
