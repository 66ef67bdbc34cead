"""Fills the slots in story text. A template can name a slot and one form, and can reach nothing else.

    {who}         a name, a number, or a list joined with "and"
    {who.first}   also .they .them .their .was (was or were, to go with .they)
    {mark.intro}  "Dario Voss, a smuggler"; also .role, .want (after "wanted") and .looks (after "was")
    {item.a}      with "a" or "an"; {role.s} is the plural
    {fee.cr}      Cr1,500; {day.date} is 009-1105; {dm.signed} is +1
    {n#day}       "1 day" or "3 days"; in a journal line, "one day" or "three days"

A slot that begins a sentence gets its capital.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from offtime.model.calendar import date
from offtime.model.money import cr

if TYPE_CHECKING:
    from offtime.rulebook.schemas.titles import Titles

SLOT = re.compile(r"\{([a-z_][a-z0-9_]*)(?:\.([a-z]+)|#([a-z][a-z -]*))?\}")
_SENTENCE_START = re.compile(r"(?:^“?|[.!?]”? “?|\n)$")
_SPEAKER = re.compile(r"[?!]” \{\w+\.they\} (asked|said)\b")
_PRONOUNS = {
    "she": {"they": "she", "them": "her", "their": "her", "was": "was"},
    "he": {"they": "he", "them": "him", "their": "his", "was": "was"},
    "they": {"they": "they", "them": "them", "their": "their", "was": "were"},
}
_TAKES_AN = re.compile(
    r"(?i:(?!uni[^dmn]|us[eu]|uti|eu|one\b)[aeioué]|hour|heir|hono|hone)|8|1[18]\b|[FHLMNRSX][A-Z]\b"
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_FORMS = {"cr", "date", "signed", "#"}
_PERSON_FORMS = {"first", "they", "them", "their", "was", "intro", "role", "want", "looks"}
_PLURALS = {"person": "people", "die": "dice", "child": "children", "thief": "thieves", "knife": "knives"}


def name_of(value: Any) -> str:
    if type(value) is str:
        return value
    if isinstance(value, list | tuple):
        names = [name_of(part) for part in value]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    if isinstance(value, int):
        return f"{value:,}"
    return str(getattr(value, "name", value))


def traits_of(person: Any) -> str:
    """A phrase is closed with a comma, or the last trait would read as part of it: "a flask and grave"."""
    *others, last = person.tags or [""]
    return f"{', '.join(others)}, and {last}" if others and " " in others[-1] else name_of(person.tags)


def first_name(who: Any) -> str:
    """What the journal calls someone. One of the cast who is named with a rank goes by their surname."""
    return _called(name_of(who), hasattr(who, "role"))


@lru_cache(maxsize=1024)
def _called(name: str, is_of_the_cast: bool) -> str:
    return _names(name)[-1 if is_of_the_cast and rank_of(name) else 0]


def rank_of(name: str) -> str:
    """The one that it begins with, if any."""
    return _titles().rank_at(name.split()[:-1])[1]


def family_name(who: Any) -> str:
    """Empty for somebody with only one name."""
    return "".join(_names(name_of(who))[1:][-1:])


@lru_cache(maxsize=1024)
def _names(name: str) -> list[str]:
    return _titles().names_in(name) or [""]


def _titles() -> "Titles":
    # Imported late, since the schemas themselves need this module.
    from offtime.rulebook.schemas.titles import published_titles

    return published_titles()


def fill_phrase(template: str, slots: Mapping[str, object], *, spelt: bool = False) -> str:
    """For words that will stand in mid-sentence: an opening slot gets no capital."""
    return fill(" " + template, slots, spelt=spelt)[1:]


def with_article(noun: str) -> str:
    return f"{'an' if _TAKES_AN.match(noun) else 'a'} {noun}"


def without_article(typed: str) -> str:
    return re.sub(r"(?i)^(an?|the) (?=.)", "", typed)


def plural(noun: str) -> str:
    head, of, tail = noun.partition(" of ")
    before, space, word = head.rpartition(" ")
    if word in _PLURALS:
        word = _PLURALS[word]
    elif re.search("[^aiosu]s$", word) and word != "lens":
        # It is plural already, as the player may type it: thugs, binoculars.
        pass
    elif re.search("[^aeiou]y$", word):
        word = word[:-1] + "ies"
    elif re.search("(?<!hu)man$", word):
        word = word[:-2] + "en"
    else:
        word += "es" if word.endswith(("s", "x", "ch", "sh")) else "s"
    return before + space + word + of + tail


def singular(noun: str) -> str:
    """Of a plural that the player has typed. Anything else is left as it is."""
    head, of, tail = noun.partition(" of ")
    irregular = (head.removesuffix(many) + one for one, many in _PLURALS.items() if head.endswith(many))
    ones = (f"{it}{of}{tail}" for it in (*irregular, head[:-3] + "y", head[:-2] + "an", head[:-2], head[:-1]))
    return next((it for it in ones if plural(it) == noun), noun)


def _so_many(number: int, unit: str, *, spelt: bool) -> str:
    figure = _NUMBERS[number] if spelt and number in range(len(_NUMBERS)) else f"{number:,}"
    return f"{figure} {unit if number == 1 else plural(unit)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _pronoun(form: str) -> Callable[[Any], str]:
    return lambda who: _PRONOUNS[who.pronoun][form]


FORMS: dict[str, Callable[[Any], str]] = {
    "": name_of,
    "a": lambda value: with_article(name_of(value)),
    "s": lambda value: plural(name_of(value)),
    "first": first_name,
    "intro": lambda person: f"{person.name}, {with_article(person.role)}",
    "role": lambda person: person.role,
    "want": lambda person: person.want,
    "looks": traits_of,
    "cr": cr,
    "date": date,
    "signed": lambda value: f"{value:+}".replace("-", "−"),
    **{form: _pronoun(form) for form in _PRONOUNS["they"]},
}


def fill(template: str, slots: Mapping[str, Any], *, spelt: bool = False) -> str:
    if "{" not in template:
        return template
    pieces, ending = _parsed(template)
    words = ""
    for before, name, form, unit, opens_sentence in pieces:
        value = slots[name]
        text = _so_many(value, unit, spelt=spelt) if unit else FORMS[form](value)
        words = _joined(words, before) + (capital(text) if opens_sentence else text)
    return _joined(words, ending)


def _joined(words: str, more: str) -> str:
    """The player's words may end in a mark of their own, which serves for the full stop."""
    return words + (re.sub(r"^(”?)\.", r"\1", more) if words.endswith(("?", "!")) else more)


@lru_cache(maxsize=8192)
def slots_in(template: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(slot[1] for slot in SLOT.finditer(template)))


@lru_cache(maxsize=8192)
def _parsed(template: str) -> tuple[list[tuple[str, str, str, str, bool]], str]:
    """Each slot with the words before it, and the words after the last."""
    pieces, end = [], 0
    for slot in SLOT.finditer(template):
        start = slot.start()
        name, form, unit = slot.groups("")
        opens_sentence = bool(_SENTENCE_START.search(template, max(0, start - 4), start))
        opens_sentence &= not _SPEAKER.match(template, max(0, start - 3))
        pieces.append((template[end:start], name, form, unit, opens_sentence))
        end = slot.end()
    return pieces, template[end:]


def template_faults(template: str, known: Mapping[str, set[str]]) -> Iterator[str]:
    for name, form, unit in SLOT.findall(template):
        form = "#" if unit else form
        if name not in known:
            yield f"unknown slot {{{name}}}; here you can use {', '.join(sorted(known)) or 'none'}"
        elif form not in (*FORMS, "#"):
            yield f"{{{name}.{form}}} has an unknown form; the forms are {', '.join(filter(None, FORMS))}"
        elif any(form in kind and not known[name] & kind for kind in (NUMBER_FORMS, _PERSON_FORMS)):
            yield f"the slot {{{name}}} cannot take the form {form}"
    if stray := re.search(r"\{[^{}]{0,30}\}?|\}", SLOT.sub("", template)):
        yield f"{stray[0]} is not a slot; write one as {{name}} or {{name.form}}"


def forms_by_slot(value: Any, found: dict[str, set[str]] | None = None) -> dict[str, set[str]]:
    found = {} if found is None else found
    if isinstance(value, str):
        for name, form, unit in SLOT.findall(value):
            found.setdefault(name, set()).add("#" if unit else form)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            forms_by_slot(inner, found)
    return found
