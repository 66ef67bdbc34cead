"""Names, journal lines and notes as Markdown that cannot turn into anything else."""

import re
from collections.abc import Callable, Iterator

from offtime.campaign.export.markdown_note import note_in_markdown
from offtime.campaign.export.story import Chapter, pieces
from offtime.model.calendar import date
from offtime.model.text import one_line, printable
from offtime.model.working import roll_in_words

# Besides CommonMark's own marks: Obsidian's tags, highlights, comments, sums and block links.
_MARK = re.compile(r"[\\`*_\[\]|~$#^]|=(?==)|%(?=%)|&(?=#?\w+;)|!$")
_LIST_ITEM = re.compile(r"^ ?(?:\d+(?=[.)](?: |$))|(?=\+(?: |$)|-))")

Link = Callable[[str, str], str]
"""Given some text and the key of whom it names, or none, returns Markdown."""


def escaped(text: str) -> str:
    text = _MARK.sub(r"\\\g<0>", re.sub(r"\s+", " ", printable(text)))
    return _LIST_ITEM.sub(r"\g<0>\\", text).replace("<", "&lt;").replace(">", "&gt;")


def paragraphs(chapter: Chapter, link: Link, *, dice: bool) -> Iterator[str]:
    day = chapter.day
    for entry in chapter.entries:
        if entry.day != day:
            day = entry.day
            yield f"**{date(day)}**"
        if entry.kind == "note":
            if entry.asked:
                yield f"*{escaped(one_line(entry.asked))}*"
            yield note_in_markdown(entry.text)
            continue
        changes = f" *({escaped(one_line(' · '.join(entry.changes)))})*" if entry.changes else ""
        yield "".join(link(text, key) for text, key in pieces(entry)).strip() + changes
        if dice and entry.rolls:
            yield "\n".join(f"- *{escaped(one_line(roll_in_words(roll)))}*" for roll in entry.rolls)


def listed(rows: dict[str, str]) -> str:
    return "\n".join(f"- **{heading}:** {escaped(words)}" for heading, words in rows.items())


def document(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
