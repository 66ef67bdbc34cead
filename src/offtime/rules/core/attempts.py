"""Tasks that the party may take on with any of several skills, and what failing them costs."""

from collections.abc import Sequence
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.character import STATS, Character, Stat
from offtime.model.injury import Injury
from offtime.model.records import Roll
from offtime.rulebook.schemas.jobs import Risk
from offtime.rules.core.clock import pass_days
from offtime.rules.core.party import present
from offtime.rules.core.record import add_to_record
from offtime.rules.core.tasks import percent, task, task_chance
from offtime.rules.core.wounds import wound


class Attempt(NamedTuple):
    who: Character
    skill: str
    stat: Stat | None
    difficulty: str
    dm: int

    def chance(self, table: Table) -> float:
        return task_chance(table, self.who, self.skill, self.difficulty, self.stat, self.dm)

    def throw(self, table: Table) -> Roll:
        return task(table, self.who, self.skill, self.difficulty, self.stat, self.dm)

    def odds(self, table: Table) -> str:
        key = "job.odds.of_several" if len(table.now.party) > 1 else "job.odds.alone"
        chance, using = percent(self.chance(table)), self.skill or self.stat
        return table.say(key, chance=chance, who=self.who, using=using, difficulty=self.difficulty)


def on_their_feet(table: Table) -> list[Character]:
    """Those here who are neither in hospital nor in need of one."""
    injuries = {who.id: table.find(Injury, who.id) for who in present(table)}
    laid_up = {id for id, injury in injuries.items() if injury and injury.serious}
    return [who for who in present(table) if who.id not in laid_up and who.away_until <= table.now.day]


def best_attempt(table: Table, by: Sequence[str], difficulty: str = "average", dm: int = 0) -> Attempt:
    """Whoever here has the best chance, with whichever of these skills or characteristics gives it."""
    attempts = [
        Attempt(who, "" if name in STATS else name, name if name in STATS else None, difficulty, dm)
        for who in on_their_feet(table) or present(table)
        for name in by
    ]
    return max(attempts, key=lambda attempt: attempt.chance(table))


def suffer(table: Table, who: Character, risk: Risk, *, offence: str, memo: str) -> None:
    """Wounds, the law, money or time. A fight or a grudge is for the caller, who knows with whom."""
    terms = table.rules.jobs.terms
    if risk in ("hurt", "wound"):
        wound(table, who, table.dice("Wound", terms.hurt if risk == "hurt" else terms.wound).faces)
    elif risk == "law" and table.world.law and table.world.population:
        fine = table.roll("Fine", terms.fine)
        table.ledger.debit(who, fine, kind="fine", memo=memo)
        table.log("job.suffered.fine", kind="law", who=who, fine=fine, offence=offence)
        add_to_record(table, who, offence)
    elif risk in ("cost", "law"):
        cost = table.roll("Expenses", terms.cost)
        table.ledger.debit(who, cost, kind="expense", memo=memo)
        table.log(f"job.suffered.{risk}", kind="money", who=who, cost=cost)
    elif risk == "days":
        pass_days(table, table.roll("Days lost", terms.delay))


def pay_party(table: Table, amount: int, *, kind: str, memo: str) -> None:
    """In equal shares, with the odd credits to the first."""
    here = present(table)
    each, odd = divmod(amount, len(here))
    for who in here:
        table.ledger.credit(who, each + odd * (who is here[0]), kind=kind, memo=memo)
