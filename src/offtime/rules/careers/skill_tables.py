"""Picking one of the skill tables that are open to a character, and rolling on it."""

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.career import levels_in_words
from offtime.model.life import Life
from offtime.rulebook.schemas.careers.stations import Station, Way
from offtime.rules.careers.ranks import station_of
from offtime.rules.careers.throws import attempt, fixed_dm, spread


def roll_automatic(table: Table, life: Life, source: str, pool: int) -> str:
    """An automatic skill is named outright, or is a roll on one of the charts that `source` names."""
    if source in table.careers.skills.choices:
        return source
    station = station_of(table, life)
    return roll_skill(table, life, station, station.ways(life, source), pool)


def roll_skill(table: Table, life: Life, station: Station, ways: list[Way], pool: int) -> str:
    """The name that comes up, as the older rules have it."""
    if len(ways) == 1:
        way = ways[0]
    else:
        way = (station.qualifications and _for_the_examination(life, station, ways)) or _any(table, ways)
        if not life.term.hands_off:
            way = _choose(table, life, ways, way, pool)
    dms = way.dms if way.dms is not None else [*table.careers.dms(way.chart.dms, life), way.dm]
    rolled, tradition = table.look_up(way.chart, dms), station.tradition
    if (
        tradition
        and rolled == tradition.instead_of
        and not attempt(table, life, "Escape tradition", tradition.escape, "minor")
    ):
        return tradition.skill
    return rolled


def _for_the_examination(life: Life, station: Station, ways: list[Way]) -> Way | None:
    """A table with a skill that stands between a merchant officer and the next grade."""
    for qualifies in station.qualifications:
        if qualifies(life):
            return None
    needed: set[str] = set()
    for has, skills in station.studies:
        if not has(life):
            needed |= skills
    for way in ways:
        if not needed.isdisjoint(way.taught):
            return way
    return None


def _any(table: Table, ways: list[Way]) -> Way:
    """The first, which is the branch's own trade, comes most often."""
    number = table.number("skill table", 1 - len(ways) // 2, len(ways))
    return ways[number - 1] if number > 0 else ways[0]


def _choose(table: Table, life: Life, ways: list[Way], sensible: Way, pool: int) -> Way:
    chosen = table.choose(
        "career.table",
        [*ways, None],
        lambda it: _option(table, life, it) if it else table.option("career.table.hands_off"),
        default=sensible,
        who=life.who,
        levels=levels_in_words(pool),
    )
    life.term.hands_off = not chosen
    return chosen or sensible


def _option(table: Table, life: Life, way: Way) -> Option:
    choices = table.careers.skills.choices
    results = spread(way.chart, fixed_dm(table, life, way.chart) + way.dm.value)
    names = {
        (choices[name][0] if len(choices[name]) == 1 else name): share for name, share in results.items()
    }
    label = way.chart.title + (f" {way.dm.value:+}" if way.dm.value else "")
    id = f"{way.id}{way.dm.value:+}" if way.dm.value else way.id
    return Option(id=id, label=label, hint=", ".join(f"{name} {share}%" for name, share in names.items()))
