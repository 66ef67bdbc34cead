"""An offer of a job: haggling, sizing up the patron, and the player's decision (ruling A23)."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.money import share
from offtime.rules.core.attempts import Attempt, best_attempt
from offtime.rules.core.party import first_names, present
from offtime.rules.core.purse import is_comfortable
from offtime.rules.core.record import offences
from offtime.rules.core.sparks import edited, rolled_again, spark_options
from offtime.rules.core.tasks import percent
from offtime.rules.core.threads import open_thread, open_threads
from offtime.rules.core.wording import fresh
from offtime.rules.stories.jobs.missions import Facts, in_words, mission_of, slots_of, twist_of
from offtime.rules.stories.jobs.scenes import play_scene


def make_offer(table: Table, facts: Facts, *, again: str) -> None:
    """`again` names the step that rolls another."""
    terms = table.say(
        "patron.terms.away" if facts["hex"] != table.now.hex else "patron.terms.here",
        fee=facts["fee"],
        days=facts["days"],
        parsecs=distance(table.now.hex, str(facts["hex"])),
        **slots_of(table, facts),
    )
    table.write("patron", mission_of(table, facts).pitch + " {terms}", terms=terms, **slots_of(table, facts))
    table.then(consider, facts=facts, again=again)


@step("patron.offer")
def consider(table: Table, facts: Facts, again: str) -> None:
    mission, slots = mission_of(table, facts), slots_of(table, facts)
    errand = str(facts.get("errand") or in_words(table, mission.errand, facts))
    options = [*_choices(table, facts), *spark_options(table, errand)]
    answer = table.ask(
        "patron.offer",
        options,
        auto=options[0].id if _worth_taking(table, facts) else "decline",
        scene=True,
        errand=errand.rstrip("."),
        fee=facts["fee"],
        days=facts["days"],
        **slots,
    )
    way = answer.option
    if way == "die":
        accepts = table.throw("Accept the job", table.rules.jobs.terms.accept_on, dice="1D", under=True)
        way = options[0].id if accepts else "decline"
    if way in ("begin", "accept"):
        _accept(table, facts, errand, at_once=way == "begin")
    elif way == "decline":
        table.log("patron.declined", **slots)
    elif rolled_again(table, answer):
        table.then_named(again)
    else:
        if way == "haggle":
            _haggle(table, facts)
        elif way == "size_up":
            _size_up(table, facts)
        else:
            facts["errand"] = edited(table, answer)
        table.then(consider, facts=facts, again=again)


def _choices(table: Table, facts: Facts) -> list[Option]:
    mission, terms, slots = mission_of(table, facts), table.rules.jobs.terms, slots_of(table, facts)
    chances = [
        percent(max(best_attempt(table, way.by, difficulty).chance(table) for way in scene.ways))
        for scene, difficulty in zip(mission.scenes, terms.difficulties, strict=False)
    ]
    notes = [table.say("patron.prospects", chances=chances)] if chances else []
    notes += [table.say("patron.shady")] if mission.shady else []
    prospects = " ".join(notes)
    if facts["hex"] == table.now.hex:
        options = [
            table.option("patron.offer.begin", prospects=prospects),
            table.option("patron.offer.accept"),
        ]
    else:
        options = [table.option("patron.offer.go", id="accept", prospects=prospects, **slots)]
    if "haggled" not in facts:
        won, lost = (_haggled(facts, it) for it in (terms.haggle_won, terms.haggle_lost))
        options.append(
            table.option("patron.offer.haggle", odds=_haggler(table).odds(table), won=won, lost=lost)
        )
    if "sized_up" not in facts:
        options.append(table.option("patron.offer.size_up", odds=_judge(table).odds(table), **slots))
    return [*options, table.option("patron.offer.die"), table.option("patron.offer.decline")]


def _worth_taking(table: Table, facts: Facts) -> bool:
    """Not with too much on hand, nor bound two ways at once, nor a crime without need or on a record."""
    on_hand = open_threads(table, "job")
    if len(on_hand) >= table.rules.jobs.terms.most_jobs:
        return False
    if facts["hex"] != table.now.hex and any(job.hex not in (table.now.hex, facts["hex"]) for job in on_hand):
        return False
    needy = not all(is_comfortable(table, who) for who in present(table))
    return not mission_of(table, facts).shady or (
        needy and all(offences(table, it) < 2 for it in present(table))
    )


def _accept(table: Table, facts: Facts, errand: str, *, at_once: bool) -> None:
    slots = slots_of(table, facts)
    job = open_thread(
        table,
        "job",
        errand,
        hex=str(facts["hex"]),
        due=table.now.day + int(facts["days"]),
        fee=int(facts["fee"]),
        person=str(facts["patron"]),
        pursue=play_scene.name,
        when_due="job.overdue",
        facts={**facts, "scene": 0, "edge": 0, "tried": ""},
    )
    table.write("job", fresh(table, "patron.accepted"), party=first_names(table), thread=job, **slots)
    if at_once:
        table.then(play_scene, thread_id=job.id)


def _haggler(table: Table) -> Attempt:
    task = table.rules.jobs.terms.haggle
    return best_attempt(table, task.by, task.difficulty)


def _judge(table: Table) -> Attempt:
    task = table.rules.jobs.terms.size_up
    return best_attempt(table, task.by, task.difficulty)


def _haggled(facts: Facts, percent: int) -> int:
    return round(share(int(facts["fee"]), percent), -1)


def _haggle(table: Table, facts: Facts) -> None:
    terms, attempt = table.rules.jobs.terms, _haggler(table)
    won = bool(attempt.throw(table))
    facts["haggled"], facts["fee"] = 1, _haggled(facts, terms.haggle_won if won else terms.haggle_lost)
    key = "patron.haggled.won" if won else "patron.haggled.lost"
    table.log(key, fee=facts["fee"], **slots_of(table, facts, attempt.who))


def _size_up(table: Table, facts: Facts) -> None:
    attempt = _judge(table)
    facts["sized_up"] = 1
    verdict = verdict_on(table, facts) if attempt.throw(table) else "unsure"
    table.log(f"patron.sized_up.{verdict}", **slots_of(table, facts, attempt.who))


def verdict_on(table: Table, facts: Facts) -> str:
    """Whether the patron is `crooked` or `straight`. An honest patron can still have enemies."""
    return "crooked" if table.rules.jobs.twists.kinds[twist_of(table, facts).kind].crooked else "straight"
