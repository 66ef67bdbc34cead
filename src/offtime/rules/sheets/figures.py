"""A sheet's characteristics, age and money, from the facts that were found on it."""

from collections import defaultdict

from offtime.model.character import HIGHEST_SCORE, STATS, Character, Stat
from offtime.model.ehex import ehex
from offtime.model.errors import quoted
from offtime.model.money import cr
from offtime.rules.sheets.facts import Fact, credits, number, profile, score
from offtime.rules.sheets.reading import Reading, Way

OLDEST = 999
MONTHS = 12
Facts = defaultdict[str, list[Fact]]


def by_kind(facts: list[Fact]) -> Facts:
    kinds: Facts = defaultdict(list)
    for fact in facts:
        kinds[fact.kind].append(fact)
    return kinds


def read_scores(reading: Reading, facts: Facts) -> None:
    """From a UPP, or from all six by name. A sheet that has both must agree with itself."""
    table = reading.table
    named = {stat: facts[stat][0] for stat in STATS if facts[stat]}
    given = [(it.typed, profile(it.value)) for it in facts["upp"][:1]]
    whole = [score(it.more or it.value) for it in named.values()]
    typed = " ".join(it.typed for it in named.values())
    if len(named) == len(STATS):
        given.append((typed, whole))
    if not given:
        bad = typed or next((it.value for it in facts["bad upp"]), "")
        reading.who.scores |= dict(zip(named, map(_playable, whole), strict=True))
        reading.lacks["upp"] = bad and table.say("sheet.bad_upp", typed=quoted(bad))
        reading.fact(bad, "upp", reading.who.upp, reading.lacks["upp"] or table.say("sheet.why.no_upp"))
        return
    _read_profile(reading, given, facts["upp"][0].more if facts["upp"] else "")
    hurt = {stat: score(it.more) - score(it.value) for stat, it in named.items() if it.more}
    read_wounds(reading, " ".join(named[stat].typed for stat in hurt), hurt)
    unused = [*named.values()] if len(named) < len(STATS) else []
    _noted(
        reading, [*unused, *(it for stat in STATS for it in facts[stat][1:] if it.value != named[stat].value)]
    )


def read_wounds(reading: Reading, typed: str, lost: dict[Stat, int]) -> None:
    who = reading.who
    if lost := {stat: min(it, who.scores[stat]) for stat, it in lost.items() if it > 0 and stat in STATS[:3]}:
        who.wounds = lost
        reading.fact(typed, "wounds", [f"{stat} −{it}" for stat, it in lost.items()])


def _read_profile(reading: Reading, given: list[tuple[str, list[int]]], psi: str) -> None:
    table, (typed, scores) = reading.table, given[0]
    ways = {"".join(ehex(_playable(it)) for it in scores): scores for _, scores in given}
    notes = [table.say("sheet.why.two_upps")] * (len(ways) > 1)
    notes += [table.say("sheet.why.score", most=HIGHEST_SCORE)] * (scores != [*map(_playable, scores)])
    reading.who.scores = dict(zip(STATS, map(_playable, scores), strict=True))

    def way(upp: str) -> Way:
        def take(who: Character) -> None:
            who.scores = dict(zip(STATS, map(_playable, ways[upp]), strict=True))

        return Way(table.say("sheet.became.upp", value=upp), take)

    reading.add(
        "; ".join(it for it, _ in given) if ways.keys() - {reading.who.upp} else typed,
        *map(way, ways),
        note=" ".join(notes),
    )
    if psi:
        reading.add(
            f"-{psi}",
            reading.as_note(f"Psi {psi}"),
            note=table.say("sheet.why.psi_digit", upp=reading.who.upp),
        )


def _playable(score: int) -> int:
    return min(max(score, 1), HIGHEST_SCORE)


def read_age(reading: Reading, facts: Facts) -> bool:
    """False if the sheet gives none."""
    who, ages = reading.who, [it for it in facts["died"] + facts["age"] if it.value]
    first = next((it for it in ages if 0 < int(it.value) <= OLDEST), None)
    if first:
        who.age = int(first.value)
        reading.fact(first.typed, "age", who.age)
    for fact in facts["died"][:1]:
        who.alive = False
        reading.fact(fact.typed, "dead", "", reading.table.say("sheet.why.dead"))
    _noted(reading, [it for it in ages if not first or int(it.value) != who.age])
    return bool(first)


def read_cash(reading: Reading, facts: Facts) -> bool:
    """Sums among the benefits add up, unless the sheet has a purse that must already hold them."""
    table, who = reading.table, reading.who
    purses, benefits = _sums(reading, facts["cash"]), _sums(reading, facts["benefit"])
    if not purses and not benefits:
        return False
    amounts = [amount for _, amount in purses] or [sum(amount for _, amount in benefits)]
    counted = purses or benefits
    typed = ", ".join(fact.typed for fact, _ in counted)

    def way(amount: int) -> Way:
        return Way(table.say("sheet.became.cash", value=amount), lambda who: setattr(who, "cash", amount))

    among = [*dict.fromkeys([*amounts, sum(amounts)])] if len({*amounts}) > 1 else amounts[:1]
    notes = [table.say("sheet.why.two_sums" if purses else "sheet.why.added")] * (
        len(among if purses else counted) > 1
    )
    notes += [table.say("sheet.why.point")] * any("." in fact.value[-4:-3] for fact, _ in counted)
    who.cash = amounts[0]
    reading.add(typed, *map(way, among), note=" ".join(notes))
    for fact, amount in benefits if purses else ():
        reading.add(
            fact.typed,
            reading.as_note(fact.typed),
            _paying(reading, -amount),
            note=table.say("sheet.why.in_purse"),
        )
    return True


def read_dues(reading: Reading, facts: Facts) -> None:
    """A pension, a bounty, debts, and what is paid of a ship. The careers and the ship are read first."""
    table, who = reading.table, reading.who
    pensions, bounties = _sums(reading, facts["pension"] + facts["income"]), _sums(reading, facts["bounty"])
    for fact, amount in pensions[:1]:
        _read_pension(reading, fact, abs(amount))
    for fact, amount in bounties[:1]:
        who.careers[-1].bounty = abs(amount)
        reading.fact(fact.typed, "bounty", abs(amount))
    _noted(reading, [fact for sums in (pensions, bounties) for fact, amount in sums if amount != sums[0][1]])
    for fact, amount in _sums(reading, facts["debt"]):
        if amount:
            reading.add(
                fact.typed,
                reading.as_note(fact.typed),
                _paying(reading, abs(amount)),
                note=table.say("sheet.why.debt"),
            )
    _read_mortgage(reading, facts["paid"] + facts["unpaid"])
    _noted(reading, facts["psi"], "sheet.why.no_rule")
    _noted(reading, facts["rise"], "sheet.why.rise")
    _noted(
        reading,
        [it for kind in [*facts] if kind.startswith("bad ") and kind != "bad upp" for it in facts[kind]],
        "sheet.why.stray",
    )


def _read_pension(reading: Reading, fact: Fact, amount: int) -> None:
    """A sum by the year or the month that is not called a pension could as well be a wage or a bill."""
    table, monthly, unnamed = reading.table, "mo" in fact.more.lower(), fact.kind == "income"
    amount *= MONTHS if monthly else 1

    def retire(who: Character) -> None:
        max(who.careers, key=lambda it: it.terms).pension = amount

    ways = [
        Way(table.say("sheet.became.pension", value=amount), retire),
        *[reading.as_note(fact.typed)] * unnamed,
    ]
    notes = [table.say("sheet.why.income")] * unnamed + [table.say("sheet.why.monthly")] * monthly
    # Pensions are yearly, and bills monthly.
    reading.add(fact.typed, *(ways[::-1] if monthly else ways), note=" ".join(notes))


def _read_mortgage(reading: Reading, facts: list[Fact]) -> None:
    who, whole = reading.who, reading.table.rules.careers.muster.ship_mortgage_years
    for fact in facts[:1] if who.ship else ():
        years = min(number(fact.value), whole)
        who.ship_years_paid = years if fact.kind == "paid" else whole - years
        reading.fact(fact.typed, "paid", who.ship_years_paid)
    _noted(reading, facts[1:] if who.ship else facts, "sheet.why.stray")


def _paying(reading: Reading, amount: int) -> Way:
    label = reading.table.say(
        "sheet.became.taken" if amount > 0 else "sheet.became.added", value=cr(abs(amount))
    )
    return Way(label, lambda who: setattr(who, "cash", who.cash - amount))


def _sums(reading: Reading, facts: list[Fact]) -> list[tuple[Fact, int]]:
    sums = [(fact, credits(fact.value)) for fact in facts]
    _noted(reading, [fact for fact, amount in sums if amount is None], "sheet.why.bad_sum")
    return [(fact, amount) for fact, amount in sums if amount is not None]


def _noted(reading: Reading, facts: list[Fact], why: str = "sheet.why.again") -> None:
    for fact in facts:
        reading.add(fact.typed, reading.as_note(fact.typed), note=reading.table.say(why))
