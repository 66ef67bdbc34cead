"""A Table for bulk work: no file, no journal, every question answered as autoplay would."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import floor
from random import Random
from typing import Any, ParamSpec, TypeVar

from offtime.engine.entities import Entities, MemoryStore
from offtime.engine.questions import Answer, Option, Question
from offtime.engine.steps import STEPS, Step
from offtime.engine.table import Table
from offtime.model.deck import LIGHT
from offtime.model.dice import Term, read_dice
from offtime.model.entity import Entity
from offtime.model.now import Now
from offtime.model.records import DM, Record, Roll
from offtime.model.settings import Settings
from offtime.rulebook.schema import DiceTable

E = TypeVar("E", bound=Entity)
P = ParamSpec("P")
T = TypeVar("T")
MOST_STEPS = 2000
"""In one run. A long life takes a few hundred, so only a house rule that never ends comes near it."""


@lru_cache(maxsize=64)
def _two_dice_and(notation: str) -> int:
    """What is added to two plain dice, as in `2D-7`. It is 0 for any other notation."""
    dice = read_dice(notation)
    return (
        dice.constant if dice.sides == (6, 6) and dice.terms == (Term(2, 1),) and dice.counting is None else 0
    )


class BulkTable(Table):
    """One random stream for the whole run. Only `random()` is used: it is the same in every Python."""

    in_bulk = True

    def __init__(self, seed: int | str, settings: Settings, entities: Iterable[Entity] = ()) -> None:
        super().__init__(Entities(MemoryStore()), settings)
        self._random = Random(seed).random
        self._at_hand: dict[type[Entity], Any] = {}
        """The kinds of which there is only ever one."""
        self._follow_ups: list[tuple[Callable[..., None], dict[str, Any]]] = []
        self.now = self.add(Now())
        for entity in entities:
            self.add(entity)

    def run(self, step: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run a step and all that follows from it."""
        self.then(step, *args, **kwargs)
        agenda: list[tuple[Callable[..., None], dict[str, Any]]] = []
        follow_ups = self._follow_ups
        for _ in range(MOST_STEPS):
            while follow_ups:
                agenda.append(follow_ups.pop())
            if not agenda:
                return
            rule, arguments = agenda.pop()
            if arguments:
                rule(self, **arguments)
            else:
                rule(self)
        raise RecursionError(f"{step.name} went on without end")

    def then(self, step: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._follow_ups.append((step.rule, kwargs))

    def then_named(self, *steps: str, **args: object) -> None:
        self._follow_ups += [(STEPS[step].rule, args) for step in steps]

    def get(self, kind: type[E], id: str = "") -> E:
        """Nothing is saved, so there is no need to note what a step has touched."""
        entity: E | None = self._at_hand.get(kind)
        return entity if entity and not id else super().get(kind, id)

    def add(self, entity: E) -> E:
        if entity.id == entity.KIND:
            self._at_hand[type(entity)] = entity
        return super().add(entity)

    def remove(self, entity: Entity) -> None:
        self._at_hand.pop(type(entity), None)
        super().remove(entity)

    def dice(self, name: str, notation: str = "1D", dms: Iterable[DM] = (), *, secret: bool = False) -> Roll:
        random = self._random
        if notation == "2D":
            one, other = floor(random() * 6) + 1, floor(random() * 6) + 1
            faces, natural = [one, other], one + other
        elif notation == "1D":
            natural = floor(random() * 6) + 1
            faces = [natural]
        else:
            faces, natural = read_dice(notation).roll(self._faces)
        total = natural
        kept: tuple[DM, ...] = ()
        for dm in dms:
            if value := dm.value:
                total += value
                kept += (dm,)
        return Roll(name, notation, faces, natural, total, kept)

    def _faces(self, sides: Sequence[int]) -> list[int]:
        return [floor(self._random() * most) + 1 for most in sides]

    # The rest of the dice are as a Table's, with the same draws, but spared the calls in between.

    def roll(self, name: str, notation: str = "1D", dms: Iterable[DM] = (), *, secret: bool = False) -> int:
        random = self._random
        if notation == "1D":
            total = floor(random() * 6) + 1
        elif notation == "2D":
            total = floor(random() * 6) + floor(random() * 6) + 2
        elif two_dice := _two_dice_and(notation):
            total = floor(random() * 6) + floor(random() * 6) + 2 + two_dice
        else:
            total = self.dice(name, notation).total
        for dm in dms:
            total += dm.value
        return total

    def roll_on(self, table: DiceTable[Any], dms: Iterable[DM] = (), *, secret: bool = False) -> Roll:
        return self.dice("", table.dice, dms)

    def look_up(self, table: DiceTable[T], dms: Iterable[DM] = (), *, secret: bool = False) -> T:
        if table.dice == "1D":
            total = floor(self._random() * 6) + 1
            for dm in dms:
                total += dm.value
        else:
            total = self.roll("", table.dice, dms)
        rows = table.by_total
        return rows[total] if total in rows else table[total]

    def number(self, name: str, least: int, most: int) -> int:
        return least + floor(self._random() * (most - least + 1))

    def chance(self, name: str, percent: int) -> bool:
        return floor(self._random() * 100) < percent

    def pick(self, name: str, among: Sequence[T]) -> T:
        return among[floor(self._random() * len(among))]

    def log(self, key: str, /, *, kind: str = "", **slots: object) -> None:
        pass

    def one_of(self, deck: str, wordings: Sequence[str], *, again: bool = True) -> str:
        """Nobody reads what bulk work says, so wording it must not use up dice."""
        return wordings[0].removeprefix(LIGHT)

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
