"""Turning text into HTML. Whatever came from a player or a file is escaped here or by Jinja."""

import re
from collections.abc import Callable, Iterable, Sequence

from markupsafe import Markup, escape

from offtime.campaign.journal import Line
from offtime.campaign.names import Link
from offtime.campaign.note_reader import NoteReader
from offtime.model.naming import brackets, folded, split_at
from offtime.model.records import MOST_LINKS, Entry
from offtime.rulebook.prose import capital, family_name, first_name
from offtime.web.hooks import campaign, entity_url
from offtime.web.remembering import remembered

markdown = NoteReader(typographer=True).html


def marked_up(text: str, pattern: str, mark: Callable[[str], str]) -> Markup:
    """`text`, with each match of a pattern that has no groups passed through `mark`."""
    return _joined(re.split(f"({pattern})", text), mark)


def _joined(parts: list[str], mark: Callable[[str], str]) -> Markup:
    return Markup().join(mark(part) if n % 2 else part for n, part in enumerate(parts))


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these that stands as a whole word."""
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})(?!\w)"


def linked(entry: Entry) -> Markup:
    """The entry's text, with the first mention of each person or place linked to its page."""
    urls = {name: url for key, name in entry.mentions[:MOST_LINKS] if name and (url := entity_url(key))}
    urls = {_as_written(name, entry.text): url for name, url in urls.items() if name not in entry.text} | urls
    if not urls:
        return escape(entry.text)

    def link(name: str) -> str:
        url = urls.pop(name, "")
        return Markup('<a class="mention" href="{}">{}</a>').format(url, name) if url else name

    return _joined(split_at(entry.text, urls), link)


def note_html(line: Line) -> Markup:
    """A note, with each name linked the first time that it is used."""
    text = line.entry.text
    links = campaign().journal.links(text, line.place)
    return remembered(("note", line.note), text, links, caller=lambda: _with_links(text, links))


def _with_links(text: str, links: Sequence[Link]) -> Markup:
    urls = {folded(it.shown): entity_url(it.key) for it in reversed(links) if it.key}
    unused = dict([*reversed(urls.items())][:MOST_LINKS])
    shown = {it.shown for it in links if folded(it.shown) in unused}
    pattern = re.sub("['’]", "['’]", any_of(shown))

    def link(words: str, url: str) -> str:
        for name in [name for name, it in unused.items() if it == url]:
            del unused[name]
        return Markup('<a class="mention" href="{}">{}</a>').format(url, words) if url else words

    def in_passing(words: str) -> Markup:
        if not unused:
            return escape(words)
        return marked_up(words, pattern, lambda name: link(name, unused.get(folded(name), "")))

    def drawn(words: str) -> Markup:
        parts, done = list[str](), 0
        for it in brackets(words):
            parts += [in_passing(words[done : it.start]), link(it.shown, urls.get(folded(it.shown), ""))]
            done = it.end
        return Markup().join([*parts, in_passing(words[done:])])

    return markdown(text, drawn if links else None)


def _as_written(name: str, text: str) -> str:
    """A line may call someone by half their name, or begin a sentence with "the Cold Gate"."""
    if name[0].islower():
        return capital(name)
    return first_name(name) if first_name(name) in text else family_name(name) or name
