"""How a Question is laid out as a form, and read back from one."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from offtime.campaign.set_aside import Words, without, words_in
from offtime.engine.entities import to_json
from offtime.engine.questions import Answer, Option, Question
from offtime.engine.steps import Call, Progress
from offtime.model.calendar import date

LONG_LIST = 20
BRIEF = 24
WIDEST_TABLE = 140
"""In characters of facts. Any more are set as a line under each option."""
KEYS = "1234567890"
WAYS_OUT = ("cancel", "leave_it", "rolled")


class Choice(NamedTuple):
    option: Option
    prefix: str
    """Of its fields' names, since two options may each have a field with the same id."""
    key: str
    is_main: bool


class Run(NamedTuple):
    """Neighbouring options that are shown together."""

    group: str
    headings: tuple[str, ...]
    """If they have facts to compare."""
    is_wordy: bool
    is_brief: bool
    """If a few words each, they share a line."""
    choices: list[Choice]


@dataclass(frozen=True)
class Layout:
    style: Literal["form", "buttons", "list"]
    """A form has one thing to fill in; buttons are a few short words in a row."""
    runs: list[Run]
    catalogue: list[Run]
    """The part of a long list that scrolls and can be filtered."""


def lay_out(question: Question) -> Layout:
    groups = [it.group for it in question.options]
    # A group's options are gathered where it first appears; the others keep their places.
    places = [groups.index(group) if group else n for n, group in enumerate(groups)]
    options = [it for _, it in sorted(zip(places, question.options, strict=True), key=itemgetter(0))]
    first, few = options[0], len(options) <= 3 and not any(it.facts or it.group for it in options)
    is_form = few and bool(first.fields) and not any(it.fields for it in options[1:])
    # A form marks its first option, so that must be the default, unless the player has asked for the form.
    is_form = is_form and question.default in (first.id, *WAYS_OUT)
    is_brief = few and not any(it.fields or it.hint or len(it.label) > 36 for it in options)
    listed = [it for it in options if len(options) > LONG_LIST and it.group]
    if len(options) - len(listed) > LONG_LIST:
        listed = [it for it in options if it.id != question.default]
    in_the_list = {it.id for it in listed}
    shown = [it for it in options if it.id not in in_the_list]
    keys = {it.id: key for it, key in zip(shown, KEYS, strict=False)}
    main = first.id if is_form else question.default

    def runs(among: list[Option]) -> list[Run]:
        return [
            _run(group, [Choice(it, _prefix(it.id), keys.get(it.id, ""), it.id == main) for it in run])
            for (group, _), run in groupby(among, lambda it: (it.group, tuple(it.facts)))
        ]

    return Layout("form" if is_form else "buttons" if is_brief else "list", runs(shown), runs(listed))


def typed_for(option: str, form: Mapping[str, str]) -> dict[str, str]:
    """The shared fields and this option's own, by id."""
    prefixes = ("field.", _prefix(option))
    return {name.removeprefix(it): form[name] for it in prefixes for name in form if name.startswith(it)}


def words_left(question: Question, form: Mapping[str, str], taken: str | None) -> list[Words]:
    """The player's writing in any part of the form that does not go with the option `taken`."""
    # An option with no fields of its own has only the shared ones, and a shop has hundreds of those.
    ids = (it.id for it in question.options if it.fields or it.id in (taken, question.default))
    words = {id: words_in(question, id, typed_for(id, form)) for id in ids}
    everything = dict.fromkeys(it for its_own in words.values() for it in its_own)
    return without(everything, words.get(taken or "", []))


def as_typed(question: Question, answer: Answer) -> dict[str, str]:
    """The form that gave this answer."""
    own = tuple(field for it in question.options if it.id == answer.option for field in it.fields)
    form = {"option": answer.option}
    for prefix, fields in (("field.", question.fields), (_prefix(answer.option), own)):
        for field in fields:
            value = answer.values.get(field.id, field.default)
            form[prefix + field.id] = (
                date(value) if field.kind == "date" and isinstance(value, int) else str(value)
            )
    return form


def asking_key(progress: Progress) -> str:
    """Names the open question for its drafts. It is the same after an aside, and never another person's."""
    call = progress.agenda[0]
    subject = zlib.crc32(to_json(Call(call.step, call.args, answers=call.answers)).encode())
    return f"asked-{call.place}-{subject:x}-{progress.question.id if progress.question else ''}"


def _prefix(option: str) -> str:
    return f"field[{option}]."


def _run(group: str, choices: list[Choice]) -> Run:
    options = [choice.option for choice in choices]
    widths = {heading: max(len(it.facts[heading]) for it in options) for heading in options[0].facts}
    headings = tuple(heading for heading, width in widths.items() if width)
    is_wordy = sum(widths.values()) > WIDEST_TABLE or any(it.fields for it in options)
    is_brief = not headings and all(len(it.label + it.hint) <= BRIEF for it in options)
    return Run(group, headings, is_wordy, is_brief, choices)
