"""The sheets that we print, as text and as Markdown. They say exactly where the name and the notes are."""

import re
from typing import NamedTuple

_TEXT = re.compile(
    r"(?m)^[ \t]*(\S.{0,2000}?)  (\w{6}  (?:age|died at) [0-9]+)[ \t]*\n\s*(?=Str [0-9]+  Dex )"
)
_MARKDOWN = re.compile(r"(?m)^#{1,3} (.+)\n\s*(?=- \*\*Age:\*\* .*\n- \*\*UPP:\*\* \w{6} \(Str )()")


class Own(NamedTuple):
    name: str
    sheet: str
    notes: str
    is_markdown: bool


def own_sheets(text: str) -> list[Own]:
    """A Markdown sheet may stand among a campaign's other pages, and ends at the next heading."""
    sheets = [
        Own(it[1], re.split(r"(?m)^#{1,3} ", text[it.end() :], maxsplit=1)[0], "", True)
        for it in _MARKDOWN.finditer(text)
    ]
    record, _, notes = text.partition("\nNotes\n")
    # `character --read` prints its remarks last.
    record, notes = (it.partition("\nRemarks\n- ")[0] for it in (record, notes))
    for found in _TEXT.finditer(record):
        sheets.append(
            Own(
                found[1],
                f"{found[2]}\n{record[found.end() :]}\n\n{record[: found.start()]}",
                notes.strip(),
                False,
            )
        )
    return sheets
