"""Box 11: hearing a rumour. Its kind would give away its truth, so the matrix is rolled in secret."""

from itertools import product
from typing import Any, get_args

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.rumours import Frame, Kind, Payoff
from offtime.rules.core.cast import appear
from offtime.rules.core.circle import faces, likeliest
from offtime.rules.core.names import roll_ship_name
from offtime.rules.core.party import anyone, present
from offtime.rules.core.sparks import (
    MOST_RECENT,
    edited,
    fitting,
    pick_spark,
    recent_sparks,
    rolled_again,
    spark_options,
)
from offtime.rules.core.threads import close_thread, open_thread, open_threads
from offtime.rules.core.wording import fresh, named_in
from offtime.rules.stories.jobs.missions import Facts, destination, slots_of

MOST_REMEMBERED = 150


@step("rumour.hear")
def hear(table: Table) -> None:
    rules = table.rules.rumours
    column, row = (table.roll("rumour matrix", "1D", secret=True) for _ in range(2))
    name = rules.matrix.kinds[rules.matrix.rows[row - 1][column - 1]]
    kind = rules.worth.kinds[name]
    locals_ = _locals(table)
    facts = _particulars(table, kind, locals_)
    truth = "trap" if kind.trap else "true" if table.chance("true", kind.true) else "false"
    facts.update(kind=name, truth=truth)
    frame, slots = frame_of(table, facts), rumour_slots(table, facts)
    days = table.roll("days", rules.worth.days, secret=True) + rules.worth.days_far * frame.far
    rumour = open_thread(
        table,
        "rumour",
        table.say("rumour.thread", talk=fill(" " + frame.text, slots)[1:]),
        hex=table.now.hex,
        due=table.now.day + days,
        person=str(facts.get("person", "")),
        pursue="rumour.follow",
        facts=facts,
    )
    _tell(table, rumour, frame, slots, locals_)
    table.get(Week).done.append(_heard(table, rumour, 0))
    table.then(consider, thread_id=rumour.id)


def just_heard(table: Table, rumour: Thread) -> bool:
    """In the box before this one, with nothing done since, and no other just before it to mistake it for."""
    done = table.get(Week).done
    return _heard(table, rumour, 1) in done[-2:-1] and not any(it.startswith("heard:") for it in done[-3:-2])


def _heard(table: Table, rumour: Thread, boxes_ago: int) -> str:
    return f"heard:{rumour.id}:{len(table.get(Week).trail) - boxes_ago}"


@step("rumour.consider")
def consider(table: Table, thread_id: str) -> None:
    rumour = table.get(Thread, thread_id)
    options = [table.option(f"rumour.consider.{way}") for way in ("keep", "forget")]
    answer = table.ask("rumour.consider", [*options, *spark_options(table, rumour.text)], pace="routine")
    if words := edited(table, answer, thread=rumour):
        rumour.text, rumour.facts["edited"] = words, 1
    elif answer.option != "keep":
        close_thread(table, rumour, "dropped")
        if rolled_again(table, answer):
            table.then(hear)


def frame_of(table: Table, facts: Facts) -> Frame:
    return table.rules.rumours.stock.frames[str(facts["frame"])]


def rumour_slots(table: Table, facts: Facts) -> dict[str, Any]:
    here = present(table)
    slots = slots_of(table, table.get(Thread, str(facts["job"])).facts) if "job" in facts else {}
    slots.update(
        who=next((who for who in here if who.id == facts["who"]), here[0]),
        world=table.get(World, str(facts["hex"])),
        goods=facts["goods_name"],
        ship=facts["ship"],
    )
    if "near" in facts:
        slots["near"] = table.get(World, str(facts["near"]))
    if "person" in facts:
        slots["person"] = table.get(Person, str(facts["person"]))
    return slots


def _particulars(table: Table, kind: Kind, locals_: list[Person]) -> Facts:
    """A frame that suits the kind, and the worlds, goods, people and jobs of this campaign to fill it."""
    near = destination(table)
    jobs = [it for it in open_threads(table, "job") if it.hex == table.now.hex and "mission" in it.facts]
    also = [word for word, there in (("neighbour", near), ("person", locals_), ("job", jobs)) if there]
    id = _frame_for(table, kind, near, also)
    frame = table.rules.rumours.stock.frames[id]
    goods = table.pick("goods", list(table.rules.ship.trade.goods.rows.values()))
    facts: Facts = {
        "frame": id,
        "payoff": frame.payoff,
        "hex": near.hex if near and frame.far else table.now.hex,
        "who": anyone(table).id,
        "goods": goods.id,
        "goods_name": goods.name,
        "ship": roll_ship_name(table),
    }
    if near and "neighbour" in frame.needs:
        facts["near"] = near.hex
    if "person" in frame.needs:
        facts["person"] = locals_[0].id
    if "job" in frame.needs:
        facts["job"] = table.pick("job", jobs).id
    return facts


def _frame_for(table: Table, kind: Kind, near: World | None, also: list[str]) -> str:
    """One not heard lately, even if of another kind. Only a bare rock runs out of those."""
    recent, stock = recent_sparks(table, "rumour"), table.rules.rumours.stock
    # A frame with nothing to fill in reads the same every time, so it rests for longer.
    resting = {*recent.used[-MOST_RECENT:], *stock.invariable.intersection(recent.used)}
    for stale, payoffs in product((resting, set[str]()), (kind.payoffs, get_args(Payoff))):
        # The payoff comes first, so that one with many frames does not crowd out the rest.
        for payoff in table.shuffled("payoff", payoffs):
            ids = fitting(table, stock.about[payoff, False], also=also)
            ids += fitting(table, stock.about[payoff, True], world=near) if near else []
            if unheard := [id for id in ids if id not in stale]:
                id = table.pick("frame", unheard)
                recent.used = [*recent.used, id][-MOST_REMEMBERED:]
                return id
    raise LookupError(f"no rumour fits {table.world.name}")


def _locals(table: Table) -> list[Person]:
    """Up to two people on this world whom the party has met, though not today."""
    now = table.now
    here = {id: face for id, face in faces(table).items() if face.at == now.hex and face.seen < now.day}
    return [person for person in likeliest(table, here, 2) if person.seen_at]


def _tell(table: Table, rumour: Thread, frame: Frame, slots: dict[str, Any], locals_: list[Person]) -> None:
    rules = table.rules.rumours
    friends = [it for it in locals_ if it not in slots.values() and min([0, *it.attitudes.values()]) >= 0]
    if friends and table.chance("a friend tells it", rules.worth.friend_tells_percent):
        teller = fresh(table, "rumour.from_a_friend")
        slots = {**slots, "friend": friends[0]}
        appear(table, friends[0], table.say("rumour.appearance"))
    else:
        teller = pick_spark(table, "teller", rules.tellers.say).text
    template = teller.replace("{rumour}", frame.text)
    table.write("rumour", template, liner=roll_ship_name(table), thread=rumour, **named_in(template, slots))
