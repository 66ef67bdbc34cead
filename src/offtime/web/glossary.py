"""Traveller's terms, explained where they appear."""

from functools import cache, lru_cache
from typing import NamedTuple

from flask import request, url_for
from markupsafe import Markup, escape

from offtime.rulebook.book import rulebook
from offtime.web.words import any_of, marked_up


class Term(NamedTuple):
    id: str
    words: list[str]
    means: str


@cache
def terms() -> list[Term]:
    found = (Term(id, **term) for id, term in rulebook().data("text.glossary").items())
    return sorted(found, key=lambda term: term.words[0].casefold())


@cache
def _by_word() -> dict[str, Term]:
    return {word: term for term in terms() for word in term.words}


def term(word: str, label: str = "") -> Markup:
    """A word with its meaning at hand, or plain if the glossary lacks it."""
    return _term(request.script_root, word, label)


@lru_cache(maxsize=1024)
def _term(root: str, word: str, label: str) -> Markup:
    """The root is in its link."""
    found = _by_word().get(word) or _by_word().get(word.lower())
    if not found:
        return escape(label or word)
    url = url_for("front.glossary", _anchor=found.id)
    return Markup('<a class="term" href="{}" data-means="{}">{}</a>').format(url, found.means, label or word)


def explained(text: str) -> Markup:
    """`text`, with the first use of each term explained. Case counts, since a world may be called Arrears."""
    unseen = set(_by_word())

    def once(word: str) -> str:
        marked = term(word) if word in unseen else word
        unseen.discard(word)
        return marked

    return marked_up(text, _any_word(), once)


@cache
def _any_word() -> str:
    # "End the mutiny" is not about Endurance.
    return any_of(_by_word()) + r"(?! (?:the|it)\b)"
