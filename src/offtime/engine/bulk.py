"""A Table for bulk work: no file, no journal, every question answered as autoplay would."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, ParamSpec, TypeVar

from offtime.engine.entities import Entities, MemoryStore
from offtime.engine.questions import Answer, Option, Question
from offtime.engine.steps import STEPS, Step
from offtime.engine.table import Table
from offtime.model.dice import read_dice
from offtime.model.entity import Entity
from offtime.model.now import Now
from offtime.model.records import DM, Record, Roll
from offtime.model.settings import Settings
from offtime.rulebook.schema import DiceTable

P = ParamSpec("P")
T = TypeVar("T")
MOST_STEPS = 2000
"""In one run. A long life takes a few hundred, so only a house rule that never ends comes near it."""


class BulkTable(Table):
    """One random stream for the whole run. Only `random()` is used: it is the same in every Python."""

    def __init__(self, seed: int | str, settings: Settings, entities: Iterable[Entity] = ()) -> None:
        super().__init__(Entities(MemoryStore()), settings)
        self._random = Random(seed).random
        for entity in (Now(), *entities):
            self.add(entity)

    def run(self, step: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run a step and all that follows from it."""
        self.then(step, *args, **kwargs)
        agenda, self.queued = self.queued, []
        for _ in range(MOST_STEPS):
            if not agenda:
                return
            call = agenda.pop()
            STEPS[call.step].rule(self, **call.args)
            agenda += reversed(self.queued)
            self.queued.clear()
        raise RecursionError(f"{step.name} went on without end")

    def dice(self, name: str, notation: str = "1D", dms: Iterable[DM] = (), *, secret: bool = False) -> Roll:
        random = self._random
        if notation == "2D":
            faces = [int(random() * 6) + 1, int(random() * 6) + 1]
            natural = faces[0] + faces[1]
        elif notation == "1D":
            natural = int(random() * 6) + 1
            faces = [natural]
        else:
            faces, natural = read_dice(notation).roll(lambda sides: [int(random() * n) + 1 for n in sides])
        total, kept = natural, []
        for dm in dms:
            if dm.value:
                total += dm.value
                kept.append(dm)
        return Roll(name, notation, faces, natural, total, tuple(kept))

    # The rest of the dice are as a Table's, with the same draws, but spared the calls in between.

    def roll(self, name: str, notation: str = "1D", dms: Iterable[DM] = (), *, secret: bool = False) -> int:
        random = self._random
        if notation == "1D":
            total = int(random() * 6) + 1
        elif notation == "2D":
            total = int(random() * 6) + int(random() * 6) + 2
        else:
            total = self.dice(name, notation).total
        for dm in dms:
            total += dm.value
        return total

    def roll_on(self, table: DiceTable[Any], dms: Iterable[DM] = (), *, secret: bool = False) -> Roll:
        return self.dice("", table.dice, dms)

    def look_up(self, table: DiceTable[T], dms: Iterable[DM] = (), *, secret: bool = False) -> T:
        return table[self.roll("", table.dice, dms)]

    def number(self, name: str, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def pick(self, name: str, among: Sequence[T]) -> T:
        return among[int(self._random() * len(among))]

    def log(self, key: str, /, *, kind: str = "", **slots: object) -> None:
        pass

    def log_nth(self, key: str, nth: int, /, **slots: object) -> None:
        pass

    def write(self, kind: str, template: str, /, **slots: object) -> None:
        pass

    def record(self, record: Record) -> None:
        pass

    def choose(
        self, id: str, among: Sequence[T], option: Callable[[T], Option], /, *, default: T, **slots: Any
    ) -> T:
        return default

    def confirm(self, id: str, /, *, default: bool, auto: bool | None = None, **slots: Any) -> bool:
        return default if auto is None else auto

    def _answer(self, question: Question) -> Answer:
        return question.read(question.auto or question.default)
