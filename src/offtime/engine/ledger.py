"""Money moves only through here, so the ledger always sums to every balance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from offtime.model.character import Character
from offtime.model.records import Movement

if TYPE_CHECKING:
    from offtime.engine.table import Table

Account = Character | str
"""A character's purse, or a named account such as `ship`."""


class Ledger:
    def __init__(self, table: Table) -> None:
        self._table = table

    def balance(self, account: Account) -> int:
        return self._table.now.balances.get(_name(account), 0)

    def credit(self, account: Account, amount: int, *, kind: str, memo: str) -> None:
        now = self._table.now
        now.balances[_name(account)] = self.balance(account) + amount
        if amount:
            self._table.record(Movement(now.day, _name(account), amount, kind, memo))

    def debit(self, account: Account, amount: int, *, kind: str, memo: str) -> None:
        """Always booked in full: a balance below zero is arrears (ruling A6)."""
        self.credit(account, -amount, kind=kind, memo=memo)


def _name(account: Account) -> str:
    return account if isinstance(account, str) else account.id
