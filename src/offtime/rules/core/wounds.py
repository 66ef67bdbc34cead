"""Wounds come off Str, Dex and End. One at zero is unconsciousness, two a serious wound, three death."""

from collections.abc import Callable, Mapping, Sequence

from offtime.engine.table import Table
from offtime.model.character import Character, Stat
from offtime.model.injury import Injury
from offtime.rules.core.party import dies_unless_spared

BODY: tuple[Stat, ...] = ("Str", "Dex", "End")
SERIOUS, DEAD = 2, 3
Body = dict[Stat, int]


def body_of(who: Character) -> Body:
    return {stat: who.current(stat) for stat in BODY}


def set_body(who: Character, body: Mapping[Stat, int]) -> None:
    who.wounds = {stat: who.scores[stat] - left for stat, left in body.items() if left < who.scores[stat]}


def zeros(body: Body) -> int:
    return sum(left == 0 for left in body.values())


def first_blood(body: Body, dice: Sequence[int], at_random: Callable[[list[Stat]], Stat]) -> None:
    """All on one characteristic; what it cannot take goes to the others a die at a time."""
    first = at_random(_above_zero(body) or list(body))
    for points in dice:
        while points and (left := _above_zero(body)):
            points = _take(body, first if body[first] else at_random(left), points)


def later_wound(body: Body, dice: Sequence[int]) -> None:
    """The victim places each die, and stays standing longest with the biggest on the highest score."""
    for points in sorted(dice, reverse=True):
        while points and (left := _above_zero(body)):
            points = _take(body, max(left, key=body.__getitem__), points)


def wound(table: Table, who: Character, dice: list[int]) -> None:
    """Apply a wound taken outside a fight, with its aftermath. It may ask the player to confirm a death.

    Say what caused it first: this writes only how badly they were hurt.
    """
    before, body = body_of(who), body_of(who)
    first_blood(body, dice, lambda stats: table.pick("first blood", stats))
    aftermath(table, who, before, body)


def aftermath(table: Table, who: Character, before: Body, body: Body) -> None:
    """What is left once the shock has passed. Older wounds stay as they were."""
    if body == before:
        return
    down = zeros(body)
    set_body(who, body)
    if down == DEAD and dies_unless_spared(table, who):
        return
    injury = injury_of(table, who)
    injury.serious &= any(before[stat] < who.scores[stat] for stat in BODY)
    injury.aided, injury.advised = False, ""
    if down >= SERIOUS:
        set_body(who, {stat: max(1, left) for stat, left in body.items()})
        injury.serious, injury.heals_on = True, None
    else:
        set_body(who, {stat: max(1, (left + before[stat]) // 2) for stat, left in body.items()})
        if not injury.serious:
            injury.heals_on = table.now.day + table.rules.action.healing.rest_days
    state = ("minor", "unconscious", "serious")[min(down, SERIOUS)]
    table.log(
        f"healing.wound.{'worse' if injury.serious and down < SERIOUS else state}",
        kind="wound",
        who=who,
    )


def injury_of(table: Table, who: Character) -> Injury:
    return table.find(Injury, who.id) or table.add(Injury(id=who.id, heals_on=table.now.day))


def make_whole(table: Table, who: Character) -> None:
    who.wounds = {}
    table.remove(injury_of(table, who))


def scores_in_words(who: Character) -> list[str]:
    """Those that are down, as `Str 4/7`."""
    return [f"{stat} {who.current(stat)}/{who.scores[stat]}" for stat in BODY if who.wounds.get(stat)]


def _above_zero(body: Body) -> list[Stat]:
    return [stat for stat, left in body.items() if left]


def _take(body: Body, stat: Stat, points: int) -> int:
    """Returns the points that spill over."""
    taken = min(points, body[stat])
    body[stat] -= taken
    return points - taken
