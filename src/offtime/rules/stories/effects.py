"""What an outcome does. Each effect is one key of the rulebook's `Outcome`, and marks the journal."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from offtime.engine.table import Table
from offtime.model.story import Story
from offtime.rulebook.prose import name_of
from offtime.rulebook.schemas.plots import Outcome
from offtime.rulebook.schemas.plots import Trouble as TroubleTerms
from offtime.rules.core.clock import run
from offtime.rules.core.factions import change_standing
from offtime.rules.core.record import add_to_record
from offtime.rules.core.troubles import begin_trouble
from offtime.rules.core.wounds import wound
from offtime.rules.stories import effects_on_holdings as holdings
from offtime.rules.stories import effects_on_people as people
from offtime.rules.stories.conditions import EDGE, Truths, add_edge, change_quality, faction_called, keeper_of
from offtime.rules.stories.drawing import may_be_comic
from offtime.rules.stories.ending import take_aim
from offtime.rules.stories.reckoning import count_cost, count_loss
from offtime.rules.stories.slots import lead, phrased, thread_of, worded, world_of
from offtime.rules.stories.talents import best_of
from offtime.rules.stories.tracks import track_name

ADDED_UP: dict[str, Callable[[Iterator[Any]], object]] = {"edge": sum, "days": "+".join}
"""Where several parts of an outcome have one of these, the journal marks only the total."""
Effect = Callable[[Table, Story, Outcome, Any], None]


def parts_of(table: Table, story: Story, outcomes: Iterable[Outcome], deck: str) -> Iterator[Outcome]:
    """Each outcome, with whichever of its `cases` and its `any` apply."""
    for outcome in outcomes:
        yield outcome
        if not (outcome.cases or outcome.any):
            continue
        holds, comic = Truths(table, story).holds, may_be_comic(table)
        added = [it for it in outcome.cases if it.fits(holds)][:1]
        cards = [
            str(n) for n, it in enumerate(outcome.any) if it.fits(holds) and (comic or it.tone != "light")
        ]
        added += [outcome.any[int(table.draw(deck, cards))]] if cards else []
        yield from parts_of(table, story, added, f"{deck}+")


def take_effect(table: Table, story: Story, parts: list[Outcome], effects: dict[str, Effect]) -> None:
    for key, effect in effects.items():
        given = [(it, value) for it in parts if key in it.model_fields_set and (value := getattr(it, key))]
        if given[1:] and key in ADDED_UP:
            given = [(given[0][0], ADDED_UP[key](value for _, value in given))]
        for part, value in given:
            effect(table, story, part, value)


def _standing(table: Table, story: Story, _: Outcome, changes: dict[str, int]) -> None:
    for name, change in changes.items():
        if faction := faction_called(table, story, name):
            change_standing(faction, change)
        else:
            change_quality(table, f"standing.{name}", change)
        everywhere = table.rules.text(f"story.standings.{name}") or [name.replace("_", " ")]
        kind = table.phrase("story.mark.the", name=everywhere[0])
        table.mark("story.mark.standing", name=faction or kind, change=change)
        if change < 0:
            count_loss(table, story, "standing", name_of(faction) if name in story.cast else kind)


def _fact(table: Table, story: Story, _: Outcome, changes: dict[str, int]) -> None:
    for name, change in changes.items():
        change_quality(table, f"fact.{name}", change)


def add_to_count(table: Table, story: Story, name: str, change: int, *, quietly: bool = False) -> None:
    keeper = keeper_of(table, story, name)
    plot = table.rules.plots.get(keeper.plot)
    track = plot.tracks.get(name) if plot else None
    had = keeper.counts.get(name, 0)
    keeper.counts[name] = count = max(0, had + change)
    if not track:
        return
    keeper.counts[name] = count = min(count, track.size)
    keeper.filled = [it for it in keeper.filled if it != name or count == track.size]
    # That a clock has filled is the news, though it falls back at once.
    if quietly or count == had or (track.weeks and had == track.size):
        return
    words = track_name(table, keeper, name)
    slots = {"name": words, "count": count, "size": track.size, "thread": keeper}
    table.mark("story.mark.track" if count > had else "story.mark.track_back", replacing=f"{words}:", **slots)
    if count == track.size - 1 and track.warning and track.warning.fits(Truths(table, keeper).holds):
        table.mark("story.mark.note", text=worded(table, keeper, track.warning.note))


def _count(table: Table, story: Story, _: Outcome, changes: dict[str, int]) -> None:
    for name, change in changes.items():
        add_to_count(table, story, name, change)


def _edge(table: Table, story: Story, _: Outcome, dm: int) -> None:
    if change := add_edge(table, keeper_of(table, story, EDGE), dm):
        table.mark("story.mark.edge", dm=change)


def _aid(table: Table, story: Story, outcome: Outcome, role: str) -> None:
    for _, person in people.living(table, story, [role]):
        level, skill = best_of(table, person)
        if level:
            table.mark("story.mark.aid", person=person, skill=skill, level=level)
        _edge(table, story, outcome, 1 + level)


def _more_days(table: Table, story: Story, _: Outcome, days: int) -> None:
    if (thread := thread_of(table, story)) and thread.due is not None:
        thread.due = max(table.now.day + 1, thread.due + days)
        table.mark("story.mark.due", day=thread.due, thread=thread)


def _in_time(table: Table, story: Story, *_: object) -> None:
    story.due = None


def _trouble(table: Table, story: Story, _: Outcome, terms: TroubleTerms) -> None:
    thread, name = thread_of(table, story), phrased(table, story, terms.name)
    world = world_of(table, story, terms.at or "world")
    begin_trouble(table, terms, name, world, thread.id if thread else "")


def _law(table: Table, story: Story, outcome: Outcome, offence: str) -> None:
    """Where there is no law, the matter is settled on the spot. In jump, it is the law ahead."""
    who, terms, offence = lead(table, story), table.rules.jobs.terms, phrased(table, story, offence)
    world = world_of(table, story, "to") if table.now.away == "jump" else table.world
    policed = world.law and world.population
    if outcome.toll and not policed:
        # The toll has said what came of it.
        return
    is_grave = any(word in offence for word in terms.grave_offences)
    fine, key = (terms.grave_fine, "fined_gravely") if is_grave else (terms.fine, "fined")
    cost = table.roll("Fine", fine if policed else terms.cost)
    table.ledger.debit(who, cost, kind="fine" if policed else "expense", memo=holdings.memo(table, story))
    table.log(f"story.{key if policed else 'settled_up'}", kind="law", who=who, fine=cost, offence=offence)
    count_cost(table, story, "credits", cost)
    if policed:
        add_to_record(table, who, offence, world)
        count_cost(table, story, "offences")


def _wound(table: Table, story: Story, outcome: Outcome, dice: str) -> None:
    wound(table, lead(table, story), table.dice("Wound", dice).faces)
    count_cost(table, story, "wounds", not outcome.toll)


def _days(table: Table, story: Story, outcome: Outcome, dice: str) -> None:
    days = table.roll("Days lost", dice)
    table.mark("story.mark.days", days=days)
    # Time in the cells is told as a toll, and is not also a delay.
    count_cost(table, story, "days", 0 if outcome.toll and outcome.law else days)
    table.then(run, days=days, busy=True)


BEFORE_THE_LINE: dict[str, Effect] = {
    "pay": holdings.pay_the_fee,
    "gain": holdings.gain_money,
    "loss": holdings.lose_money,
    "lose": holdings.lose_goods,
    "give": holdings.give,
    "ship": holdings.give_a_ship,
    "soc": holdings.change_soc,
    "meet": lambda table, story, _, roles: people.meet(table, story, roles),
    "aim": lambda table, story, _, text: take_aim(table, story, worded(table, story, text)),
    "feel": people.feel,
    "favour": people.owe,
    "move": people.move,
    "fate": people.meet_a_fate,
    "standing": _standing,
    "fact": _fact,
    "count": _count,
    "note": lambda table, story, _, text: table.mark("story.mark.note", text=worded(table, story, text)),
    "toll": lambda table, story, _, text: count_loss(table, story, "toll", phrased(table, story, text)),
    "aid": _aid,
    "promote": people.promote,
    "dismiss": people.dismiss,
    "edge": _edge,
    "more_days": _more_days,
    "in_time": _in_time,
    "trouble": _trouble,
}
"""The outcome's words can tell of these."""
AFTER_THE_LINE: dict[str, Effect] = {
    "days": _days,
    "law": _law,
    "wound": _wound,
    "enlist": people.join,
    "deed": holdings.give_a_deed,
}
"""These write lines of their own."""
