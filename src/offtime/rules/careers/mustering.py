"""Mustering out: cash, benefits, ships and pensions."""

from functools import partial
from typing import Any

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.career import Gain, Learning, MusterRoll, Service
from offtime.model.life import Life, Term
from offtime.model.money import cr
from offtime.model.records import DM
from offtime.rulebook.schemas.careers.references import RISE
from offtime.rulebook.schemas.careers.skills import RAISES
from offtime.rulebook.schemas.careers.stations import NO_DM
from offtime.rules.careers.ageing import grow_older
from offtime.rules.careers.disbanding import is_disbanded
from offtime.rules.careers.placing import WHOLE, gain, raise_score
from offtime.rules.careers.throws import attempt, fixed_dm, spread
from offtime.rules.core import kit

DISGRACED = ("dishonoured", "condemned")
ON_LOAN = "Scout Ship"
CASH = DM("cash", 0)
"""Stands among the benefit table's DMs for the choice of the cash table."""


@step("career.muster_out", dice="careers")
def muster_out(table: Table) -> None:
    life = table.get(Life)
    if is_disbanded(table, life):
        return
    who, service = life.who, life.service
    if life.insists and life.wanted_terms not in (0, service.terms):
        return
    life.term = Term()
    grow_older(table, life)
    if who.alive:
        _leave_with(table, life)
        _muster_rolls(table, life)
    goes_on = who.alive and service.ended not in DISGRACED and (life.next_wanted or not life.wanted)
    if not goes_on:
        table.then_named(table.careers.life.at_the_end)
    elif not (life.insists and life.wanted):
        table.then_named(table.careers.life.between_careers)


def rolls_for(table: Table, service: Service) -> int:
    rules = table.careers
    if service.ended == "condemned":
        return 0
    rolls = service.terms + rules.muster.rank_rolls[rules.basic_rank(service)]
    return max(0, rolls - rules.muster.dishonour_costs * (service.ended == "dishonoured"))


def pension_after(table: Table, service: Service) -> int:
    rules = table.careers
    further = service.terms - rules.muster.pension_terms
    if further < 0 or service.ended in DISGRACED or not rules.services[service.career].pension:
        return 0
    return rules.muster.pension + further * rules.muster.pension_rise


def _leave_with(table: Table, life: Life) -> None:
    """What needs no mustering-out roll."""
    rules, service = table.careers, life.service
    service.pension = pension_after(table, service)
    if service.pension:
        table.log("career.muster.pension", who=life.who, pension=service.pension)
    if rules.holds(rules.muster.owner, life):
        _ship(table, life, "Free Trader")
    if service.branch == "Detached Duty" and attempt(
        table, life, "Detached duty", rules.scouts.detached_duty, "wanted"
    ):
        _ship(table, life, ON_LOAN)


def _muster_rolls(table: Table, life: Life) -> None:
    rules, who, service = table.careers, life.who, life.service
    id = rules.forces[service.force].muster
    cash, benefits = rules.muster.cash[id], rules.muster.benefits[id]
    taken = sum([roll.table == "cash" for career in who.careers for roll in career.muster])
    for left in range(rolls_for(table, service), 0, -1):
        cash_left = rules.muster.most_cash_rolls - taken
        # Money to live on comes first. After that, a benefit for every roll of cash.
        if cash_left > 0 and (not taken or len(service.muster) % 2 == 0):
            way = CASH
        else:
            raised = rules.dms(benefits.optional_dms, life)
            way = raised[-1] if raised and benefits[7] != "Nothing" else NO_DM
        if not table.in_bulk:
            among = [CASH] * (cash_left > 0) + [NO_DM, *rules.dms(benefits.optional_dms, life)]
            option = partial(_option, table, life, id, cash_left)
            way = table.choose("career.muster", among, option, default=way, who=who, left=left)
        if way == CASH:
            amount = table.look_up(cash, rules.dms(cash.dms, life))
            who.cash += amount
            service.muster.append(MusterRoll("cash", cr(amount)))
            table.log("career.muster.paid", who=who, amount=amount)
            taken += 1
        else:
            benefit = table.look_up(benefits, [way])
            service.muster.append(MusterRoll("benefit", benefit, _receive(table, life, benefit)))


def _option(table: Table, life: Life, id: str, cash_left: int, way: DM) -> Option:
    muster = table.careers.muster
    if way == CASH:
        sums = spread(muster.cash[id], fixed_dm(table, life, muster.cash[id]))
        odds = ", ".join(f"{cr(amount)} {share}%" for amount, share in sums.items())
        return table.option("career.muster.cash", odds=odds, left=cash_left)
    odds = ", ".join(f"{name} {share}%" for name, share in spread(muster.benefits[id], way.value).items())
    return table.option(
        "career.muster.raised" if way.value else "career.muster.benefit", odds=odds, dm=way.value
    )


def _receive(table: Table, life: Life, benefit: str) -> Gain | None:
    muster, who = table.careers.muster, life.who
    if benefit in muster.passages:
        ticket = kit.from_price_list(table, muster.passages[benefit])
        kit.give(who, ticket)
        _tell(table, life, benefit, "passage", ticket=ticket)
    elif benefit in muster.weapons:
        return _weapon(table, life, muster.weapons[benefit])
    elif benefit in muster.ships:
        _ship(table, life, benefit)
    elif rise := RISE.fullmatch(benefit):
        stat = RAISES[f"+1 {rise[2]}"]
        _tell(table, life, benefit, stat, rise=benefit)
        return raise_score(who, stat, int(rise[1]))
    elif benefit == "TAS" and not who.tas:
        who.tas = True
        table.log("career.muster.tas", who=who)
    else:
        table.log("career.muster.nothing", who=who)
    return None


def _tell(table: Table, life: Life, benefit: str, key: str, **slots: Any) -> None:
    if table.in_bulk:
        return
    if any(roll.result == benefit for roll in life.service.muster):
        another = table.phrase("career.muster.another", benefit=slots.get("ticket", benefit))
        table.log("career.muster.again", who=life.who, benefit=another)
    else:
        table.log(f"career.muster.{key}", who=life.who, **slots)


def _weapon(table: Table, life: Life, weapons: list[str]) -> Gain | None:
    """Someone who already has the weapon can take skill with it instead."""
    who, wares = life.who, table.rules.gear.wares
    held = [item.what for item in who.kit if item.what in weapons]
    among = [(what, True) for what in held] + [(what, False) for what in weapons]

    def option(choice: tuple[str, bool]) -> Option:
        what, as_skill = choice
        ware = wares[what]
        key = "career.weapon.skill" if as_skill else "career.weapon.take"
        slots: dict[str, Any] = {
            "weapon": ware,
            "skill": ware.skill,
            "level": who.level(ware.skill),
            "price": ware.cr,
        }
        return table.option(
            key,
            id=f"{what}:skill" if as_skill else what,
            law=ware.banned_at or 0,
            **slots,
        )

    best = max(weapons, key=lambda what: who.skills.get(wares[what].skill, 0))
    what, as_skill = table.choose(
        "career.weapon", among, option, default=among[0] if held else (best, False), who=who
    )
    skill = wares[what].skill
    if as_skill:
        practice = gain(life, Gain(skill, WHOLE))
        table.log("career.muster.practice", who=who, gains=Learning([practice]))
        return practice
    kit.give(who, kit.from_price_list(table, what))
    table.log("career.muster.weapon", who=who, weapon=wares[what])
    return None


def _ship(table: Table, life: Life, name: str) -> None:
    """A character keeps one ship. A trader displaces a scout on loan, and each repeat pays off some of it."""
    muster, who = table.careers.muster, life.who
    if not who.ship or (who.ship == muster.ships[ON_LOAN] and name != ON_LOAN):
        who.ship = muster.ships[name]
        key = "career.muster.loan" if name == ON_LOAN else "career.muster.ship"
        table.log(key, who=who, ship=name.lower(), years=muster.ship_mortgage_years)
    elif name == ON_LOAN or who.ship_years_paid >= muster.ship_mortgage_years:
        table.log("career.muster.nothing", who=who)
    else:
        who.ship_years_paid = min(who.ship_years_paid + muster.ship_repeat_years, muster.ship_mortgage_years)
        table.log("career.muster.mortgage", who=who, years=muster.ship_repeat_years)
