"""One character's life, played at the terminal with no campaign."""

from collections.abc import Sequence
from copy import copy

from offtime.cli.terminal.asking import Key, Reply, read_reply, show_question
from offtime.cli.terminal.screen import QUIET, Screen
from offtime.engine.entities import MemoryStore
from offtime.engine.questions import Question
from offtime.engine.steps import Call, Progress
from offtime.engine.turn import Turn, attentive
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.life import Life
from offtime.model.now import Now
from offtime.model.records import Entry
from offtime.model.settings import Settings
from offtime.rules.careers.begin import begin
from offtime.rules.careers.sheet import sheet_text
from offtime.rules.game import to_the_end_of_a_career

REMINDER = "Enter takes the marked choice · r let the dice finish this career · p the sheet · u undo · q quit"


def play_career(seed: int, settings: Settings, careers: Sequence[str], terms: int) -> Character:
    screen = Screen()
    opening = Call(begin.name, {"careers": list(careers), "terms": terms, "joins": False})
    store, reply = MemoryStore([Now()]), None
    states = [(store, Progress([opening]))]
    screen.show(REMINDER, QUIET)
    while True:
        store, progress = states[-1]
        turn = Turn(store, progress, seed=seed, settings=settings)
        if progress.question:
            reply = _read(screen, progress.question, turn)
        if reply == Key("u"):
            del states[max(2, len(states) - 1) :]
            screen.forget()
            screen.journal((), states[-1][1].lines)
            continue
        try:
            if question := progress.question:
                turn.answer(
                    question.read(*reply) if isinstance(reply, Reply) else question.read(question.default)
                )
            turn.play(to_the_end_of_a_career if reply == Key("r") else attentive)
        except Refused as refused:
            screen.warn(refused)
            continue
        screen.journal([it for it in turn.records if isinstance(it, Entry)], turn.progress.lines)
        if not turn.progress.question:
            return _finished(turn)
        store = copy(store)
        store.apply(turn.changes)
        states.append((store, turn.progress))


def _read(screen: Screen, question: Question, turn: Turn) -> Reply | Key:
    while True:
        show_question(screen, question)
        try:
            reply = read_reply(screen, question, ("r", "p", "u", "q"))
        except EOFError:
            reply = Key("q")
        if reply == Key("q"):
            raise Refused("Stopped before the character was finished.")
        if reply == Key("p"):
            _show_so_far(screen, turn)
        elif isinstance(reply, Reply | Key):
            return reply


def _show_so_far(screen: Screen, turn: Turn) -> None:
    table = turn.table()
    if life := table.find(Life):
        screen.show(sheet_text(table, life.who))
        screen.show(f"Brownie points: {life.brownie_points}", "bold")


def _finished(turn: Turn) -> Character:
    finished = turn.table().all(Character)
    if not finished:
        raise Refused("A rule was skipped, so the character could not be finished.")
    return finished[0]
