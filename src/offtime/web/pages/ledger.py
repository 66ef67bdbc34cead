"""The ledger, with a chart of the balance."""

from typing import Any

from flask import Blueprint, render_template, request

from offtime.campaign import accounts
from offtime.model.calendar import YEAR
from offtime.model.character import Character
from offtime.web.hooks import LAST_ROW, Nav, campaign, look, row_id

blueprint = Blueprint("ledger", __name__)
NAV = Nav("Ledger", "ledger.read", order=60)
PAGE = 100
YEARS = 5
"""The chart and the totals go back no further, unless asked."""
WIDTH, HEIGHT = 1000, 240


@blueprint.get("/ledger")
def read() -> str:
    db, now = campaign().db, look().now
    names = {id: who.name if (who := look().find(Character, id)) else f"The {id}" for id in now.balances}
    account = request.args.get("account", "")
    account = account if account in names else ""
    balance = now.balances[account] if account else sum(now.balances.values())
    before = request.args.get("before", LAST_ROW, row_id)
    lines = accounts.statement(db, account, balance, last=PAGE + 1, before=before)
    older = accounts.last_before(db, now.day - YEARS * YEAR)
    # The purse of a traveller who is long gone has nothing to show for those years.
    is_whole = "whole" in request.args or not (lines and lines[0].id > older)
    after = 0 if is_whole else older
    balances = accounts.balances(db, account, balance, after)
    return render_template(
        "ledger.html",
        names=names,
        account=account,
        balance=balance,
        years=YEARS if older else 0,
        is_whole=is_whole,
        lines=lines[:PAGE],
        earlier=len(lines) > PAGE,
        totals=accounts.totals(db, account, after),
        chart=_chart(balances, now.day) if balances else None,
    )


def _chart(balances: dict[int, int], today: int) -> dict[str, Any]:
    """Steps, since money moves all at once. The scale always takes in zero."""
    first, last = min(balances), max(*balances, today)
    low, high = min(0, *balances.values()), max(0, *balances.values())
    rough = max(1, (high - low) // 6)
    gap: int = next(n * 10**power for power in range(20) for n in (1, 2, 5) if n * 10**power >= rough)
    low, high = low // gap * gap, max(gap, -(-high // gap) * gap)

    def height(amount: int) -> float:
        return round(HEIGHT * (high - amount) / (high - low), 1)

    # One step to a column is all that can be seen, however long the campaign.
    columns = {WIDTH * (day - first) // max(1, last - first): it for day, it in balances.items()}
    steps = " ".join(f"H{across} V{height(amount)}" for across, amount in columns.items())
    return {
        "path": f"M0,{height(columns[0])} {steps} H{WIDTH}",
        "zero": height(0),
        "rules": {amount: height(amount) for amount in range(low, high + 1, gap)},
        "days": (first, (first + last) // 2, last),
        "width": WIDTH,
        "height": HEIGHT,
    }
