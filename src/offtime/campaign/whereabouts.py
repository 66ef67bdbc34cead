"""Where a note says that people are. A mere mention says nothing, so a sentence in doubt moves nobody."""

import re
from collections.abc import Callable, Iterator, Sequence

from offtime.campaign.names import Link
from offtime.model.person import Person
from offtime.model.story import HERE, TRAVELLING
from offtime.model.world import World

_SENTENCE = re.compile(r"[^.!?;\n]+\??")
# These stand for the names, whose own words and full stops must not be read.
_PERSON, _WORLD = "\x01", "\x02"
_MARKS = {Person.KIND: _PERSON, World.KIND: _WORLD}
_MOST_READ = 200
"""Characters on either side of a name."""


def whereabouts(text: str, links: Sequence[Link], words: Callable[[str], list[str]]) -> dict[str, str]:
    """By each person's id: a hex, `HERE` or `TRAVELLING`. `words` is the rulebook's text."""

    def any_of(key: str) -> str:
        return rf"(?:{'|'.join(map(re.escape, words(f'oracle.noted.where.{key}')))})\b"

    doubt = re.compile(rf"\b{any_of('doubts')}|\?")
    object_of = re.compile(rf"\b{any_of('prepositions')} $")
    moved = re.compile(rf"\b{any_of('moving')} $")
    denied = re.compile(rf"(?:\b{any_of('denials')}|n['’]t\b)[^,:]*$")
    link = rf"(?:['’]s| {any_of('linking')})"
    what = rf"(?:{any_of('describing')}[^,{_PERSON}]*|who{link}+)"
    described = re.compile(rf", {what} {any_of('on')} (?P<world>{_WORLD})")
    # ", and" after a single name begins another clause.
    others = rf"(?:(?:, {_PERSON})*(?:(?<={_PERSON}, {_PERSON}),)? and {_PERSON})*(?:, [^,]+,)?"
    world = rf"(?:{any_of('on')}|{any_of('gone_to')}) (?P<world>{_WORLD})"
    outing = rf" {any_of('outings')}(?! {_WORLD})"
    where = rf"(?:{world}|(?P<along>{any_of('along')})(?!{outing})|{any_of('along')}|{any_of('here')})"
    after_a_verb = re.compile(rf"{others}{link}* {where}")
    # "I thought of Mara on Harrow" has no verb for Mara, and "Mara arrived on Harrow" has its own.
    verbless = re.compile(rf"{others} (?:{any_of('on')}|{any_of('needing_a_verb')})")

    marked, ids = _marked(text, links)
    found = {}
    for start, at, end in _people_in(marked):
        before = marked[start:at]
        if doubt.search(marked, start, end):
            continue
        is_not_said = object_of.search(before) or denied.search(before)
        said = None if is_not_said else after_a_verb.match(marked, at + 1, end)
        if said and verbless.match(marked, at + 1, end) and not moved.search(before):
            said = None
        if said := said or described.match(marked, at + 1, end):
            named = said.lastgroup
            found[ids[at]] = ids[said.start("world")] if named == "world" else TRAVELLING if named else HERE
    return found


def _marked(text: str, links: Sequence[Link]) -> tuple[str, dict[int, str]]:
    """In small letters, with a mark for each person and world; and their ids, by where the marks stand."""
    text = text.replace(_PERSON, " ").replace(_WORLD, " ")
    marked, ids, done = "", {}, 0
    for it in links:
        kind, _, id = it.key.partition(":")
        if kind in _MARKS:
            marked += text[done : it.start].lower()
            ids[len(marked)] = id
            marked, done = marked + _MARKS[kind], it.end
    return marked + text[done:].lower(), ids


def _people_in(marked: str) -> Iterator[tuple[int, int, int]]:
    """Where each stands, between the start and the end of their sentence."""
    for sentence in _SENTENCE.finditer(marked):
        for it in re.finditer(_PERSON, sentence[0]):
            at = sentence.start() + it.start()
            yield max(sentence.start(), at - _MOST_READ), at, min(sentence.end(), at + _MOST_READ)
