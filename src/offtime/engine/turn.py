"""A turn: steps run off the agenda until one asks a question that only the player can answer."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import filterfalse
from typing import Any

from offtime.engine.entities import Entities, Row, Store
from offtime.engine.play_table import Asking, PlayTable
from offtime.engine.questions import Answer, Question
from offtime.engine.steps import STEPS, Answered, Call, Progress, Step
from offtime.model.errors import Refused, Unreadable, in_words
from offtime.model.now import Week
from offtime.model.records import Entry, Record
from offtime.model.settings import Settings

FAULT = "engine.fault"
MOST_STEPS = 20_000
"""In one turn. Only a loop in the rules comes near it."""
ROLLS_KEPT = 60

Policy = Callable[[Question, "Turn"], Answer | None]
"""Answers for the player, or returns None to leave the question to them."""


def attentive(question: Question, turn: "Turn") -> Answer | None:
    """Ordinary play: only a question with nothing to decide is passed."""
    return question.read(question.default) if question.pace == "quiet" else None


def autoplay(question: Question, turn: "Turn") -> Answer:
    return question.read(question.auto or question.default)


def _copied(json: Any) -> Any:
    """A step may change its arguments, and must find them as they were when it is run again."""
    if isinstance(json, dict):
        return {name: _copied(it) for name, it in json.items()}
    return [*map(_copied, json)] if isinstance(json, list) else json


def _is_urgent(call: Call) -> bool:
    return call.step in STEPS and STEPS[call.step].urgent


def _still_applies(step: Step[...], call: Call, table: PlayTable) -> bool:
    """While it waited for its turn, an aside's moment may have passed, or a thread may have closed."""
    if step.about and "thread_id" in call.args:
        thread = table.find(step.about, call.args["thread_id"])
        if not thread or thread.status != "open":
            return False
    return step.when is None or bool(step.when(table))


class Turn:
    """Works on its own copy of everything. The caller saves `progress`, `changes` and `records`, or not."""

    def __init__(
        self,
        store: Store,
        progress: Progress,
        *,
        seed: int,
        settings: Settings,
        script: Sequence[int] = (),
        entities: type[Entities] = Entities,
    ) -> None:
        self.progress = replace(
            progress,
            agenda=deepcopy(progress.agenda),
            begun={**progress.begun},
            overrules={**progress.overrules},
        )
        self.records: list[Record] = []
        self.fault: Exception | None = None
        """What a rule raised. Its step is then on hold, behind a question that offers to skip it."""
        self.script = list(script)
        self._entities = entities(store)
        self._seed = seed
        self.settings = settings
        self.unattended = False
        """Nobody is there to answer, or to tell the story."""
        self._may_refuse: Call | None = None
        """The step just answered or chosen. A refusal from any other would bar the way for good."""

    @property
    def changes(self) -> dict[str, Row | None]:
        return self._entities.changes

    def table(self, call: Call | None = None, policy: Policy = attentive) -> PlayTable:
        return PlayTable(
            self._entities,
            self.settings,
            seed=self._seed,
            call=call or Call(""),
            overrules=self.progress.overrules,
            policy=lambda question: policy(question, self),
            script=list(self.script),
            unattended=self.unattended,
        )

    def answer(self, answer: Answer) -> None:
        question, agenda = self.progress.question, self.progress.agenda
        if question is None:
            raise Refused("There is no question to answer.")
        if not agenda[0].place:
            # Only after an upgrade has the first step not begun. It leads to the one that asks.
            self.play(lambda question, turn: None)
            if self.fault or not agenda:
                return
        if question.id != FAULT:
            agenda[0].answers.append(
                Answered(question.shape(answer.option), answer, question.figures(answer.option))
            )
            agenda[0].interrupted = False
            self._may_refuse = agenda[0]
        elif answer.option == "skip":
            del agenda[0]

    def interrupt(self, call: Call, *, instead: bool = False) -> None:
        """Run a step of the player's choosing: now if the asking step has barely begun, else after it."""
        agenda = self.progress.agenda
        if instead:
            del agenda[0]
        elif agenda and self.progress.question:
            agenda[0].interrupted = True
        at = 1 if agenda and not instead and self._has_begun(agenda[0]) else 0
        waiting = agenda[at:]
        agenda[at:] = [*filter(_is_urgent, waiting), call, *filterfalse(_is_urgent, waiting)]
        self._may_refuse = call

    def _has_begun(self, asking: Call) -> bool:
        lines = self.progress.lines
        return bool(asking.answers) or any(line.text or line.rolls != asking.rolls for line in lines)

    def rehearse(self, call: Call) -> None:
        """Run a step that asks nothing, to see its changes early. The turn is then only to be read."""
        with self._entities.changing():
            STEPS[call.step].rule(self.table(), **call.args)

    def next(self) -> None:
        """Carry on as a new turn once this one is saved, without loading everything again."""
        self.records = []
        self._entities.changes = {}
        self._entities.forget_shelved()

    def play(self, policy: Policy = attentive, *, only_asks: str = "") -> None:
        """If the policy leaves just one step's question open, naming it in `only_asks` saves wording the
        others and looking for changes after each. A fault then spoils the turn, which must not be saved."""
        progress = self.progress
        progress.question, progress.lines, progress.rolls = None, [], []
        for count in range(MOST_STEPS + 1):
            if not progress.agenda or progress.question:
                break
            call = progress.agenda[0]
            step, may_ask = STEPS.get(call.step), only_asks in ("", call.step)
            if may_ask or (step and step.aside):
                self._entities.keep()
            if not call.place:
                self._begin(call)
            table = self.table(call, policy)
            # The player's earlier answers stand only if their figures are shown again.
            table.unseen = not (may_ask or call.answers)
            self._attempt(call, table, count)
        self._entities.keep()
        del progress.rolls[:-ROLLS_KEPT]
        begun = {call.place for call in progress.agenda}
        progress.overrules = {id: it for id, it in progress.overrules.items() if id.split(":")[0] in begun}

    def _attempt(self, call: Call, table: PlayTable, steps_before: int) -> None:
        progress = self.progress
        try:
            if steps_before == MOST_STEPS:
                raise RecursionError(f"{MOST_STEPS:,} steps ran with no question for the player")
            if call.step not in STEPS:
                raise LookupError(f"this Offtime has no rule called {call.step}")
            step = STEPS[call.step]
            if _still_applies(step, call, table):
                step.rule(table, **_copied(call.args))
        except Asking as asking:
            progress.question, progress.lines = asking.question, table.lines()
            self._keep_with_its_line(asking.question)
            progress.rolls += table.rolls
            self._entities.drop()
        except Exception as fault:
            if isinstance(fault, Unreadable) or (isinstance(fault, Refused) and call is self._may_refuse):
                raise
            self._entities.drop()
            self._hold(call, fault)
        else:
            if step.aside and not table.records and not table.queued:
                self._never_mind(call)
            table.finish(self.records)
            self.records += table.records
            self.script = table.script
            progress.rolls += table.rolls
            urgent = [*filter(_is_urgent, progress.agenda[1:2])]
            progress.agenda[: 1 + len(urgent)] = urgent + table.queued

    def _keep_with_its_line(self, question: Question) -> None:
        lines = (it for it in reversed([*self.records, *self.progress.lines]) if isinstance(it, Entry))
        if question.to_write and (line := next((it for it in lines if it.text), None)):
            line.asked = question.prompt

    def _begin(self, call: Call) -> None:
        progress, week = self.progress, self._entities.peek(Week, Week.KIND)
        if week and week.number != progress.week:
            progress.week, progress.begun = week.number, {}
        progress.begun[call.step] = progress.begun.get(call.step, 0) + 1
        call.place, call.own_dice = self._latest_place(call.step), tuple(self.settings.own_dice)

    def _latest_place(self, step: str) -> str:
        return f"{self.progress.week}/{step}/{self.progress.begun.get(step)}"

    def _never_mind(self, call: Call) -> None:
        """An aside that came to nothing leaves no trace, not even on the dice to come."""
        self._entities.drop()
        if call.place == self._latest_place(call.step):
            self.progress.begun[call.step] -= 1

    def _hold(self, call: Call, fault: Exception) -> None:
        """A faulty rule or house table must not end a campaign."""
        self.fault = fault
        call.answers.clear()
        table = self.table()
        self.progress.question = Question(
            id=FAULT,
            step=call.step,
            prompt=table.say("engine.fault.prompt", step=call.step),
            help=table.say("engine.fault.help", cause=in_words(fault)),
            options=(table.option("engine.fault.skip"), table.option("engine.fault.retry")),
            default="skip",
        )
