"""Box 8: each traveller takes one action (ruling A19)."""

from offtime.engine.questions import Answer, Pace
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.now import Week
from offtime.model.ship import SHIP_ACCOUNT
from offtime.model.thread import Favour, Thread
from offtime.rules.core.leads import lead_here
from offtime.rules.core.means import wealth
from offtime.rules.core.party import present
from offtime.rules.core.purse import is_comfortable
from offtime.rules.core.tasks import on_their_feet
from offtime.rules.core.wounds import body_of
from offtime.rules.ship.demand import CANVASSED, can_canvass
from offtime.rules.stories import goals
from offtime.rules.week.options import pursuits
from offtime.rules.week.options.calls import is_pressing, take_up, thread_options, threads_here
from offtime.rules.week.options.contacts import a_visit_is_due, anyone_to_visit, favours_to_spend, visit
from offtime.rules.week.options.work import has_worked, post_on_offer, wage, work_a_week

RESTED = "asked about rest"


@step("options.choose")
def choose(table: Table) -> None:
    pursuits.drop_the_ownerless(table)
    free = [who.id for who in present(table) if who.away_until <= table.now.day]
    if free:
        table.then(act, waiting=free)


@step("options.act")
def act(table: Table, waiting: list[str]) -> None:
    """The first of those `waiting` chooses, or sends them all to work."""
    travellers = [who for who in present(table) if who.id in waiting and who.away_until <= table.now.day]
    if not travellers:
        return
    who, *others = travellers
    fit = on_their_feet(table)
    posts = {it.id: post_on_offer(table, it) for it in travellers if it in fit and not has_worked(table, it)}
    threads = threads_here(table)
    options = []
    if others and len(posts) == len(travellers):
        total = sum(wage(table, it, posts[it.id]) for it in travellers)
        options.append(table.option("options.all_work", party=travellers, pay=total))
    if post := posts.get(who.id):
        options.append(table.option("options.work", post=post, pay=wage(table, who, post)))
    options += [table.option("options.canvass")] if can_canvass(table) else []
    options += [table.option("options.visit")] if anyone_to_visit(table) else []
    options += [*pursuits.training_options(table, who), table.option("options.goal")]
    options += [table.option("options.rest"), *thread_options(table, threads)]
    open_to_them = [it.id for it in options if it.id != "visit" or a_visit_is_due(table)]
    default = _sensible(table, who, threads, open_to_them) if who in fit else "rest"
    lead = lead_here(table)
    pace: Pace = "notable" if lead and lead.id == default else "routine"
    answer = table.ask("options.act", options, default=default, pace=pace, who=who, world=table.world)
    if answer.option in ("work", "all_work"):
        for worker in travellers if answer.option == "all_work" else [who]:
            work_a_week(table, worker, posts[worker.id])
    else:
        _spend_time(table, who, answer)
    if others and answer.option != "all_work":
        table.then(act, waiting=[it.id for it in others])


def _spend_time(table: Table, who: Character, answer: Answer) -> None:
    course = pursuits.course_of(table, who)
    if answer.option == "train":
        pursuits.take_up(table, who, answer.text("skill"))
    elif answer.option == "study" and course:
        pursuits.study(table, who, course)
    elif answer.option == "goal":
        table.then(goals.choose, who_id=who.id)
    elif answer.option == "visit":
        table.then(visit)
    elif answer.option == "canvass":
        table.get(Week).done.append(CANVASSED)
        if not table.unattended:
            table.log("options.canvassed", kind="quiet", who=who, world=table.world)
    elif answer.option == "rest":
        _rest(table, who)
    else:
        take_up(table, table.get(Thread, answer.option), who.id)


def _rest(table: Table, who: Character) -> None:
    """It is worth a line for the hurt, or as the week's one prompt to a player who tells the story."""
    hurt, done = any(who.current(it) < who.scores[it] for it in body_of(who)), table.get(Week).done
    asks = table.player_tells and RESTED not in done
    if hurt or asks:
        table.log("options.mending" if hurt else "options.rested", kind="quiet", who=who, world=table.world)
    if asks:
        done.append(RESTED)
        key = "options.mending_question" if hurt else "options.rest_question"
        table.then(tell_of_rest, prompt=table.say(key, who=who, world=table.world))


@step("options.rest")
def tell_of_rest(table: Table, prompt: str) -> None:
    """Running on passes it, or a long recovery would stop every week."""
    options = [table.option("scene.play.done")]
    table.ask("scene.play", options, pace="routine", scene=True, to_write=True, prompt=prompt)


def _is_kept(table: Table, who: Character) -> bool:
    """By a rich ship, which pays them a salary."""
    return (
        table.ledger.balance(who) >= 0
        and table.ledger.balance(SHIP_ACCOUNT) >= table.rules.story.means.above_wages
    )


def _sensible(table: Table, who: Character, threads: list[Thread], offered: list[str]) -> str:
    """Papers, then paid jobs, then a living; with money in hand, curiosity comes before wages."""
    done, work = table.get(Week).done, table.rules.jobs.work
    fresh = [it for it in threads if f"pursue:{it.id}" not in done and it.kind not in work.left_to_the_player]
    pressing = [it.id for it in fresh if is_pressing(table, it)]
    untried = [it for it in reversed(fresh) if not it.pursuer and it.kind not in work.pressing]
    favours = favours_to_spend(table, who, [it for it in reversed(untried) if isinstance(it, Favour)])
    leads = [it.id for it in (*favours, *(it for it in untried if not isinstance(it, Favour)))]
    if not is_comfortable(table, who) and not _is_kept(table, who):
        wishes = [*pressing, "all_work", "work", *leads, "study", "visit", "rest"]
    elif wealth(table) >= table.rules.story.means.above_wages:
        wishes = [*pressing, *leads[:1], "study", "canvass", "train", "visit", "rest"]
    else:
        wishes = [*pressing, *leads[:1], "study", "all_work", "work", "train", "visit", "rest"]
    return next(wish for wish in wishes if wish in offered)
