"""What an officer finds, and what it costs."""

from typing_extensions import TypedDict

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.thread import Papers
from offtime.rules.combat.carrying import carried
from offtime.rules.core.clock import pass_days
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.kit import is_banned, label
from offtime.rules.core.party import present
from offtime.rules.core.record import add_to_record, offences
from offtime.rules.core.threads import open_threads


class Charge(TypedDict):
    kind: str
    who: str
    offence: str
    """As it reads after "for"."""
    items: list[str]


def charge(table: Table, kind: str, who: Character, items: list[Item] | None = None) -> Charge:
    things = [table.phrase("law.habit.weapon", item=it) for it in items or [] if it.kind != "ammunition"]
    offence = table.say(f"law.offence.{kind}", things=things)
    return Charge(kind=kind, who=who.id, offence=offence, items=[it.id for it in items or []])


def in_plain_view(table: Table) -> list[Charge]:
    """Banned weapons, and papers that are not in order."""
    found = []
    flawed = {it.character for it in open_threads(table, Papers) if it.hex in ("", table.now.hex)}
    for who in present(table):
        banned = [it for it in carried(table, who) if not it.contraband and is_banned(table, it, table.world)]
        if any(item.kind == "weapon" for item in banned):
            found.append(charge(table, "weapon", who, banned))
        if who.id in flawed:
            found.append(charge(table, "papers", who))
    return found


def by_searching(table: Table) -> list[Charge]:
    hidden = ((who, [item for item in who.kit if item.contraband]) for who in present(table))
    return [charge(table, "contraband", who, items) for who, items in hidden if items]


def still_offences(table: Table, charges: list[Charge]) -> list[Charge]:
    """For a queued step, whose charges may have left the rulebook while it waited."""
    if dropped := [it for it in charges if it["kind"] not in table.rules.action.law.charges]:
        table.log("lost.charge", offences=[it["offence"] for it in dropped])
    return [it for it in charges if it not in dropped]


def fine_for(table: Table, it: Charge, percent: int = 100) -> int:
    rules = table.rules.action.law
    fine = rules.charges[it["kind"]].fine * (table.world.law + 1)
    record = offences(table, table.get(Character, it["who"]))
    return share(share(fine, 100 + rules.repeat_percent * record), percent)


def penalty_in_words(table: Table, charges: list[Charge]) -> str:
    rules = [table.rules.action.law.charges[it["kind"]] for it in charges]
    parts = [table.say("law.penalty.fine", fine=sum(fine_for(table, it) for it in charges))]
    parts += [table.say("law.penalty.seizure")] * any(it["items"] for it in charges)
    if jail := "+".join(it.jail for it in rules if it.jail):
        parts.append(table.phrase("law.penalty.jail", dice=jail))
    parts += [table.say("law.penalty.record")] * any(it.recorded for it in rules)
    return table.phrase("law.penalty.all", parts=parts)


def sentence(table: Table, officer: Person, charges: list[Charge], percent: int = 100) -> None:
    """A fine is a bill, booked in full (ruling A6). The rest of the party waits out any days in jail."""
    rules, longest = table.rules.action.law.charges, 0
    for who in present(table):
        own = [it for it in charges if it["who"] == who.id]
        if not own:
            continue
        fine, what = sum(fine_for(table, it, percent) for it in own), [it["offence"] for it in own]
        table.ledger.debit(who, fine, kind="fine", memo=table.say("law.memo.fine", offences=what))
        jail = "+".join(filter(None, (rules[it["kind"]].jail for it in own)))
        days = table.roll(table.name("law.throw.jail"), jail) if jail else 0
        table.log("law.jailed" if days else "law.fined", who=who, officer=officer, fine=fine, days=days)
        if seized := [item for item in who.kit if any(item.id in it["items"] for it in own)]:
            who.kit = [item for item in who.kit if item not in seized]
            table.log("law.seized", who=who, items=[label(table, item) for item in seized])
        if recorded := [it["offence"] for it in own if rules[it["kind"]].recorded]:
            add_to_record(table, who, table.phrase("law.list", parts=recorded))
        longest = max(longest, days)
    if longest:
        invite_telling(table, "telling.turn.jailed")
        pass_days(table, longest, "jail")
