"""The ledger for a spreadsheet."""

import csv
import io
import re
from collections import Counter

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.story import holder_of
from offtime.model.calendar import date
from offtime.model.character import Character
from offtime.model.text import one_line
from offtime.rules.ship.hold import owned_ship

# Much of Europe's spreadsheets also start a new cell at a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])')


def as_csv(campaign: Campaign) -> str:
    with campaign.reading():
        table, ledger = campaign.look(), [*campaign.journal.ledger()]
        travellers, ship = table.all(Character), owned_ship(table)
    out = io.StringIO()
    rows = csv.writer(out)
    rows.writerow(["date", "account", "amount", "kind", "memo", "holder", "balance"])
    balances: Counter[str] = Counter()
    for it in ledger:
        balances[it.account] += it.amount
        words = map(_as_text, (it.kind, it.memo, holder_of(it.account, travellers, ship)))
        rows.writerow([date(it.day), _as_text(it.account), it.amount, *words, balances[it.account]])
    return out.getvalue()


def _as_text(words: str) -> str:
    return _FORMULA.sub(r"\1'", one_line(words))
