"""Putting any Question to the player."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from offtime.cli.terminal.options import show_matching, show_options
from offtime.cli.terminal.screen import QUIET, Screen
from offtime.engine.play_table import OWN_DICE
from offtime.engine.questions import Answer, Field, Option, Question
from offtime.model.errors import Refused, quoted


class Reply(NamedTuple):
    option: str
    typed: dict[str, str]


class Key(NamedTuple):
    letter: str


class Prose(NamedTuple):
    """What the player wrote in a scene."""

    text: str


def ask(screen: Screen, question: Question) -> Answer:
    """Show a question and read a valid answer. Raises EOFError at the end of input."""
    show_question(screen, question)
    while not isinstance(reply := read_reply(screen, question), Reply):
        screen.warn("There is no journal to write in here.")
    return question.read(*reply)


def show_question(screen: Screen, question: Question) -> None:
    screen.show()
    screen.show(question.prompt, "bold")
    if question.help:
        screen.show(question.help, QUIET)
    if question.id == OWN_DICE:
        screen.show("Type the faces, as in 3 4, or press Enter to have them rolled.", QUIET)
    else:
        show_options(screen, question)
    if question.scene:
        screen.show("Write what happens, and each line goes into the journal. Enter moves on.", QUIET)


def read_reply(screen: Screen, question: Question, keys: Container[str] = ()) -> Reply | Key | Prose:
    """Enter takes the default. Ctrl-C in a field goes back to the options."""
    while True:
        typed = screen.read()
        if typed.lower() in keys:
            return Key(typed.lower())
        if question.scene and len(typed) > 1 and not typed.isdecimal() and not _option(question, typed):
            return Prose(typed)
        try:
            if reply := _reply(screen, question, typed):
                return reply
        except Refused as refused:
            screen.warn(refused)
        except KeyboardInterrupt:
            show_question(screen, question)


def choose(screen: Screen, prompt: str, labels: Mapping[str, str], groups: Mapping[str, str] = {}) -> str:
    """One of the terminal's own menus: the id of the label taken, or empty text for none."""
    options = [Option(id=id, label=label, group=groups.get(id, "")) for id, label in labels.items()]
    back = Option(id="", label="Back")
    return ask(screen, Question(id="", step="", prompt=prompt, options=(*options, back), default="")).option


def _reply(screen: Screen, question: Question, typed: str) -> Reply | None:
    if question.id == OWN_DICE and typed:
        reply = Reply("typed", {"faces": typed})
        question.read(*reply)
        return reply
    by_id = {option.id: option for option in question.options}
    id = _option(question, typed) if typed else question.default
    if id is not None:
        return Reply(id, _fill_in(screen, (*by_id[id].fields, *question.fields)))
    if typed.isdecimal() or not show_matching(screen, question, typed):
        raise Refused(f"{quoted(typed)} is not a choice. Type a number from 1 to {len(by_id)}.")
    return None


def _option(question: Question, typed: str) -> str | None:
    return _picked(typed, {option.id: option.label for option in question.options})


def _picked(typed: str, labels: Mapping[str, str]) -> str | None:
    """By its number, or its whole label."""
    by_label = {label.casefold(): id for id, label in reversed([*labels.items()])}
    return {**by_label, **{str(number): id for number, id in enumerate(labels, 1)}}.get(typed.casefold())


def _fill_in(screen: Screen, fields: Iterable[Field]) -> dict[str, str]:
    return {field.id: read_field(screen, field) for field in fields}


def read_field(screen: Screen, field: Field) -> str:
    if field.kind == "select" and len(field.choices) == 1 and field.required:
        return next(iter(field.choices))
    if field.hint:
        screen.show(field.hint, QUIET, indent=2)
    if field.kind == "select":
        screen.row([f"{number} {label}" for number, label in enumerate(field.choices.values(), 1)], indent=2)
    while True:
        typed = _typed(screen, field) or field.default
        try:
            field.read(typed)
        except Refused as refused:
            screen.warn(refused)
        else:
            return typed


def _typed(screen: Screen, field: Field) -> str:
    default = field.choices.get(field.default, field.default)
    prompt = f"  {field.label} [{default}] " if default else f"  {field.label} "
    if field.kind == "lines":
        screen.show(f"{prompt}(an empty line ends it)")
        return screen.read_lines()
    typed = screen.read(prompt)
    if typed == "-" and not field.required:
        # Blank, but not empty, or the default would take its place.
        return " "
    picked = _picked(typed, field.choices)
    return typed if picked is None else picked or " "
