"""The ledger, summed for reading. An empty `account` means all of them together."""

import sqlite3
from itertools import accumulate
from typing import NamedTuple

from offtime.model.records import Movement

_ROWS = "FROM ledger WHERE +turn <= (SELECT head FROM campaign) AND :account IN ('', account)"


class StatementLine(NamedTuple):
    id: int
    movement: Movement
    balance: int


def statement(db: sqlite3.Connection, account: str, *, last: int, before: int) -> list[StatementLine]:
    """Latest first, each with the balance that it left."""
    values = {"account": account, "before": before, "last": last}
    (balance,) = db.execute(f"SELECT coalesce(sum(amount), 0) {_ROWS} AND id < :before", values).fetchone()
    query = (
        f"SELECT id, day, account, amount, kind, memo {_ROWS} AND id < :before ORDER BY id DESC LIMIT :last"
    )
    lines = []
    for id, *row in db.execute(query, values):
        lines.append(StatementLine(id, Movement(*row), balance))
        balance -= lines[-1].movement.amount
    return lines


def balances(db: sqlite3.Connection, account: str) -> dict[int, int]:
    """At the end of each day on which money moved."""
    query = f"SELECT day, sum(amount) {_ROWS} GROUP BY day ORDER BY day"
    moved = dict(db.execute(query, {"account": account}))
    return dict(zip(moved, accumulate(moved.values()), strict=True))


def totals(db: sqlite3.Connection, account: str) -> dict[str, int]:
    """By kind, largest first."""
    query = f"SELECT kind, sum(amount) AS net {_ROWS} GROUP BY kind HAVING net ORDER BY abs(net) DESC"
    return dict(db.execute(query, {"account": account}))
