"""One attempt at one step of a campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import shake_128
from typing import Any

from offtime.engine.entities import Entities
from offtime.engine.questions import Answer, Field, Option, Question
from offtime.engine.steps import STEPS, Answered, Call, Overrule
from offtime.engine.table import Name, Table
from offtime.model.dice import read_dice, read_faces
from offtime.model.entity import Entity
from offtime.model.records import DM, Entry, Mark, Mention, Record, Roll
from offtime.model.settings import Settings
from offtime.rulebook.prose import capital, fill, name_of

OWN_DICE = "engine.own_dice"
MOST_REPEATS = 20_000
"""Of one throw, or of questions, in one step. Only a house rule that can never be met comes near it."""
_NOT_OVERRULED = Overrule("", [], 0)


class Asking(Exception):
    """The step needs an answer that nobody has given. It will be run again from its start."""

    def __init__(self, question: Question) -> None:
        self.question = question


def derived(key: str, sides: Sequence[int]) -> list[int]:
    """Faces that depend only on `key`, so undo brings the same dice, on every machine."""
    bits = int.from_bytes(shake_128(key.encode()).digest(8 + 4 * len(sides)))
    faces = []
    for most in sides:
        bits, face = divmod(bits, most)
        faces.append(face + 1)
    return faces


class PlayTable(Table):
    def __init__(
        self,
        entities: Entities,
        settings: Settings,
        *,
        seed: int,
        call: Call,
        overrules: Mapping[str, Overrule],
        policy: Callable[[Question], Answer | None],
        script: list[int],
        unattended: bool = False,
    ) -> None:
        super().__init__(entities, settings)
        self.unattended = unattended
        self.records: list[Record] = []
        self.rolls: list[Roll] = []
        self.script = script
        """Faces to use, in order, for the dice that are shown, before any are derived."""
        self._seed = seed
        self._call = call
        self._step = call.step
        self._overrules = overrules
        self._policy = policy
        self._asked = 0
        self._written = 0
        self._handed_on = call.rolls
        self._latest: Entry | None = None
        self._marks = [*call.marks]
        self._times: dict[str, int] = {}

    def dice(self, name: str, notation: str = "1D", dms: Iterable[DM] = (), *, secret: bool = False) -> Roll:
        id = self._id(name)
        dms = tuple(dm for dm in dms if dm.value)
        mark, chosen, times = self._overrules.get(id, _NOT_OVERRULED)
        draws = 0

        def draw(sides: Sequence[int]) -> list[int]:
            nonlocal mark, draws
            draws += 1
            faces = derived(f"{self._seed}:{id}:{draws}:{times}", sides)
            if secret:
                return faces
            own = self._own_faces(name, notation, sides)
            if times:
                return chosen if draws == 1 and len(chosen) == len(sides) else faces
            if own:
                mark = self.say("engine.mark.own")
                return own
            return [self.script.pop(0) if self.script else face for face in faces]

        faces, natural = read_dice(notation).roll(draw)
        total = natural + sum(dm.value for dm in dms)
        roll = Roll(str(name), notation, faces, natural, total, dms, id=id, mark=mark)
        if faces and not secret:
            self.rolls.append(roll)
        if times:
            line = self.say("engine.overruled", throw=name, mark=mark)
            self.record(Entry(self.now.day, self.now.hex, "override", line))
        return roll

    def number(self, name: str, least: int, most: int) -> int:
        return least - 1 + derived(f"{self._seed}:{self._id(name)}", [most - least + 1])[0]

    def write(self, kind: str, template: str, /, **slots: object) -> None:
        now, text = self.now, fill(template, slots, spelt=True)
        self._latest = Entry(now.day, now.hex, kind, text, self._unwritten(), _mentions(slots))
        self.record(self._latest)
        self._attach_marks()

    def new_line(self) -> None:
        self._latest = None

    def mark(self, key: str, /, *, replacing: str = "", **slots: object) -> None:
        self._marks.append(Mark(self.say(key, **slots), _mentions(slots), replacing))
        self._attach_marks()

    def _attach_marks(self) -> None:
        if line := self._latest:
            for words, mentions, replacing in self._marks:
                kept = (it for it in line.changes if not (replacing and it.startswith(capital(replacing))))
                line.changes = tuple(dict.fromkeys((*kept, words)))
                line.mentions = tuple(dict.fromkeys((*line.mentions, *mentions)))
            self._marks.clear()

    def record(self, record: Record) -> None:
        self.records.append(record)

    def finish(self, earlier: Sequence[Record] = ()) -> None:
        """Dice thrown after the step's last line go with that line or, with none, on to its follow-up.

        So do marks. With no follow-up either, they go with today's last line among the `earlier` records.
        """
        self._latest = next((it for it in reversed(self.records) if isinstance(it, Entry)), None)
        if self._marks and not (self._latest or self.queued):
            last = next((it for it in reversed(earlier) if isinstance(it, Entry) and it.text), None)
            self._latest = last if last and last.day == self.now.day else None
        self._attach_marks()
        if self._marks and self.queued:
            self.queued[0].marks = tuple(self._marks)
        elif self._marks:
            self._latest = Entry(self.now.day, self.now.hex, "quiet", "")
            self.record(self._latest)
            self._attach_marks()
        if self.records and (entries := [it for it in self.records if isinstance(it, Entry)]):
            entries[-1].rolls += self._unwritten()
        elif self.queued:
            self.queued[0].rolls = self._unwritten()

    def leave_dice_out(self) -> None:
        self._unwritten()

    def lines(self) -> list[Entry]:
        """What to show above a question asked in mid-step."""
        lines = [record for record in self.records if isinstance(record, Entry)]
        if rolls := self._unwritten():
            lines.append(Entry(self.now.day, self.now.hex, "dice", "", rolls))
        return lines

    def _answer(self, question: Question) -> Answer:
        answers, asked = self._call.answers, self._asked
        if asked == MOST_REPEATS:
            raise RecursionError(f"{question.id} was asked without end")
        changed = asked < len(answers) and not _stands(answers[asked], question)
        if changed:
            del answers[asked:]
        if asked == len(answers):
            answer = None if self._call.interrupted and not self.unattended else self._policy(question)
            if answer is None:
                why = self.say("engine.asked_again") if changed else ""
                raise Asking(replace(question, help=f"{why} {question.help}".strip()))
            answers.append(Answered(question.shape(answer.option), answer))
        self._asked += 1
        return answers[asked].answer

    def _own_faces(self, name: str, notation: str, sides: Sequence[int]) -> list[int]:
        """A player who rolls real dice is asked for the faces."""
        own = self._call.own_dice
        if not own or ((isinstance(name, Name) and name.kind) or STEPS[self._step].dice) not in own:
            return []
        dice = f"{len(sides)}D" if set(sides) == {6} else "+".join(f"1D{most}" for most in sides)
        dice = "D66" if notation.upper() == "D66" else dice
        faces = Field(id="faces", label=self.say("engine.own_dice.faces", dice=dice), kind="dice", dice=dice)
        options: list[Option] = [
            self.option("engine.own_dice.typed", fields=[faces]),
            self.option("engine.own_dice.rolled"),
        ]
        answer = self.ask(OWN_DICE, options, default="rolled", pace="routine", throw=name, dice=dice)
        return read_faces(answer.text("faces"), dice) if answer.option == "typed" else []

    def _id(self, name: str) -> str:
        name = name.key if isinstance(name, Name) else name
        times = self._times[name] = self._times.get(name, 0) + 1
        if times > MOST_REPEATS:
            raise RecursionError(f"{name} was thrown without end")
        return f"{self._call.place}:{name}:{times}"

    def _unwritten(self) -> tuple[Roll, ...]:
        rolls = (*self._handed_on, *self.rolls[self._written :])
        self._handed_on, self._written = (), len(self.rolls)
        return rolls


def _stands(answered: Answered, question: Question) -> bool:
    """What is shown is what happens, so an answer holds only for the same choices and figures."""
    option = answered.answer.option
    return (
        answered.shape == question.shape(option)
        and question.allows(answered.answer)
        and answered.figures in (None, question.figures(option))
    )


def _mentions(slots: Mapping[str, Any]) -> tuple[Mention, ...]:
    named = (it for slot in slots.values() for it in (slot if isinstance(slot, list) else [slot]))
    entities = (it for it in named if isinstance(it, Entity))
    return tuple({Mention(it.key, name_of(it) if hasattr(it, "name") else ""): 0 for it in entities})
