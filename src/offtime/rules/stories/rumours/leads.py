"""Following up a rumour: a false one is exploded, a true one pays off, and a trap bites."""

from collections.abc import Callable
from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.ship import Ship
from offtime.model.thread import Thread
from offtime.rulebook.prose import fill
from offtime.rules.core.attempts import best_attempt, pay_party, suffer
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.kit import from_price_list, give, holding, one_off
from offtime.rules.core.party import richest
from offtime.rules.core.purse import can_pay, can_spare, spend
from offtime.rules.core.threads import close_thread
from offtime.rules.core.wording import fresh, named_in
from offtime.rules.stories.jobs.endings import come_to_blows
from offtime.rules.stories.jobs.offers import verdict_on
from offtime.rules.stories.rumours.hearing import frame_of, just_heard, rumour_slots

Slots = dict[str, Any]


@step("rumour.follow")
def follow(table: Table, thread_id: str) -> None:
    rumour = table.get(Thread, thread_id)
    frame = frame_of(table, rumour.facts)
    if "{who" not in frame.text:
        rumour.facts["who"] = rumour.facts.get("pursuer", rumour.facts["who"])
    slots = rumour_slots(table, rumour.facts)
    truth = str(rumour.facts["truth"])
    if "person" in slots and not (slots["person"].alive and slots["person"].at == table.now.hex):
        close_thread(table, rumour, "dropped")
        table.log("rumour.too_late", kind="thread", thread=rumour, **slots)
        return
    talk = f"“{rumour.text.rstrip('.')}”" if "edited" in rumour.facts else fill(" " + frame.text, slots)[1:]
    found = (
        "" if truth == "trap" or "edited" in rumour.facts else frame.true if truth == "true" else frame.false
    )
    opening = fresh(table, "rumour.followed." + ("at_once" if just_heard(table, rumour) else "later"))
    opening = fill(opening, {"talk": talk, "who": slots["who"]})
    verdict = fresh(table, f"rumour.verdict.{truth}")
    line = f"{{opening}} {verdict} {found}".strip()
    table.write("thread", line, opening=opening, thread=rumour, **named_in(frame.text + found, slots))
    close_thread(table, rumour, "done" if truth == "true" else "failed")
    if truth == "trap":
        _spring_the_trap(table, slots)
    elif truth == "true":
        _PAYOFFS.get(frame.payoff, _confirm)(table, rumour, slots)
    elif frame.payoff == "person":
        appear(table, slots["person"], table.say("rumour.person.appearance"))
        remember(table, slots["person"], -1, table.say("rumour.person.offended", **slots))


def _confirm(table: Table, rumour: Thread, slots: Slots) -> None:
    """A price, a wage or a danger: the thread stays open, since that is what the other rules look for."""
    rumour.status, rumour.closed, rumour.pursue, rumour.hex = "open", 0, "", str(rumour.facts["hex"])
    rumour.due = max(rumour.due or 0, table.now.day + table.rules.rumours.worth.days_once_confirmed)
    rumour.text = table.say("rumour.confirmed", text=rumour.text)


def _price(table: Table, rumour: Thread, slots: Slots) -> None:
    """With no hold to fill, the news itself is what there is to sell."""
    if table.find(Ship):
        _confirm(table, rumour, slots)
    else:
        _earn(table, "tip", table.rules.rumours.worth.tip_fee, slots)


def _lore(table: Table, rumour: Thread, slots: Slots) -> None:
    _earn(table, "lore", table.rules.rumours.worth.lore_fee, slots)


def _earn(table: Table, what: str, dice: str, slots: Slots) -> None:
    pay = table.roll(table.name(f"rumour.{what}.memo"), dice)
    pay_party(table, pay, kind="windfall", memo=table.say(f"rumour.{what}.memo"))
    table.log(f"rumour.{what}.paid", kind="money", pay=pay, who=slots["who"], goods=slots["goods"])


def _job(table: Table, rumour: Thread, slots: Slots) -> None:
    table.then_named("patron.meet", keen=True)


def _person(table: Table, rumour: Thread, slots: Slots) -> None:
    appear(table, slots["person"], table.say("rumour.person.appearance"))
    remember(table, slots["person"], 2, table.say("rumour.person.grateful", **slots))


def _edge(table: Table, rumour: Thread, slots: Slots) -> None:
    job = table.get(Thread, str(rumour.facts["job"]))
    if job.status == "open":
        job.facts["edge"] = int(job.facts["edge"]) + table.rules.jobs.terms.edge
    key = verdict_on(table, job.facts) if job.status == "open" else "late"
    table.log(f"rumour.edge.{key}", kind="job", thread=job, patron=slots["patron"])


def _find(table: Table, rumour: Thread, slots: Slots) -> None:
    table.then(fetch, thread_id=rumour.id)


def _bargain(table: Table, rumour: Thread, slots: Slots) -> None:
    table.then(bargain, thread_id=rumour.id)


_PAYOFFS: dict[str, Callable[[Table, Thread, Slots], None]] = {
    "shortage": _price,
    "glut": _price,
    "lore": _lore,
    "job": _job,
    "person": _person,
    "edge": _edge,
    "find": _find,
    "bargain": _bargain,
}


@step("rumour.fetch")
def fetch(table: Table, thread_id: str) -> None:
    rumour = table.get(Thread, thread_id)
    frame, worth = frame_of(table, rumour.facts), table.rules.rumours.worth
    attempt = best_attempt(table, frame.by)
    who = attempt.who
    if not table.confirm("rumour.fetch", default=True, odds=attempt.odds(table)):
        table.log("rumour.find.left", kind="thread", who=who, thread=rumour)
    elif not attempt.throw(table):
        table.log("rumour.find.missed", kind="thread", who=who, thread=rumour)
        suffer(table, who, "days", offence="", memo="")
    elif frame.prize:
        give(who, one_off(table, frame.prize, "curio", table.roll("worth", worth.find, secret=True)))
        table.log("rumour.find.prize", kind="thread", who=who, prize=frame.prize, thread=rumour)
    else:
        _earn(table, "find", worth.find, {"who": who, "goods": ""})


@step("rumour.bargain")
def bargain(table: Table, thread_id: str) -> None:
    frame = frame_of(table, table.get(Thread, thread_id).facts)
    ware, who = table.rules.gear.wares[frame.ware], richest(table)
    price = share(ware.cr, frame.percent)
    slots: Slots = {"who": who, "ware": ware, "price": price, "usual": ware.cr}
    wanted = can_spare(table, who, price) and not holding(who, frame.ware)
    if not can_pay(table, who, price):
        table.log("rumour.bargain.too_dear", kind="shop", **slots)
    elif table.confirm("rumour.bargain", default=wanted, **slots):
        spend(table, who, price, kind="purchase", memo=ware.name)
        give(who, from_price_list(table, frame.ware))
        table.log("rumour.bargain.bought", kind="shop", **slots)
    else:
        table.log("rumour.bargain.passed", kind="shop", **slots)


def _spring_the_trap(table: Table, slots: Slots) -> None:
    who, world = slots["who"], table.world
    traps = ["pitfall", *["ambush", "swindle"] * bool(world.population)]
    trap = table.pick("trap", traps + ["police"] * bool(world.population and world.law))
    table.log(f"rumour.trap.{trap}", kind="thread", who=who)
    if trap == "ambush":
        come_to_blows(table, table.say("rumour.trap.foe"), then=robbed.name)
    elif trap == "swindle":
        robbed.rule(table, "lost")
    else:
        offence = table.say("rumour.trap.offence")
        suffer(table, who, "law" if trap == "police" else "wound", offence=offence, memo=offence)


@step("rumour.robbed")
def robbed(table: Table, outcome: str) -> None:
    who = richest(table)
    if outcome == "lost" and table.ledger.balance(who) > 0:
        memo = table.say("rumour.trap.memo")
        loss = min(table.roll(memo, table.rules.rumours.worth.swindle), table.ledger.balance(who))
        table.ledger.debit(who, loss, kind="theft", memo=memo)
        table.log("rumour.trap.lost", kind="money", who=who, loss=loss)
