"""Career throws: their odds, the roll-under display, brownie points, and charts with optional DMs."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Any, Literal, TypeVar

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.dice import chance, read_dice
from offtime.model.life import Life
from offtime.model.records import DM, Roll
from offtime.rulebook.prose import FORMS
from offtime.rulebook.schemas.careers.corps import Chart, Throw
from offtime.rulebook.schemas.careers.stations import NO_DM

T = TypeVar("T")
Stake = Literal["", "minor", "wanted", "vital"]
"""What hangs on a throw. It decides if brownie points are offered and whether autoplay spends them."""
MIRROR = 14
"""n+ on 2D is as likely as (14 - n)-."""
MOST_REROLLS = 200


def throw(
    table: Table, life: Life, name: str, target: int, dms: Sequence[DM] = (), stake: Stake = ""
) -> Roll:
    roll = table.dice(name, "2D", dms)
    roll.target, missed_by = target, target - roll.total
    if table.switch("careers.roll_under"):
        _turn_over(roll, target)
    if stake and 0 < missed_by <= life.brownie_points:
        offer_points(table, life, roll, missed_by, stake)
    return roll


def attempt(table: Table, life: Life, name: str, needed: Throw, stake: Stake = "") -> Roll:
    return throw(table, life, name, needed.target, table.careers.dms(needed.dms, life), stake)


def natural(roll: Roll) -> int:
    """The dice as the roll-over tables read them (ruling B34)."""
    return MIRROR - roll.natural if roll.under else roll.natural


def offer_points(table: Table, life: Life, roll: Roll, points: int, stake: Stake, to: str = "make") -> None:
    """Only where they would turn the throw (ruling B30)."""
    left, vital = life.brownie_points - points, stake == "vital"
    if left < 0 or (life.term.thrifty and not vital):
        return
    leans = table.careers.life.autoplay
    sensible = vital or (stake == "wanted" and points <= leans.points_spent and left >= leans.points_kept)
    answer = "yes" if sensible else "no"
    if not table.in_bulk:
        key = f"career.brownie.{to}"
        answer = table.choose(
            key,
            ("yes", "no") if vital else ("yes", "no", "keep"),
            lambda it: table.option(
                "career.brownie.keep" if it == "keep" else f"{key}.{it}", points=points, left=left
            ),
            default=answer,
            who=life.who,
            throw=roll.name.partition(" (")[0],
            points=points,
        )
    life.term.thrifty |= answer == "keep"
    if answer == "yes":
        life.brownie_points = left
        spent = DM("brownie points", points)
        if roll.under:
            roll.target = (roll.target or 0) + points
            roll.name += f" ({_itemised([spent])})"
        else:
            roll.total += points
            roll.dms += (spent,)


def _turn_over(roll: Roll, target: int) -> None:
    """T4's way: DMs move the target. Our dice show their other sides, so a seed gives the same life (B33)."""
    if not roll.mark:
        roll.faces, roll.natural = [7 - face for face in roll.faces], MIRROR - roll.natural
    if roll.dms:
        roll.name += f" ({MIRROR - target}−, {_itemised(roll.dms)})"
    roll.target = MIRROR - target + sum(dm.value for dm in roll.dms)
    roll.total, roll.dms, roll.under = roll.natural, (), True


def _itemised(dms: Sequence[DM]) -> str:
    return ", ".join(f"{FORMS['signed'](dm.value)} {dm.reason}" for dm in dms)


def percent(target: int, dms: Sequence[DM] = ()) -> int:
    for dm in dms:
        target -= dm.value
    return _percent(target)


@lru_cache(maxsize=64)
def _percent(needed: int) -> int:
    return round(100 * chance(needed))


def odds(table: Table, target: int, dms: Sequence[DM] = ()) -> str:
    """For a hint: what the dice must show once DMs are counted, and how likely that is."""
    needed = target - sum(dm.value for dm in dms)
    if needed <= 2:
        return table.say("career.odds.certain")
    key = "career.odds.under" if table.switch("careers.roll_under") else "career.odds.over"
    return table.say(key, over=needed, under=MIRROR - needed, percent=percent(needed))


def odds_of(table: Table, life: Life, needed: Throw) -> str:
    return odds(table, needed.target, table.careers.dms(needed.dms, life))


def spread(chart: Chart[T], dm: int) -> dict[T, int]:
    """Each result that can come up, with its chance in percent."""
    shares: Counter[T] = Counter()
    for total in read_dice(chart.dice).results():
        shares[chart[total + dm]] += round(1e6 * (chance(total, chart.dice) - chance(total + 1, chart.dice)))
    return {result: round(share / 1e4) for result, share in shares.items()}


def fixed_dm(table: Table, life: Life, chart: Chart[Any]) -> int:
    return sum(dm.value for dm in table.careers.dms(chart.dms, life))


def consult(table: Table, life: Life, chart: Chart[str], *, lowest_stands: bool = False) -> str:
    """With `lowest_stands`, no DM moves a throw of all ones."""
    rules = table.careers
    dms = rules.dms(chart.dms, life) if chart.dms else []
    if chart.optional_dms and (offered := rules.dms(chart.optional_dms, life)):
        dms.append(_leaning(table, life, chart, [*offered, NO_DM]))
    if not lowest_stands:
        return table.look_up(chart, dms)
    roll = table.roll_on(chart, dms)
    return chart[roll.natural if max(roll.faces) == 1 else roll.total]


def roll_until(table: Table, life: Life, chart: Chart[str], barred: Container[str]) -> str:
    """Roll again until a result comes up that is not barred."""
    for _ in range(MOST_REROLLS):
        if (result := consult(table, life, chart)) not in barred:
            return result
    raise ValueError(f"the table {chart.id} has no result that can stand")


def _leaning(table: Table, life: Life, chart: Chart[str], offered: list[DM]) -> DM:
    """Asked once a term rather than every year."""
    taken = life.term.leanings.get(chart.title)
    for dm in offered:
        if dm.value == taken:
            return dm

    def option(dm: DM) -> Option:
        results = spread(chart, fixed_dm(table, life, chart) + dm.value)
        label = table.say("career.leaning.dm" if dm.value else "career.leaning.none", dm=dm.value)
        return Option(
            id=str(dm.value), label=label, hint=", ".join(f"{it} {n}%" for it, n in results.items())
        )

    throw = chart.title.lower()
    chosen = table.choose("career.leaning", offered, option, default=offered[0], who=life.who, throw=throw)
    life.term.leanings[chart.title] = chosen.value
    return chosen
