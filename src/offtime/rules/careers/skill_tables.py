"""Picking one of the skill tables that are open to a character, and rolling on it."""

from collections.abc import Iterable
from dataclasses import dataclass

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.career import levels_in_words
from offtime.model.life import Life
from offtime.model.records import DM
from offtime.rulebook.schemas.careers.corps import Chart
from offtime.rules.careers.ranks import skills_for_next_rank
from offtime.rules.careers.throws import NO_DM, attempt, fixed_dm, spread


@dataclass(slots=True)
class Way:
    """A table, with the optional DM that is taken on it."""

    id: str
    chart: Chart[str]
    dm: DM


def open_ways(table: Table, life: Life) -> list[Way]:
    """The branch's own table comes first (ruling B6)."""
    rules, service = table.rules.careers, life.service
    branch = rules.branch(service)
    return _ways(table, life, (branch.skills, *branch.tables, *rules.corps[service.career].tables))


def roll_automatic(table: Table, life: Life, source: str, pool: int) -> str:
    """An automatic skill is named outright, or is a roll on one of the charts that `source` names."""
    rules = table.rules.careers
    if source in rules.skills.choices:
        return source
    ids = [rules.branch(life.service).skills if id == "branch" else id for id in source.split(" or ")]
    return roll_skill(table, life, _ways(table, life, ids, granted=len(ids) == 1), pool)


def roll_skill(table: Table, life: Life, ways: list[Way], pool: int) -> str:
    """The name that comes up, as the older rules have it."""
    rules = table.rules.careers
    way = _sensible(table, life, ways) if len(ways) > 1 else ways[0]
    if len(ways) > 1 and not life.term.hands_off:
        chosen = table.choose(
            "career.table",
            [*ways, None],
            lambda it: _option(table, life, it) if it else table.option("career.table.hands_off"),
            default=way,
            who=life.who,
            levels=levels_in_words(pool),
        )
        way, life.term.hands_off = chosen or way, not chosen
    rolled = table.look_up(way.chart, [*rules.dms(way.chart.dms, life), way.dm])
    tradition = rules.services[life.service.career].tradition
    if (
        tradition
        and rolled == tradition.instead_of
        and not attempt(table, life, "Escape tradition", tradition.escape, "minor")
    ):
        return tradition.skill
    return rolled


def _ways(table: Table, life: Life, ids: Iterable[str], *, granted: bool = False) -> list[Way]:
    rules = table.rules.careers
    charts = rules.corps[life.service.career].charts
    ways = []
    for id in ids:
        chart = charts[id]
        if granted or not chart.open_to or rules.holds(chart.open_to, life):
            ways.append(Way(id, chart, NO_DM))
            if chart.optional_dms:
                ways += [Way(id, chart, dm) for dm in rules.dms(chart.optional_dms, life)]
    return ways


def _sensible(table: Table, life: Life, ways: list[Way]) -> Way:
    """What the next examination asks for; otherwise anything, but the branch's own trade most often."""
    if needed := skills_for_next_rank(table, life):
        taught = table.rules.careers.taught[life.service.career]
        for way in ways:
            if not needed.isdisjoint(taught[way.id]):
                return way
    return ways[max(0, table.number("skill table", 1 - len(ways) // 2, len(ways)) - 1)]


def _option(table: Table, life: Life, way: Way) -> Option:
    choices = table.rules.careers.skills.choices
    results = spread(way.chart, fixed_dm(table, life, way.chart) + way.dm.value)
    names = {
        (choices[name][0] if len(choices[name]) == 1 else name): share for name, share in results.items()
    }
    label = way.chart.title + (f" {way.dm.value:+}" if way.dm.value else "")
    id = f"{way.id}{way.dm.value:+}" if way.dm.value else way.id
    return Option(id=id, label=label, hint=", ".join(f"{name} {share}%" for name, share in names.items()))
