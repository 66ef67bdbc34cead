"""What a berth costs, and which one a sensible traveller takes."""

from offtime.engine.questions import Field
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.world import World
from offtime.rulebook.prose import first_name
from offtime.rules.core.kit import holding, take
from offtime.rules.core.low_berths import revival_chance
from offtime.rules.core.means import wealth
from offtime.rules.core.party import party, richest
from offtime.rules.core.purse import can_pay, can_spare, is_comfortable, spend
from offtime.rules.core.tasks import percent
from offtime.rules.week.sailings import WORKING, Sailing


def fare(table: Table, who: Character, sailing: Sailing, berth: str) -> int:
    """In cash. One ticket buys one jump."""
    if berth == WORKING:
        return 0
    return price(table, who, berth) * (sailing["jumps"] - bool(_ticket(table, who, berth)))


def price(table: Table, who: Character, berth: str) -> int:
    """Of one jump."""
    full = table.rules.week.fares.berths[berth].cr
    return (
        full * table.rules.careers.merchants.stand_by.percent // 100
        if _stands_by(table, who, berth)
        else full
    )


def _stands_by(table: Table, who: Character, berth: str) -> bool:
    """A former merchant may have an empty stateroom cheaply."""
    merchant = any(service.career == "merchants" for service in who.careers)
    return merchant and berth == table.rules.careers.merchants.stand_by.berth


def sensible_berth(table: Table, who: Character, sailing: Sailing) -> str | None:
    """The cheapest that they can well afford. Nobody sensible takes a low berth's odds.

    Someone with money in hand would sooner use a ticket than work, and a rich party would sooner pay.
    """
    warm = [berth for berth in reversed(sailing["berths"]) if berth != "low"]
    costs = {berth: fare(table, who, sailing, berth) for berth in warm}
    within_means = [berth for berth, cost in costs.items() if not cost or can_spare(table, who, 2 * cost)]
    rich = wealth(table) >= table.rules.story.means.above_wages
    at_ease = [it for it in within_means if it != WORKING and (rich or not costs[it])]
    return min(
        at_ease if at_ease and is_comfortable(table, who) else within_means,
        key=costs.__getitem__,
        default=None,
    )


def _berth_words(table: Table, who: Character, sailing: Sailing, berth: str) -> str:
    cost = fare(table, who, sailing, berth)
    way = "ticket" if berth != WORKING and not cost else "cash"
    paid = table.say(
        f"passage.price.{'stand_by' if cost and _stands_by(table, who, berth) else way}", cost=cost
    )
    wakes = percent(revival_chance(table, who.scores["End"], sailing["medic"])) if berth == "low" else ""
    words = table.say(f"passage.berth.{berth}", price=paid, wakes=wakes, post=sailing["post"])
    charge = _excess_baggage(table, who, berth)[1]
    return table.say("passage.with_baggage", berth=words, cost=charge) if charge else words


def berths_for(table: Table, who: Character, sailing: Sailing) -> list[str]:
    """Those that they, or a companion, can pay for."""
    return [it for it in sailing["berths"] if can_pay(table, richest(table), fare(table, who, sailing, it))]


def berth_fields(table: Table, sailing: Sailing) -> list[Field]:
    """One select for each traveller, named by their id. Low is the default only where it is all there is."""
    berths = {who.id: berths_for(table, who, sailing) for who in party(table)}
    return [
        Field(
            id=who.id,
            label=table.say("passage.berth_for", who=who),
            kind="select",
            choices={berth: _berth_words(table, who, sailing, berth) for berth in berths[who.id]},
            default=sensible_berth(table, who, sailing)
            or min(berths[who.id], key=lambda berth: (berth == "low", berth == "high")),
        )
        for who in party(table)
    ]


def book(table: Table, sailing: Sailing, berths: dict[str, str]) -> None:
    """`berths` are by traveller. Those who travel alike share a line in the journal."""
    to = table.get(World, sailing["to"])
    alike: dict[tuple[str, int], list[Character]] = {}
    for who in party(table):
        alike.setdefault((berths[who.id], _pay(table, who, sailing, berths[who.id])), []).append(who)
    for (berth, cost), some in alike.items():
        way = WORKING if berth == WORKING else "paid" if cost else "ticket"
        table.log(
            f"passage.{'booked_together' if some[1:] else 'booked'}.{way}",
            kind="travel",
            who=[first_name(it) for it in some],
            travellers=some,
            berth=berth,
            cost=cost,
            to=to,
            ship=sailing["name"],
            type=sailing["type"],
            post=sailing["post"],
        )
    for who in party(table):
        _weigh_baggage(table, who, berths[who.id])


def _pay(table: Table, who: Character, sailing: Sailing, berth: str) -> int:
    """Purses may be pooled (ruling A5), so a companion pays for whoever cannot."""
    cost, to = fare(table, who, sailing, berth), table.get(World, sailing["to"])
    if berth != WORKING and (ticket := _ticket(table, who, berth)):
        take(table, who, ticket)
    payer = who if can_pay(table, who, cost) else richest(table)
    memo = table.say("passage.memo" if payer is who else "passage.memo_for", berth=berth, to=to, who=who)
    spend(table, payer, cost, kind="passage", memo=memo)
    return cost


def _excess_baggage(table: Table, who: Character, berth: str) -> tuple[int, int]:
    """In kilograms, and in credits."""
    week = table.rules.week
    allowance = week.fares.berths["high" if berth == WORKING else berth].baggage_kg
    excess = max(0, int(sum(item.kg * item.quantity for item in who.kit)) - allowance)
    return excess, excess * week.sailings.excess_baggage_per_kg


def _weigh_baggage(table: Table, who: Character, berth: str) -> None:
    excess, charge = _excess_baggage(table, who, berth)
    if charge:
        table.ledger.debit(who, charge, kind="passage", memo=table.say("passage.excess_memo"))
        table.log("passage.excess", kind="money", who=who, kg=excess, cost=charge)


def _ticket(table: Table, who: Character, berth: str) -> Item | None:
    return holding(who, table.rules.week.fares.berths[berth].ticket)
