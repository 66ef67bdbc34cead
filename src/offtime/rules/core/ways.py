"""Offering the ways out of a scene. A way's odds and price are shown, thrown and paid from one object."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from offtime.engine.ledger import Account
from offtime.engine.questions import Answer, Option
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.rules.core.tasks import Attempt, Result


class Price(NamedTuple):
    amount: int
    payer: Account
    kind: str
    memo: str
    only_if_won: bool = False
    """As with a bribe, which is paid only if it is taken."""
    is_a_bill: bool = False
    """It is booked in full, whatever the balance. Optional spending cannot overdraw (ruling A6)."""

    def is_met(self, table: Table) -> bool:
        return self.is_a_bill or self.amount <= max(0, table.ledger.balance(self.payer))


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A way, made ready for this party: a task, a price, both or neither."""

    id: str
    label: str
    attempt: Attempt | None = None
    price: Price | None = None
    notes: Sequence[str] = ()
    appeal: float = 1
    """To a sensible traveller, if it were sure to work."""

    @property
    def chance(self) -> float:
        return (self.attempt.chance + self.attempt.chance_with_cost) / 2 if self.attempt else 1

    def option(self, table: Table) -> Option:
        if table.unseen:
            return Option(id=self.id, label="")
        notes = [self.attempt.odds(table)] if self.attempt else []
        if self.price and self.price.amount:
            key = "task.price.if_won" if self.price.only_if_won else "task.price.always"
            notes.append(table.say(key, price=self.price.amount))
        return Option(id=self.id, label=self.label, hint=" · ".join([*notes, *self.notes]))


class Taken(NamedTuple):
    id: str
    result: Result
    """A way with no task is always won."""
    who: Character | None
    """Who made the attempt."""
    answer: Answer

    @property
    def won(self) -> bool:
        return self.result != "lost"


def way(
    table: Table,
    key: str,
    attempt: Attempt | None = None,
    price: Price | None = None,
    /,
    *,
    appeal: float = 1,
    **slots: Any,
) -> Choice:
    """Worded as an option is. Its text may name `who` is trying."""
    words = table.option(key, **{"who": attempt and attempt.who, **slots})
    notes = [words.hint] if words.hint else []
    return Choice(id=words.id, label=words.label, attempt=attempt, price=price, notes=notes, appeal=appeal)


def can_take(table: Table, choice: Choice) -> bool:
    return not choice.price or choice.price.is_met(table)


def offer_ways(
    table: Table,
    question: str,
    choices: Iterable[Choice],
    /,
    *,
    also: Iterable[Option] = (),
    default: str = "",
    **slots: Any,
) -> Taken:
    """Ask, then throw and pay. A way that cannot be afforded is only named, in the help.

    `also` are options of another sort. By default the party takes the way with most appeal for its chance.
    """
    choices = [*choices]
    too_dear = [
        table.say("task.price.out_of_reach", label=it.label, price=it.price.amount)
        for it in choices
        if it.price and not (table.unseen or can_take(table, it))
    ]
    open_ways = {it.id: it for it in choices if can_take(table, it)}
    options = [*(it.option(table) for it in open_ways.values()), *also]
    default = default or max(open_ways.values(), key=lambda it: it.appeal * it.chance).id
    answer = table.ask(question, options, default=default, more_help=too_dear, **{"scene": True, **slots})
    taken = open_ways.get(answer.option)
    if taken is None:
        return Taken(answer.option, "won", None, answer)
    result = taken.attempt.throw(table) if taken.attempt else "won"
    if (price := taken.price) and not (price.only_if_won and result == "lost"):
        table.ledger.debit(price.payer, price.amount, kind=price.kind, memo=price.memo)
    return Taken(taken.id, result, taken.attempt.who if taken.attempt else None, answer)
