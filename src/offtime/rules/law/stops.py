"""The throw to avoid the law, and the stop that follows a miss (rulings A26 and A27)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.fight import Fight
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.rules.combat.carrying import is_policed, settle_habit
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.cast import remember, someone
from offtime.rules.core.forms import invite_telling, wants_every_result
from offtime.rules.core.holding import hold_for
from offtime.rules.core.means import notice
from offtime.rules.core.party import anyone, first_names, present, richest
from offtime.rules.core.purse import can_spare
from offtime.rules.core.reactions import react
from offtime.rules.core.record import add_to_record, offences
from offtime.rules.core.tasks import bribe_dm, is_reported, skill_throw
from offtime.rules.core.tips import forewarned
from offtime.rules.core.troubles import troubles_here
from offtime.rules.core.ways import Price, offer_ways, way
from offtime.rules.law.charges import (
    Charge,
    by_searching,
    charge,
    fine_for,
    in_plain_view,
    penalty_in_words,
    sentence,
    still_offences,
)


@step("law.check", dice="tasks")
def check(table: Table, offence: str = "", who_id: str = "") -> None:
    """`offence` is a charge in the rulebook that the traveller `who_id` has just laid themselves open to."""
    if not is_policed(table):
        if wants_every_result(table):
            table.log("law.nobody", kind="quiet", world=table.world)
        return
    settle_habit(table)
    if table.throw(
        table.name("law.throw.avoid"), table.world.law + sum(it.law for it in troubles_here(table))
    ):
        if offence or wants_every_result(table):
            table.log("law.got_away" if offence else "law.avoided", kind="quiet", party=first_names(table))
    elif offence or not forewarned(table, "law"):
        hold_for(table, stop, offence=offence, who_id=who_id)


@step("law.stop", dice="tasks", aside="dice", when=lambda table: is_policed(table) and not table.all(Fight))
def stop(table: Table, offence: str = "", who_id: str = "") -> None:
    rules, party = table.rules.action.law, first_names(table)
    settle_habit(table)
    officer = someone(table, rules.officer, table.say("law.what", party=party), greet=False)
    table.log(
        "law.called" if offence else "law.stopped",
        officer=officer,
        role=officer.role,
        party=party,
        pretext=table.say("law.pretext"),
    )
    record = max(offences(table, who) for who in present(table))
    reaction = react(
        table, officer, dms=[DM(table.say("law.dm.record"), max(-record, rules.worst_record_dm))]
    )
    charges = [
        charge(table, offence, who) for who in present(table) if who.id == who_id and offence in rules.charges
    ]
    charges += in_plain_view(table)
    searched = bool(charges or record) or reaction.total <= rules.searches
    charges += by_searching(table) if searched else []
    if not charges and reaction.total <= rules.invents_a_charge:
        charges = [charge(table, "invented", anyone(table))]
    said = (
        "charged"
        if charges
        else "helpful"
        if reaction.total >= rules.helpful
        else "searched"
        if searched
        else "waved_on"
    )
    said = "invented" if charges and charges[0]["kind"] == "invented" else said
    what = list(dict.fromkeys(it["offence"] for it in charges))
    table.log(f"law.{said}", officer=officer, word=reaction.word, party=party, offences=what)
    if charges:
        hold_for(table, plead, officer_id=officer.id, charges=charges, reaction=reaction.total)
    asked = "charged" if charges else said
    invite_telling(table, f"law.stop.ask.{asked}", who=anyone(table), officer=officer)
    if said == "helpful":
        remember(table, officer, 1, table.say("law.memory.chatted", party=party, officer=officer))
        if reaction.total >= rules.gossips:
            table.then_named(*table.rules.week.on_gossip)


@step("law.plead", dice="tasks")
def plead(table: Table, officer_id: str, charges: list[Charge], reaction: int) -> None:
    """One way out may be tried. Admin risks nothing, so it is the default unless another is likelier."""
    charges = [it for it in still_offences(table, charges) if it["who"] in table.now.party]
    if not charges:
        return
    rules, officer = table.rules.action.law, table.get(Person, officer_id)
    payer, bribe = richest(table), share(sum(fine_for(table, it) for it in charges), rules.bribe_percent)
    bribe = share(bribe, notice(table).officials)
    price = Price(bribe, payer, "bribe", table.say("law.memo.bribe", officer=officer), only_if_won=True)
    kinds = ["admin", "streetwise", "bribery", *["forgery"] * all(it["kind"] == "papers" for it in charges)]
    ways = []
    for kind in kinds:
        attempt, paid = skill_throw(table, kind, dms=_dms(table, kind, charges, reaction)), kind == "bribery"
        sensible = kind == "admin" or (attempt.chance > 0.5 and (not paid or can_spare(table, payer, bribe)))
        if attempt.chance:
            ways.append(way(table, f"law.plead.{kind}", attempt, price if paid else None, appeal=sensible))
    ways += [
        way(table, "law.plead.submit", appeal=0.001),
        way(table, "law.plead.resist", appeal=0, officer=officer),
    ]
    taken = offer_ways(
        table,
        "law.plead",
        ways,
        officer=officer,
        offences=list(dict.fromkeys(it["offence"] for it in charges)),
        penalty=penalty_in_words(table, charges),
    )
    if taken.id == "resist":
        _resist(table, officer, charges)
    elif not taken.who:
        sentence(table, officer, charges)
    elif taken.won:
        _tell(table, f"{taken.id}_worked", officer, taken.who, bribe)
    else:
        _tell(table, f"{taken.id}_failed", officer, taken.who, bribe)
        if taken.id == "bribery" and is_reported(table):
            table.log("law.reported", officer=officer)
            charges = [*charges, charge(table, "bribery", taken.who)]
        cheek = taken.id in ("streetwise", "forgery")
        sentence(table, officer, charges, rules.cheek_percent if cheek else 100)


def _dms(table: Table, kind: str, charges: list[Charge], reaction: int) -> list[DM]:
    """Money does not care how grave the charge is."""
    if kind == "bribery":
        return [bribe_dm(table, reaction)]
    gravest = min(table.rules.action.law.charges[it["kind"]].dm for it in charges)
    return [DM(table.say("law.dm.charge"), gravest)]


def _tell(table: Table, result: str, officer: Person, who: Character, bribe: int) -> None:
    table.log(f"law.plea.{result}", officer=officer, who=who, bribe=bribe)
    if change := table.rules.action.law.feelings.get(result):
        remember(table, officer, change, table.say(f"law.memory.{result}", who=who, officer=officer), who)


def _resist(table: Table, officer: Person, charges: list[Charge]) -> None:
    rules, party = table.rules.action.law, first_names(table)
    table.log("law.resisted", party=party, officer=officer)
    remember(
        table,
        officer,
        rules.feelings["resisted"],
        table.say("law.memory.resisted", party=party, officer=officer),
    )
    made = [id for id in rules.sidearms if table.rules.gear.wares[id].tl <= table.world.tech]
    start_fight(
        table,
        rules.officer,
        rules.patrol,
        weapon=(made or rules.sidearms[:1])[-1],
        leader=officer,
        face_to_face=True,
        then=after_resisting.name,
        then_args={
            "officer_id": officer.id,
            "charges": charges,
            "who_ids": [who.id for who in present(table)],
        },
    )


@step("law.after_resisting", dice="tasks")
def after_resisting(
    table: Table, officer_id: str, charges: list[Charge], who_ids: list[str], outcome: str
) -> None:
    officer, survivors = table.get(Person, officer_id), [it for it in present(table) if it.id in who_ids]
    kinds = ["resisting"] if officer.alive else ["resisting", "killing"]
    if outcome == "lost":
        more = [charge(table, it, who) for who in survivors for it in kinds]
        sentence(table, officer, still_offences(table, charges) + more)
        return
    for who in survivors:
        add_to_record(table, who, table.say(f"law.offence.{kinds[-1]}"))
