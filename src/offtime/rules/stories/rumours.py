"""Box 11: hearing a rumour. Its kind would give away its truth, so the matrix is rolled in secret.

A rumour is hearsay: a line in the journal, which can be followed up for some weeks. It becomes a thread only
when something comes of it, or when the player makes it one.
"""

from itertools import product

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.story import Story, Tip
from offtime.model.world import World
from offtime.rulebook.schemas.rumours import HEARSAY, LATEST, PAYOFFS, Frame, Kind
from offtime.rules.core.cast import appear
from offtime.rules.core.circle import at_large, likeliest
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.core.names import roll_ship_name
from offtime.rules.core.sparks import edited, fitting, pick_spark, rolled_again, spark_options
from offtime.rules.core.threads import running
from offtime.rules.core.travel import destination
from offtime.rules.stories.drawing import may_be_comic, note_tone
from offtime.rules.stories.ending import end_thread, take_aim
from offtime.rules.stories.playing import start
from offtime.rules.stories.slots import narrate, stock, worded
from offtime.rules.stories.subjects import about_open_business


@step("rumour.hear")
def hear(table: Table) -> None:
    if about_open_business(table, "rumour"):
        return
    rules = table.rules.rumours
    column, row = (table.roll("rumour matrix", "1D", secret=True) for _ in range(2))
    name = rules.matrix.kinds[rules.matrix.rows[row - 1][column - 1]]
    kind, locals_, near = rules.worth.kinds[name], _locals(table), destination(table)
    jobs = running(table, lambda it: it.hex == table.now.hex and "twist" in it.cast)
    cues = [word for word, there in (("neighbour", near), ("person", locals_), ("job", jobs)) if there]
    if not (id := _frame_for(table, kind, near, cues)):
        return
    frame, goods = rules.stock.frames[id], table.pick("goods", [*table.rules.ship.trade.goods.rows.values()])
    rumour, about = Story(plot=HEARSAY + id, occasion="rumour"), near if near and frame.far else table.world
    cast = rumour.cast
    truth = "trap" if kind.trap else "true" if table.chance("true", kind.true) else "false"
    cast.picks.update(truth=truth, kind=name)
    cast.words.update(goods=goods.name, ship=roll_ship_name(table))
    cast.keys["world"] = about.key
    if near and "neighbour" in frame.needs:
        cast.keys["near"] = near.key
    if "person" in frame.needs:
        cast.keys["person"] = locals_[0].key
    if "job" in frame.needs:
        rumour.parent = table.pick("job", jobs).id
    start(table, rumour, table.get(Story, rumour.parent).cast if rumour.parent else None)
    rumour.cues.append(LATEST)
    rumour.tip = Tip(frame.payoff, about.hex, goods.id) if truth == "true" else None
    rumour.due = (
        table.now.day + table.roll("days", rules.worth.days, secret=True) + rules.worth.days_far * frame.far
    )
    rumour.text = worded(table, rumour, stock(table, "rumour.thread").replace("{talk}", frame.text))
    _tell(table, rumour, frame, locals_)
    if asked_to_stop(table):
        table.then(consider, thread_id=rumour.id)


@step("rumour.consider", about=Story)
def consider(table: Table, thread_id: str) -> None:
    """For a player who has asked to stop at this box."""
    rumour = table.get(Story, thread_id)
    options = [table.option(f"rumour.consider.{way}") for way in ("pass", "keep", "forget")]
    answer = table.ask("rumour.consider", [*options, *spark_options(table, rumour.text)], pace="routine")
    if (words := edited(table, answer, rumour.text)) == rumour.text:
        table.then(consider, thread_id=thread_id)
        return
    if words:
        rumour.text = rumour.call = words
        rumour.cues.append("edited")
    if words or answer.option == "keep":
        take_aim(table, rumour, rumour.text)
    elif answer.option != "pass":
        end_thread(table, rumour, "dropped")
        if rolled_again(table, answer):
            table.then(hear)


def _frame_for(table: Table, kind: Kind, near: World | None, cues: list[str]) -> str:
    """One that has not been heard, even if it is of another kind."""
    stock, comic = table.rules.rumours.stock, may_be_comic(table)
    tone = f"tone.{table.settings.tone}"
    for again, payoffs in product((False, True), (kind.payoffs, PAYOFFS)):
        # The payoff comes first, so that one with many frames does not crowd out the rest.
        for payoff in table.shuffled("payoff", payoffs):
            ids = fitting(table, stock.about[payoff, False], also=[*cues, tone])
            ids += fitting(table, stock.about[payoff, True], world=near, also=[tone]) if near else []
            ids = [id for id in ids if comic or stock.frames[id].tone != "light"]
            if ids and (id := table.draw(f"rumour.{payoff}", ids, again=again)):
                return id
    return ""


def _locals(table: Table) -> list[Person]:
    """Up to two people on this world whom the party has met, though not today."""
    now = table.now
    here = {id: face for id, face in at_large(table).items() if face.at == now.hex and face.seen < now.day}
    return [person for person in likeliest(table, here, 2) if person.seen_at]


def _tell(table: Table, rumour: Story, frame: Frame, locals_: list[Person]) -> None:
    rules, cast = table.rules.rumours, rumour.cast.keys.values()
    friends = [it for it in locals_ if it.key not in cast and min([0, *it.attitudes.values()]) >= 0]
    if friends and table.chance("a friend tells it", rules.worth.friend_tells_percent):
        teller = stock(table, "rumour.from_a_friend")
        appear(table, friends[0], table.say("rumour.appearance"))
    else:
        teller = pick_spark(table, "teller", rules.tellers.say).text
    template = teller.replace("{rumour}", frame.text)
    narrate(table, rumour, template, liner=roll_ship_name(table), friend=friends and friends[0])
    note_tone(table, table.rules.plots[rumour.plot])
