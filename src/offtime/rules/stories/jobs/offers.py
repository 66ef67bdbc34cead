"""An offer of a job: haggling, sizing up the patron, and the player's decision (ruling A23)."""

from dataclasses import replace

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.money import share
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.rulebook.schemas.plots import Plot
from offtime.rules.core.means import notice
from offtime.rules.core.party import present
from offtime.rules.core.purse import is_comfortable
from offtime.rules.core.record import offences
from offtime.rules.core.sparks import edited, rolled_again, spark_options
from offtime.rules.core.tasks import best_task, percent
from offtime.rules.core.threads import open_threads
from offtime.rules.core.ways import Choice, offer_ways, way
from offtime.rules.stories.choices import attempt_at
from offtime.rules.stories.drawing import note_tone
from offtime.rules.stories.effects_on_people import meet
from offtime.rules.stories.ending import take_aim
from offtime.rules.stories.opening import name_the_cause
from offtime.rules.stories.playing import enter, scene_of
from offtime.rules.stories.slots import narrate, slots_for, stock, worded, world_of

FEE_PERCENT, DAYS = "fee_percent", "days"
"""Among a job's sums: what its patron's mood does to the fee, and the days allowed."""
HAGGLE, SIZE_UP = "haggle", "size_up"


@step("job.offer", about=Story)
def offer(table: Table, thread_id: str) -> None:
    job = table.get(Story, thread_id)
    if not job.situation:
        plot, terms = table.rules.plots[job.plot], table.rules.jobs.terms
        parsecs, fee = _parsecs(table, job), share(plot.fee, job.cast.sums.get(FEE_PERCENT, 100))
        if "message" not in plot.patrons:
            companions = len(present(table)) - 1
            fee = share(fee + terms.cr_a_parsec * parsecs, 100 + terms.percent_a_companion * companions)
            fee = share(fee, notice(table).patrons)
        days = plot.days or table.roll("days allowed", terms.days, secret=True)
        job.cast.sums[DAYS] = days + (terms.days_away + terms.days_a_parsec * parsecs if parsecs else 0)
        job.fee, job.text = round(fee, -1 if fee < 1000 else -2), worded(table, job, plot.aim)
        pitch = f"{plot.pitch} {stock(table, 'patron.terms.away' if parsecs else 'patron.terms.here')}"
        job.situation = narrate(table, job, pitch, kind="patron", parsecs=parsecs)
        meet(table, job, ["patron"])
        note_tone(table, plot)
        if job.parent:
            name_the_cause(table, table.get(Thread, job.parent))
    table.then(consider, thread_id=job.id)


@step("job.consider", about=Story)
def consider(table: Table, thread_id: str) -> None:
    job = table.get(Story, thread_id)
    if not scene_of(table, job):
        return
    plot, terms = table.rules.plots[job.plot], table.rules.jobs.terms
    job.text = job.text or worded(table, job, plot.aim)
    choices = _choices(table, job, plot)
    edit, again = spark_options(table, job.text)
    taken = offer_ways(
        table,
        "patron.offer",
        choices,
        also=[edit, *[again] * (job.occasion in terms.again)],
        default=choices[0].id,
        auto=choices[0].id if _worth_taking(table, job, plot) else "decline",
        errand=job.text.rstrip("."),
        **slots_for(table, job, "{fee} {days}"),
    )
    decision = taken.id
    if decision == "die":
        accepts = table.throw("Accept the job", terms.accept_on, dice="1D", under=True)
        decision = choices[0].id if accepts else "decline"
    if decision in ("begin", "accept"):
        _accept(table, job, plot, at_once=decision == "begin")
    elif decision == "decline":
        narrate(table, job, stock(table, "patron.declined"), kind="patron")
        table.remove(job)
    elif rolled_again(table, taken.answer):
        table.remove(job)
        table.then_named(terms.again[job.occasion])
    else:
        job.text = edited(table, taken.answer, job.text) or job.text
        if taken.who:
            job.tried.append(decision)
            job.cast.keys["who"] = taken.who.key
            narrate(table, job, stock(table, _upshot(table, job, decision, taken.won)), kind="patron")
        table.then(consider, thread_id=job.id)


def _upshot(table: Table, job: Story, decision: str, won: bool) -> str:
    if decision == HAGGLE:
        job.fee = _haggled(table, job, won)
        return f"patron.haggled.{'won' if won else 'lost'}"
    return f"patron.sized_up.{verdict_on(table, job) if won else 'unsure'}"


def _parsecs(table: Table, job: Story) -> int:
    return distance(table.now.hex, world_of(table, job, "world").hex)


def _choices(table: Table, job: Story, plot: Plot) -> list[Choice]:
    terms, slots = table.rules.jobs.terms, slots_for(table, job, "{patron} {world}")
    opening = plot.scenes[plot.first_after_offer]
    chances = [attempt_at(table, job, opening, it).chance for it in opening.ways.values() if it.by]
    notes = [table.say("patron.prospects", chance=percent(max(chances)))] if chances else []
    notes += [table.say("patron.moves_on")] * plot.moves_on
    prospects = " ".join([*notes, *[table.say("patron.shady")] * plot.shady])
    if _parsecs(table, job):
        choices = [replace(way(table, "patron.offer.go", prospects=prospects, **slots), id="accept")]
    else:
        choices = [way(table, f"patron.offer.{it}", prospects=prospects) for it in ("begin", "accept")]
    won, lost = _haggled(table, job, True), _haggled(table, job, False)
    for id, task in ((HAGGLE, terms.haggle), (SIZE_UP, terms.size_up)):
        if id not in job.tried:
            attempt = best_task(table, task.by, task.difficulty)
            choices.append(way(table, f"patron.offer.{id}", attempt, won=won, lost=lost, **slots))
    return [*choices, way(table, "patron.offer.die"), way(table, "patron.offer.decline")]


def _haggled(table: Table, job: Story, won: bool) -> int:
    terms = table.rules.jobs.terms
    return round(share(job.fee, terms.haggle_won if won else terms.haggle_lost), -1)


def _worth_taking(table: Table, job: Story, plot: Plot) -> bool:
    """Not with too much on hand, nor bound two ways at once, nor a crime without need or on a record."""
    on_hand, hex = open_threads(table, where=lambda it: it.kind == "job"), world_of(table, job, "world").hex
    if len(on_hand) >= table.rules.jobs.terms.most_jobs:
        return False
    if hex != table.now.hex and any(it.hex not in ("", table.now.hex, hex) for it in on_hand):
        return False
    needy = not all(is_comfortable(table, who) for who in present(table))
    return not plot.shady or (needy and all(offences(table, it) < 2 for it in present(table)))


def _accept(table: Table, job: Story, plot: Plot, *, at_once: bool) -> None:
    job.listed, job.opened, job.due = True, table.now.day, table.now.day + job.cast.sums[DAYS]
    narrate(table, job, stock(table, "patron.accepted"))
    take_aim(table, job, job.text)
    job.cast.sums["fee"] = job.fee
    enter(table, job, plot.first_after_offer, put_off_to="" if at_once else world_of(table, job, "world").hex)


def verdict_on(table: Table, job: Story) -> str:
    """Whether the patron is `crooked` or `straight`. An honest patron can still have enemies."""
    plot = table.rules.plots.get(job.plot)
    picks = {f"{role}={pick}" for role, pick in job.cast.picks.items()}
    return "crooked" if plot and picks.intersection(plot.crooked) else "straight"
