"""Chart C: who the patron is, how they take to the party, and what they want done."""

from itertools import product

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.world import World
from offtime.rulebook.schemas.jobs import SearcherDM
from offtime.rules.core.cast import someone
from offtime.rules.core.party import best_at
from offtime.rules.core.reactions import react
from offtime.rules.core.wording import fresh
from offtime.rules.stories.jobs.missions import destination, draw_up, lately_offered, pick_mission
from offtime.rules.stories.jobs.offers import make_offer

RUMOUR = "rumour"


@step("patron.meet")
def meet(table: Table, keen: bool = False) -> None:
    """A `keen` patron, whom a true rumour led to, is sure to have work and pays more for it."""
    role = roll_patron(table, best_at(table, "Streetwise"))
    if role != RUMOUR:
        table.then(interview, role=role, keen=keen)
    elif keen:
        table.then(meet, keen=keen)
    else:
        table.log("patron.only_talk", kind="quiet")
        table.then_named("rumour.hear")


def roll_patron(table: Table, searcher: Character) -> str:
    chart = table.pick("patron list", list(table.rules.jobs.patrons.lists.values()))
    column, row = (
        max(1, min(6, table.roll(table.name(key, list=chart.title), "1D", _dms(table, searcher, dms))))
        for key, dms in (("patron.first_die", chart.first_die), ("patron.second_die", chart.second_die))
    )
    return chart.rows[row - 1][column - 1]


@step("patron.interview")
def interview(table: Table, role: str, keen: bool = False) -> None:
    terms = table.rules.jobs.terms
    patron = someone(table, role, table.say("patron.appearance"))
    introduce(table, patron)
    reaction = react(table, patron, business=True)
    percent = terms.by_reaction.get(reaction.total, 0)
    if keen:
        percent = share(max(percent, 100), terms.keen_percent)
    if not percent:
        table.write("patron", fresh(table, "patron.put_off"), patron=patron)
        return
    id, world = _mission_for(table, role)
    if id:
        make_offer(table, draw_up(table, id, patron, world, percent), again=meet.name)
    else:
        table.log("patron.nothing_here", patron=patron, world=table.world)


def introduce(table: Table, patron: Person) -> None:
    if patron.meetings > 1 or patron.tie:
        key = "known"
    else:
        key = "town" if table.world.population > 3 else "outpost" if table.world.population else "empty"
    line = fresh(table, f"patron.met.{key}")
    table.write("patron", line, patron=patron, role=patron.role, tags=patron.tags, world=table.world)


def _mission_for(table: Table, role: str) -> tuple[str, World]:
    """Mostly on this world. A patron with nothing fresh in their own line wants something in another's."""
    circles = table.rules.jobs.patrons.circles
    own = [circle for circle, roles in circles.items() if role in roles]
    worlds = [table.world, *filter(None, [destination(table)])]
    if table.chance("work elsewhere", table.rules.jobs.terms.away_percent):
        worlds.reverse()
    for but, among, world in product((lately_offered(table), []), (own, list(circles)), worlds):
        if id := pick_mission(table, among, world, but):
            return id, world
    return "", table.world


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
