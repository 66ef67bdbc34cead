"""How a job ends: its hidden truth, what the party does about it, and who remembers."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.rulebook.prose import fill
from offtime.rulebook.schemas.jobs import Choice, Ending, TwistKind
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.attempts import best_attempt, pay_party, suffer
from offtime.rules.core.cast import remember
from offtime.rules.core.kit import give, one_off
from offtime.rules.core.party import present
from offtime.rules.core.threads import close_thread, open_thread, open_threads
from offtime.rules.core.wording import as_plan, fresh
from offtime.rules.stories.jobs.missions import in_words, mission_of, slots_of, twist_of


def kind_of(table: Table, job: Thread) -> TwistKind:
    return table.rules.jobs.twists.kinds[twist_of(table, job.facts).kind]


def come_to_blows(table: Table, foes: str, *, then: str, **args: object) -> None:
    """They are after money or a lesson taught, so nobody is killed."""
    number = len(present(table)) + table.number("foes", 0, 1)
    start_fight(table, foes, number, weapon="club", lethal=False, then=then, then_args=args)


def truth_comes_out(table: Table, job: Thread) -> None:
    """The work is done, so the deadline no longer runs."""
    job.due = None
    _tell_the_truth(table, job)
    choices = kind_of(table, job).choices
    if len(choices) > 1:
        table.then(decide, thread_id=job.id)
    else:
        finish(table, job, next(iter(choices.values())).won)


@step("job.twist", dice="tasks")
def decide(table: Table, thread_id: str) -> None:
    job = table.get(Thread, thread_id)
    if job.status != "open":
        return
    choices = kind_of(table, job).choices
    attempts = {id: best_attempt(table, choice.by) for id, choice in choices.items() if choice.by}
    odds = {id: attempt.odds(table) for id, attempt in attempts.items()}

    def appeal(id: str) -> float:
        chance = attempts[id].chance(table) if id in attempts else 1
        return choices[id].appeal * chance * table.number("inclination", 50, 100)

    options = [_option(table, job, id, choice, odds.get(id, "")) for id, choice in choices.items()]
    id = table.ask("job.twist", options, default=max(choices, key=appeal), scene=True).option
    if choices[id].fight:
        foes = twist_of(table, job.facts).foes or table.say("job.foe")
        come_to_blows(table, foes, then=after_fight.name, thread_id=job.id, choice=id)
        return
    won = True
    if id in attempts:
        job.facts["lead"], won = attempts[id].who.id, bool(attempts[id].throw(table))
    if line := twist_of(table, job.facts).lines.get(id):
        slots = slots_of(table, job.facts)
        plan = as_plan(table, "job.plan.chosen", _label(table, job, id), line, **slots)
        table.write("job", "{plan} " + line, plan=plan, thread=job, **slots)
    finish(table, job, choices[id].won if won else choices[id].lost)


@step("job.after_fight", dice="tasks")
def after_fight(table: Table, thread_id: str, choice: str, outcome: str) -> None:
    job = table.get(Thread, thread_id)
    if job.status == "open":
        chosen = kind_of(table, job).choices[choice]
        finish(table, job, chosen.won if outcome == "won" else chosen.lost)


def finish(table: Table, job: Thread, ending: Ending) -> None:
    slots, terms = slots_of(table, job.facts), table.rules.jobs.terms
    close_thread(table, job, "failed" if ending.failed else "done")
    pay = share(job.fee, ending.pay)
    pay_party(table, pay, kind="fee", memo=job.text)
    words = [in_words(table, ending.line, job.facts)] if ending.line else []
    if pay:
        how = (
            "otherwise" if ending.failed else "less" if pay < job.fee else "more" if pay > job.fee else "full"
        )
        words.append(fill(fresh(table, f"job.paid.{how}"), {**slots, "pay": pay, "fee": job.fee}))
    if not ending.failed and "told" in job.facts and (gift := twist_of(table, job.facts).gift):
        give(slots["who"], one_off(table, gift, "curio", table.roll("gift", terms.gift, secret=True)))
        words.append(table.say("job.gift", gift=gift, **slots))
    if words:
        table.write("job", "{words}", words=" ".join(words), thread=job, patron=slots["patron"])
    for person, change in (("patron", ending.patron), ("mark", ending.mark)):
        if change:
            why = table.say(f"job.why.{person}_{'pleased' if change > 0 else 'wronged'}", **slots)
            remember(table, slots[person], change, why)
    if ending.note:
        due = table.now.day + table.roll("days to pay", terms.note_days, secret=True)
        text = table.say("job.note.thread", fee=job.fee, **slots)
        facts: dict[str, str | int] = {"owed": job.fee}
        open_thread(table, "debt", text, due=due, person=job.person, when_due=note_due.name, facts=facts)
    suffer(table, slots["who"], ending.risk, offence=mission_of(table, job.facts).offence, memo=job.text)


def fail(table: Table, job: Thread) -> None:
    slots = slots_of(table, job.facts)
    close_thread(table, job, "failed")
    failure = f"{mission_of(table, job.facts).failure} {{unpaid}}".lstrip()
    table.write("job", failure, unpaid=table.say("job.unpaid", **slots), thread=job, **slots)
    remember(table, slots["patron"], -1, table.say("job.why.bungled", **slots))


@step("job.overdue", dice="tasks")
def overdue(table: Table, thread_id: str) -> None:
    job = table.get(Thread, thread_id)
    slots = slots_of(table, job.facts)
    close_thread(table, job, "failed")
    table.log("job.overdue", errand=job.text.rstrip("."), thread=job, **slots)
    remember(table, slots["patron"], -1, table.say("job.why.late", **slots))


@step("job.note_due", dice="tasks")
def note_due(table: Table, thread_id: str) -> None:
    note = table.get(Thread, thread_id)
    patron, owed = table.get(Person, note.person), int(note.facts["owed"])
    paid = patron.alive and table.throw("The note is honoured", table.rules.jobs.terms.note_honoured)
    close_thread(table, note, "done" if paid else "failed")
    if paid:
        pay_party(table, owed, kind="fee", memo=note.text)
    table.log("job.note.paid" if paid else "job.note.worthless", patron=patron, owed=owed, thread=note)


def _missions_on_hand(table: Table) -> list[Thread]:
    return [job for job in open_threads(table, "job") if "mission" in job.facts]


@step("job.settle", dice="tasks", aside="result", when=_missions_on_hand)
def settle(table: Table, thread_id: str = "") -> None:
    """The player's own story overrules the scenes."""
    jobs = _missions_on_hand(table)
    jobs = [job for job in jobs if job.id == thread_id] or jobs
    if not jobs:
        return
    job = table.choose("job.which", jobs, lambda it: Option(id=it.id, label=it.text), default=jobs[0])
    slots = {**slots_of(table, job.facts), "errand": job.text.rstrip("."), "fee": job.fee}
    ways = ["done", "failed", "quit", *(["reveal"] if "told" not in job.facts else []), "back"]
    options = [table.option(f"job.settle.{way}", **slots) for way in ways]
    way = table.ask("job.settle", options, default="back", scene=True, **slots).option
    if way == "reveal":
        _tell_the_truth(table, job)
        table.then(settle, thread_id=job.id)
    elif way != "back":
        table.log(f"job.settled.{way}", thread=job, **slots)
        if way == "done":
            finish(table, job, Ending(pay=100, patron=1))
        else:
            close_thread(table, job, "failed" if way == "failed" else "dropped")
            remember(table, slots["patron"], -1, table.say("job.why.late", **slots))


def _tell_the_truth(table: Table, job: Thread) -> None:
    if "told" not in job.facts:
        job.facts["told"] = 1
        table.write("job", twist_of(table, job.facts).truth, thread=job, **slots_of(table, job.facts))


def _label(table: Table, job: Thread, id: str) -> str:
    label = twist_of(table, job.facts).labels.get(id) or kind_of(table, job).choices[id].label
    return in_words(table, label, job.facts)


def _option(table: Table, job: Thread, id: str, choice: Choice, odds: str) -> Option:
    slots, won = slots_of(table, job.facts), choice.won
    notes = [odds] if odds else [table.say("job.hint.fight")] if choice.fight else []
    pay = "job.hint.note" if won.note else "job.hint.pay" if won.pay else "job.hint.nothing"
    notes.append(table.say(pay, pay=share(job.fee, won.pay)))
    for person, change in (("patron", won.patron), ("mark", won.mark)):
        if abs(change) > 1:
            notes.append(
                table.say("job.hint.favour" if change > 0 else "job.hint.grudge", person=slots[person])
            )
    if risk := won.risk or choice.lost.risk:
        notes.append(table.say(f"job.risk.{risk}", **slots))
    return Option(id=id, label=_label(table, job, id), hint=" · ".join(notes))
