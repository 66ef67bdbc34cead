"""Playing a job: the groundwork, which can win an edge, and then the deed itself."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.thread import Thread
from offtime.rulebook.schemas.jobs import Way
from offtime.rules.core.attempts import Attempt, best_attempt, on_their_feet, suffer
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.clock import pass_days
from offtime.rules.core.threads import open_threads
from offtime.rules.core.wording import as_plan
from offtime.rules.stories.jobs import endings
from offtime.rules.stories.jobs.missions import in_words, mission_of, slots_of


@step("job.on_arrival", dice="tasks")
def on_arrival(table: Table) -> None:
    """A deadline that passed in jump has not yet been noticed, so it is checked here."""
    for job in open_threads(table, "job"):
        in_time = job.due is None or table.now.day < job.due
        if job.hex == table.now.hex and "mission" in job.facts and in_time:
            table.then(play_scene, thread_id=job.id)


@step("job.scene", dice="tasks")
def play_scene(table: Table, thread_id: str) -> None:
    job = table.get(Thread, thread_id)
    if job.status != "open":
        return
    facts, mission = job.facts, mission_of(table, job.facts)
    number = int(facts["scene"])
    if number >= len(mission.scenes):
        table.write("job", mission.arrival, thread=job, **slots_of(table, facts))
        _meet_the_mark(table, job)
        endings.truth_comes_out(table, job)
        return
    if not on_their_feet(table):
        table.log("job.laid_up", errand=job.text.rstrip("."), thread=job)
        return
    scene, tried = mission.scenes[number], str(facts["tried"]).split()
    ways = {f"way{n}": way for n, way in enumerate(scene.ways, 1) if f"way{n}" not in tried}
    attempts = {id: _attempt(table, job, way) for id, way in ways.items()}
    options = [_option(table, job, id, way, attempts[id]) for id, way in ways.items()]
    options += [
        table.option(f"job.scene.{it}", group=table.say("job.scene.or")) for it in ("later", "settle")
    ]
    answer = table.ask(
        "job.again" if tried else "job.scene",
        options,
        default=max(attempts, key=lambda id: attempts[id].chance(table)),
        scene=True,
        text=in_words(table, scene.text, facts),
        errand=job.text.rstrip("."),
        fee=job.fee,
        days=max(0, (job.due or table.now.day) - table.now.day),
    )
    if answer.option == "settle":
        table.then(endings.settle, thread_id=job.id)
    elif answer.option in ways:
        _try(table, job, answer.option, ways[answer.option], attempts[answer.option])


def _is_last_scene(table: Table, job: Thread) -> bool:
    return int(job.facts["scene"]) == len(mission_of(table, job.facts).scenes) - 1


def _attempt(table: Table, job: Thread, way: Way) -> Attempt:
    difficulties, last = table.rules.jobs.terms.difficulties, _is_last_scene(table, job)
    return best_attempt(table, way.by, difficulties[-1 if last else 0], int(job.facts["edge"]) * last)


def _option(table: Table, job: Thread, id: str, way: Way, attempt: Attempt) -> Option:
    notes = [attempt.odds(table)]
    notes += [table.say("job.edge", dm=attempt.dm)] if attempt.dm else []
    notes += [table.say(f"job.risk.{way.risk}", **slots_of(table, job.facts))] if way.risk else []
    return Option(id=id, label=in_words(table, way.label, job.facts), hint=" · ".join(notes))


def _try(table: Table, job: Thread, id: str, way: Way, attempt: Attempt) -> None:
    facts, mission, terms = job.facts, mission_of(table, job.facts), table.rules.jobs.terms
    scene, last = mission.scenes[int(facts["scene"])], _is_last_scene(table, job)
    facts["lead"] = attempt.who.id
    slots = slots_of(table, facts)
    won = bool(attempt.throw(table))
    outcome, key = way.won if won else way.lost, "job.plan.again" if facts["tried"] else "job.plan.first"
    plan = as_plan(table, key, in_words(table, way.label, facts), outcome, **slots)
    opening = "" if facts["tried"] else f"{scene.text} "
    table.write("job", f"{opening}{{plan}} {outcome}", plan=plan, thread=job, **slots)
    if last and not facts["tried"]:
        _meet_the_mark(table, job)
    if won and last:
        endings.truth_comes_out(table, job)
        return
    if last:
        facts["tried"] = f"{facts['tried']} {id}"
    else:
        facts["scene"], facts["edge"] = int(facts["scene"]) + 1, int(facts["edge"]) + terms.edge * won
    risk = "" if won else way.risk
    if risk == "grudge":
        remember(table, slots["mark"], -1, table.say("job.why.meddled", **slots), attempt.who)
    if risk == "fight":
        endings.come_to_blows(table, table.say("job.foe"), then=go_on.name, thread_id=job.id)
    else:
        suffer(table, attempt.who, risk, offence=mission.offence, memo=job.text)
        table.then(go_on, thread_id=job.id)


@step("job.go_on", dice="tasks")
def go_on(table: Table, thread_id: str, outcome: str = "") -> None:
    """A beating, or running out of tries, is the end of it."""
    job = table.get(Thread, thread_id)
    if job.status != "open":
        return
    tries = len(str(job.facts["tried"]).split())
    ways = len(mission_of(table, job.facts).scenes[-1].ways)
    if tries >= min(ways, table.rules.jobs.terms.tries) or (tries and outcome == "lost"):
        endings.fail(table, job)
    else:
        pass_days(table, 1)
        table.then(play_scene, thread_id=job.id)


def _meet_the_mark(table: Table, job: Thread) -> None:
    slots = slots_of(table, job.facts)
    appear(table, slots["mark"], table.say("job.mark_appearance", **slots))
    if not mission_of(table, job.facts).scenes:
        remember(table, slots["mark"], 1, table.say("job.why.delivered", **slots))
