"""Names, journal lines and notes as Markdown that cannot turn into anything else."""

import re
from collections.abc import Callable, Iterator

from offtime.campaign.export.markdown_note import note_in_markdown
from offtime.campaign.export.story import Chapter, pieces
from offtime.campaign.storylines import Gist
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


def paragraphs(chapter: Chapter, link: Link, *, dice: bool, labels: bool = False) -> Iterator[str]:
    """News is in italics. With no `dice` to show them beside, `labels` go among the marks."""
    day = chapter.day
    for entry in chapter.entries:
        stamp, day = f"**{date(entry.day)}** " * (entry.day != day), entry.day
        if entry.kind == "note":
            if heading := stamp + (_quietly(entry.asked) if entry.asked else ""):
                yield heading.strip()
            yield note_in_markdown(entry.text)
            continue
        text = "".join(link(text, key) for text, key in pieces(entry)).strip()
        marks = [*(it.rstrip(".") for it in entry.labels if labels and not dice), *entry.changes]
        changes = f"({escaped(one_line(' · '.join(marks)))})" if marks else ""
        if entry.kind == "news":
            yield f"{stamp}*News: {f'{text} {changes}'.strip()}*"
        else:
            yield stamp + text + (changes and f" *{changes}*")
        if dice and (throws := [*entry.labels, *map(roll_in_words, entry.rolls)]):
            yield "\n".join(f"- {_quietly(it)}" for it in throws)


def _quietly(text: str) -> str:
    return f"*{escaped(one_line(text))}*"


def summary(gist: Gist) -> list[str]:
    """To stand under the goal's own words."""
    rows = []
    for heading, words in gist.facts.items():
        numbered = "".join(f"\n  {n}. {escaped(it)}" for n, it in enumerate(words, 1))
        rows.append(f"- **{heading}:**{numbered if words[1:] else f' {escaped(words[0])}'}")
    return [f"{escaped(gist.about)}.", "\n".join(rows)]


def listed(rows: dict[str, str]) -> str:
    return "\n".join(f"- **{heading}:** {escaped(words)}" for heading, words in rows.items())


def document(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
