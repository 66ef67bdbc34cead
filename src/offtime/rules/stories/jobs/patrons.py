"""Chart C: who the patron is, how they take to the party, and what they want done."""

from itertools import product

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.story import Story
from offtime.rulebook.prose import traits_of
from offtime.rulebook.schemas.jobs import SearcherDM
from offtime.rules.core.cast import someone
from offtime.rules.core.holding import hold_for
from offtime.rules.core.party import best_at
from offtime.rules.core.reactions import react
from offtime.rules.core.travel import destination
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.growth import fee_percent
from offtime.rules.stories.jobs.offers import FEE_PERCENT
from offtime.rules.stories.occasions.people import footing, happen
from offtime.rules.stories.playing import start
from offtime.rules.stories.rumours import hear
from offtime.rules.stories.subjects import about_open_business

RUMOUR = "rumour"


@step("patron.meet")
def meet(table: Table, keen: bool = False) -> None:
    """A `keen` patron, whom a true rumour led to, is sure to have work and pays more for it."""
    if not keen and about_open_business(table, "patron"):
        return
    role = roll_patron(table, best_at(table, "Streetwise"))
    if role != RUMOUR:
        hold_for(table, interview, role=role, keen=keen)
    elif keen:
        table.then(meet, keen=keen)
    else:
        table.log("patron.only_talk", kind="quiet")
        table.then(hear)


def roll_patron(table: Table, searcher: Character) -> str:
    chart = table.pick("patron list", list(table.rules.jobs.patrons.lists.values()))
    column, row = (
        max(1, min(6, table.roll(table.name(key, list=chart.title), "1D", _dms(table, searcher, dms))))
        for key, dms in (("patron.first_die", chart.first_die), ("patron.second_die", chart.second_die))
    )
    return chart.rows[row - 1][column - 1]


@step("patron.keen")
def meet_a_keen_one(table: Table) -> None:
    table.then(meet, keen=True)


@step("patron.interview")
def interview(table: Table, role: str, keen: bool = False) -> None:
    terms = table.rules.jobs.terms
    patron = someone(table, role, table.say("patron.appearance"))
    introduce(table, patron)
    # An enemy's job is a trap, or an act of desperation.
    if footing(table, patron) == "foe":
        if not happen(table, "patron.enemy", patron, patron=patron):
            table.log("patron.put_off", patron=patron)
        return
    reaction = react(table, patron, business=True)
    percent = terms.by_reaction.get(reaction.total, 0)
    if keen:
        percent = share(max(percent, 100), terms.keen_percent)
    if not percent:
        table.log("patron.put_off", patron=patron)
        return
    job = _job_for(table, role)
    job.cast.keys["patron"], job.cast.sums[FEE_PERCENT] = patron.key, share(percent, fee_percent(table))
    if not (job.plot and start(table, job)):
        table.log("patron.nothing_here", patron=patron, world=table.world)


def introduce(table: Table, patron: Person) -> None:
    if patron.meetings > 1 or patron.tie:
        key = "known"
    else:
        key = "town" if table.world.population > 3 else "outpost" if table.world.population else "empty"
    slots = {"patron": patron, "role": patron.role, "tags": traits_of(patron), "world": table.world}
    table.log(f"patron.met.{key}", kind="interview", **slots)


def _job_for(table: Table, role: str) -> Story:
    """Mostly on this world. A patron with nothing fresh in their own line wants something in another's."""
    circles = table.rules.jobs.patrons.circles
    own = {circle for circle, roles in circles.items() if role in roles}
    worlds = [table.world, *filter(None, [destination(table)])]
    if table.chance("work elsewhere", table.rules.jobs.terms.away_percent):
        worlds.reverse()
    job = Story(occasion="patron")
    for again, among, world in product((False, True), (own, {*circles}), worlds):
        job.cast.keys["world"], away = world.key, world.hex != table.now.hex
        plots = table.rules.plots.on(job.occasion).items()
        ids = {
            id for id, it in plots if it.away == away and not (it.patrons and among.isdisjoint(it.patrons))
        }
        job.plot = draw_plot(table, job, among=ids, again=again)
        if job.plot:
            break
    return job


def _dms(table: Table, who: Character, rules: list[SearcherDM]) -> list[DM]:
    careers = [service.career.lower() for service in who.careers]
    dms = []
    for rule in rules:
        if served := [career for career in rule.careers if career in careers]:
            dms.append(DM(served[0].title(), rule.dm))
        elif rule.soc and who.scores["Soc"] >= rule.soc:
            dms.append(DM(table.say("patron.soc", soc=rule.soc), rule.dm))
        elif rule.skill and who.level(rule.skill):
            dms.append(DM(rule.skill, rule.dm))
    return dms
