"""The ledger, summed for reading. An empty `account` means all of them together."""

import sqlite3
from itertools import accumulate
from typing import NamedTuple

from offtime.campaign.file import until_changed
from offtime.model.records import Movement

_PLAYED = "+turn <= (SELECT head FROM campaign)"
_ROWS = f"FROM ledger WHERE {_PLAYED} AND :account IN ('', account)"
_SINCE = f"{_ROWS} AND id > :after"


class StatementLine(NamedTuple):
    id: int
    movement: Movement
    balance: int


def statement(
    db: sqlite3.Connection, account: str, balance: int, *, last: int, before: int
) -> list[StatementLine]:
    """Latest first, each with the balance that it left. `balance` is today's."""
    values = {"account": account, "before": before, "last": last}
    balance -= db.execute(f"SELECT coalesce(sum(amount), 0) {_ROWS} AND id >= :before", values).fetchone()[0]
    query = (
        f"SELECT id, day, account, amount, kind, memo {_ROWS} AND id < :before ORDER BY id DESC LIMIT :last"
    )
    lines = []
    for id, *row in db.execute(query, values):
        lines.append(StatementLine(id, Movement(*row), balance))
        balance -= lines[-1].movement.amount
    return lines


def last_before(db: sqlite3.Connection, day: int) -> int:
    """The id of the last movement before this day, or 0."""
    query = f"SELECT id FROM ledger WHERE day < ? AND {_PLAYED} ORDER BY id DESC LIMIT 1"
    return next((id for (id,) in db.execute(query, (day,))), 0)


@until_changed
def balances(db: sqlite3.Connection, account: str, balance: int, after: int = 0) -> dict[int, int]:
    """At the end of each day on which money has moved, `after` the movement with that id."""
    query = f"SELECT day, sum(amount) {_SINCE} GROUP BY day ORDER BY day"
    moved = dict(db.execute(query, {"account": account, "after": after}))
    _, *left = accumulate(moved.values(), initial=balance - sum(moved.values()))
    return dict(zip(moved, left, strict=True))


@until_changed
def totals(db: sqlite3.Connection, account: str, after: int = 0) -> dict[str, int]:
    """By kind, largest first."""
    query = f"SELECT kind, sum(amount) AS net {_SINCE} GROUP BY kind HAVING net ORDER BY abs(net) DESC"
    return dict(db.execute(query, {"account": account, "after": after}))
