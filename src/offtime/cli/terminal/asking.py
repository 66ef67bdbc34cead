"""Putting any Question to the player."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from offtime.cli.terminal.options import show_matching, show_options, show_rows
from offtime.cli.terminal.screen import QUIET, Screen
from offtime.engine.play_table import OWN_DICE
from offtime.engine.questions import LONGEST_TEXT, Answer, Field, Option, Question
from offtime.model.errors import Refused, quoted


class Reply(NamedTuple):
    option: str
    typed: dict[str, str]


class Key(NamedTuple):
    letter: str


class Prose(NamedTuple):
    """What the player wrote in a scene."""

    text: str


Filled = dict[str, dict[str, str]]
"""What has been typed into a question's fields so far, by option. It is offered again at the next try."""
SENTENCE = 5
"""So many words are the player's writing, and no attempt at a choice."""


class TooLong(Refused):
    """What was typed is in `Filled`, and the next try would take its place."""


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
    if question.rows:
        show_rows(screen, question.rows)
    if question.id == OWN_DICE:
        screen.show("Type the faces, as in 3 4, or press Enter to have them rolled.", QUIET)
    else:
        show_options(screen, question)
    if question.scene:
        screen.show("Write what happens, and each line goes into the journal. Enter moves on.", QUIET)


def read_reply(
    screen: Screen, question: Question, keys: Container[str] = (), filled: Filled | None = None
) -> Reply | Key | Prose:
    """Enter takes the default. Ctrl-C in a field goes back to the options."""
    filled = {} if filled is None else filled
    while True:
        typed = screen.read()
        if typed.lower() in keys:
            return Key(typed.lower())
        if _is_prose(question, typed) and not _opens_with_words(question):
            return Prose("\n".join([typed, *screen.rest_of_paste()]))
        try:
            if reply := _reply(screen, question, typed, filled):
                return reply
        except Refused as refused:
            if keys and isinstance(refused, TooLong):
                raise
            screen.warn(refused)
        except KeyboardInterrupt:
            show_question(screen, question)


def choose(screen: Screen, prompt: str, labels: Mapping[str, str], groups: Mapping[str, str] = {}) -> str:
    """One of the terminal's own menus: the id of the label taken, or empty text for none."""
    options = [Option(id=id, label=label, group=groups.get(id, "")) for id, label in labels.items()]
    back = Option(id="", label="Back")
    return ask(screen, Question(id="", step="", prompt=prompt, options=(*options, back), default="")).option


def _is_prose(question: Question, typed: str) -> bool:
    if question.scene:
        return len(typed) > 1 and not typed.isdecimal() and not _option(question, typed)
    is_a_choice = any(typed.casefold() in it.label.casefold() for it in question.options)
    return sum(any(map(str.isalpha, word)) for word in typed.split()) >= SENTENCE and not is_a_choice


def _opens_with_words(question: Question) -> bool:
    """A sentence is for the first field of a form such as a plan, or of a question that wants only words."""
    first, *others = question.options
    kinds = [it.kind for it in first.fields]
    is_a_form = [it.id for it in others] == [question.default] == ["cancel"]
    return (is_a_form and kinds[:1] == ["text"]) or (kinds == ["lines"] and not question.scene)


def _reply(screen: Screen, question: Question, typed: str, filled: Filled) -> Reply | None:
    if question.id == OWN_DICE and typed:
        reply = Reply("typed", {"faces": typed})
        question.read(*reply)
        return reply
    by_id = {option.id: option for option in question.options}
    id = _option(question, typed) if typed else question.default
    if id is not None:
        so_far = filled.setdefault(id, {})
        for field in (*by_id[id].fields, *filter(by_id[id].has_a_use_for, question.fields)):
            read_field(screen, field, so_far)
        return Reply(id, so_far)
    if _is_prose(question, typed):
        form = question.options[0]
        so_far = filled.setdefault(form.id, {})
        so_far[form.fields[0].id] = " ".join([typed, *screen.rest_of_paste()])
        if fault := _fault_in(form.fields[0], so_far[form.fields[0].id]):
            raise TooLong(fault)
        for field in (*form.fields[1:], *question.fields):
            read_field(screen, field, so_far)
        return Reply(form.id, so_far)
    if typed.isdecimal() or not show_matching(screen, question, typed):
        raise Refused(f"{quoted(typed)} is not a choice. Type a number from 1 to {len(by_id)}.")
    return None


def _option(question: Question, typed: str) -> str | None:
    return _picked(typed, {option.id: option.label for option in question.options})


def _picked(typed: str, labels: Mapping[str, str]) -> str | None:
    """By its number, or its whole label."""
    by_label = {label.casefold(): id for id, label in reversed([*labels.items()])}
    return {**by_label, **{str(number): id for number, id in enumerate(labels, 1)}}.get(typed.casefold())


def read_field(screen: Screen, field: Field, so_far: dict[str, str]) -> str:
    """Whatever is typed goes into `so_far` at once, valid or not. Enter keeps what is there."""
    if field.kind == "select" and len(field.choices) == 1 and field.required:
        return so_far.setdefault(field.id, next(iter(field.choices)))
    if field.hint:
        screen.show(field.hint, QUIET, indent=2)
    if field.kind == "select":
        screen.row([f"{number} {label}" for number, label in enumerate(field.choices.values(), 1)], indent=2)
    offered = so_far.get(field.id, field.default)
    offered = field.default if _fault_in(field, offered) else offered
    while True:
        lines: list[str] = []
        try:
            typed = so_far[field.id] = _typed(screen, field, offered, lines) or offered
        except KeyboardInterrupt:
            so_far.update({field.id: "\n".join(lines)} if lines else {})
            raise
        if not (fault := _fault_in(field, typed)):
            return typed
        if len(typed) > LONGEST_TEXT:
            # Back to the options, where the caller can keep it before it is typed over.
            raise TooLong(fault)
        screen.warn(fault)


def _fault_in(field: Field, typed: str) -> Refused | None:
    try:
        field.read(typed)
    except Refused as refused:
        return refused
    return None


def _typed(screen: Screen, field: Field, offered: str, lines: list[str]) -> str:
    default = field.choices.get(offered, offered).strip()
    prompt = f"  {field.label} [{default}] " if default else f"  {field.label} "
    if field.kind == "lines":
        screen.show(f"{prompt}(an empty line ends it)")
        typed = screen.read_lines(lines)
        return " " if typed == "-" and not field.required else typed
    typed = screen.read(prompt)
    if typed == "-" and not field.required:
        # Blank, but not empty, or the default would take its place.
        return " "
    picked = _picked(typed, field.choices)
    if picked is None and typed not in field.choices and any(map(str.isalpha, typed)):
        # A part of a label will do, if it fits no other.
        fitting = [id for id, label in field.choices.items() if typed.casefold() in label.casefold()]
        picked = None if fitting[1:] else next(iter(fitting), None)
    return typed if picked is None else picked or " "
