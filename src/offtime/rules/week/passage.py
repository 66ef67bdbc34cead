"""Box 16 for a party with no ship: stay another week, or book passage."""

from collections.abc import Iterator

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.hexes import distance
from offtime.model.now import Week
from offtime.model.ship import Ship
from offtime.model.thread import Lift
from offtime.model.world import World
from offtime.rules.core.clock import pass_days
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.core.heading import Bearing, errands, heading
from offtime.rules.core.leads import lead_here, lead_words
from offtime.rules.core.low_berths import revival
from offtime.rules.core.party import dies_unless_spared, party, still_with_us
from offtime.rules.core.tasks import best_task
from offtime.rules.core.threads import close_thread, held_up, open_thread, open_threads, pursue
from offtime.rules.core.travel import arrive, nearest_worlds
from offtime.rules.core.ways import Choice, offer_ways, way
from offtime.rules.overrides.heading import typed_world
from offtime.rules.ship.freight import embark, freight_charge
from offtime.rules.ship.port import port
from offtime.rules.week.fares import berth_fields, berths_for, book, price, sensible_berth
from offtime.rules.week.sailings import WORKING, Sailing, lift, ships_in_port

OUTPOST = 3
SOUGHT = "passage sought"
RESTLESS_AFTER = 4
"""The weeks that autoplay spends on a world with no business to keep it there."""


@step("passage.look")
def look(table: Table) -> None:
    """One set of throws a week, with no rerolls (ruling A29)."""
    sailings = ships_in_port(table)
    if asked_to_stop(table):
        table.log("passage.ships" if sailings else "passage.no_ships", kind="quiet", count=len(sailings))
    for call in open_threads(table, Lift):
        if call.hex != table.now.hex:
            close_thread(table, call, "dropped")
        elif call.lands <= table.now.day:
            close_thread(table, call, "done")
            sailings.append(lift(table, table.rules.week.sailings.lift, call.towards))
            table.log("passage.lift.lands", kind="travel", ship=sailings[-1]["name"], thread=call)
    table.then(stay_or_go, sailings=sailings)


@step("passage.choose")
def stay_or_go(table: Table, sailings: list[Sailing], found: str = "") -> None:
    """A ship that has been `found` is told of in the question, and in the journal only if she is taken."""
    if table.find(Ship):
        # An aside has brought the party a ship, which must not be carried off as baggage.
        table.then(port)
        return
    hold = held_up(table)
    ships = {f"ship{n}": _with_known_berths(table, sailing) for n, sailing in enumerate(sailings, 1)}
    ships = {id: it for id, it in ships.items() if all(berths_for(table, who, it) for who in party(table))}
    bound = heading(table)
    bearing = Bearing(table, bound, table.rules.week.sailings.sought.jump) if bound else None
    options = [_offer(table, id, sailing, bearing) for id, sailing in ships.items() if not hold]
    if hold and ships:
        options.append(table.option("passage.choose.clear", hold=hold.text))
    search = [*_seeking(table, bound)] if bound and not hold else []
    if _can_call_for_a_lift(table, [*ships.values()], bearing):
        field = table.field("passage.choose.towards", "text", bound.hex if bound else "", required=False)
        options.append(table.option("passage.choose.lift", fields=[field]))
    auto = _autoplay_takes(table, ships, bearing, can_seek=bool(search))
    auto = "clear" if hold and auto in ships else auto
    question = "passage.held" if hold and ships else "passage.choose" if ships else "passage.stranded"
    question = "passage.too_dear" if sailings and not ships else question
    auto = auto if auto in [it.id for it in options] + [it.id for it in search] else ""
    # Running on must not let the way to the party's business go by unseen.
    on_the_way = bool(bearing and auto)
    taken = offer_ways(
        table,
        question,
        [way(table, "passage.choose.stay", world=table.world), *search],
        also=options,
        default=auto if on_the_way else "stay",
        auto=auto,
        pace="notable" if on_the_way or lead_here(table) else "routine",
        scene=False,
        world=table.world,
        note=found or lead_words(table),
    )
    answer = taken.answer
    if answer.option == "lift":
        _call_for_a_lift(table, answer.text("towards"))
    elif bound and taken.who:
        table.get(Week).done.append(SOUGHT)
        if taken.won:
            sailings = [*sailings, lift(table, table.rules.week.sailings.sought, bound.hex)]
            found = table.say("passage.sought.found", who=taken.who, world=bound, ship=sailings[-1]["name"])
        else:
            table.log("passage.sought.lost", kind="travel", who=taken.who, world=bound)
        table.then(stay_or_go, sailings=sailings, found=found)
    elif answer.option == "clear" and hold:
        pursue(table, hold)
        table.then(back_at_the_port, sailings=sailings, day=table.now.day)
    elif answer.option in ships:
        sailing = ships[answer.option]
        book(table, sailing, {who.id: answer.text(who.id) for who in party(table)})
        table.then(embark, to=sailing["to"])
        sleepers = [id for id, berth in answer.values.items() if berth == "low"]
        table.then(voyage, sailing=sailing, sleepers=sleepers, working="working" in answer.values.values())


@step("passage.back")
def back_at_the_port(table: Table, sailings: list[Sailing], day: int) -> None:
    """The week's ships do not wait for anyone who spent days in a queue."""
    if not held_up(table):
        table.then(stay_or_go, sailings=sailings if day == table.now.day else [])


@step("passage.voyage")
def voyage(table: Table, sailing: Sailing, sleepers: list[str], working: bool = False) -> None:
    """No flowchart runs in jump, and the fare covers upkeep (ruling A4)."""
    if awake := [id for id in table.now.party if id not in sleepers]:
        table.now.away, berth = "jump", "working" if working else "passenger"
        # A scene could fall on anyone, so there is none while a traveller is frozen.
        if not sleepers:
            table.then_named(*table.rules.week.on_jump, to=sailing["to"], berth=berth, vessel=sailing["name"])
        table.then_named(*table.rules.week.with_time_in_jump, awake=awake)
    pass_days(table, WEEK * sailing["jumps"], "jump")
    for id in sleepers:
        table.then(wake, who_id=id, medic=sailing["medic"], hex=sailing["to"])
    table.then(arrive, hex=sailing["to"])


@step("passage.wake")
def wake(table: Table, who_id: str, medic: int, hex: str = "") -> None:
    """At the far end, before anything else can happen there."""
    table.now.hex = hex or table.now.hex
    if not (who := still_with_us(table, who_id)):
        return
    if revival(table, who.scores["End"], medic):
        table.log("passage.woke", kind="travel", who=who)
    else:
        table.log("passage.did_not_wake", kind="travel", who=who)
        dies_unless_spared(table, who)


def _with_known_berths(table: Table, sailing: Sailing) -> Sailing:
    """A class of berth that has left the rulebook since the ship came in is sold as a middle passage."""
    known = {*table.rules.week.fares.berths, WORKING}
    return {
        **sailing,
        "berths": [*dict.fromkeys(it if it in known else "middle" for it in sailing["berths"])],
    }


def _offer(table: Table, id: str, sailing: Sailing, bearing: Bearing | None) -> Option:
    to, berths = table.get(World, sailing["to"]), berth_fields(table, sailing)
    if table.unseen:
        return Option(id=id, label="", fields=tuple(berths))
    business = [thread.kind for thread in open_threads(table, where=lambda it: it.hex == to.hex)]
    facts = {
        "ship": table.say("passage.ship", ship=sailing["name"], type=sailing["type"]),
        "world": to.uwp + (table.say(f"passage.zone.{to.zone}") if to.zone in ("A", "R") else ""),
        "takes": table.say("passage.takes", parsecs=distance(table.now.hex, to.hex), weeks=sailing["jumps"]),
        "berths": "; ".join(berths[0].choices.values()),
        "freight": table.say("passage.freight", cost=cost) if (cost := freight_charge(table)) else "",
        "business": ", ".join(dict.fromkeys(business)),
    }
    return Option(
        id=id,
        label=table.say("passage.bound_for", to=to, hex=to.hex),
        hint=bearing.words(table, to.hex) if bearing else "",
        fields=tuple(berths),
        facts={table.say(f"passage.heading.{heading}"): fact for heading, fact in facts.items()},
    )


def _seeking(table: Table, bound: World) -> Iterator[Choice]:
    """Once a week, at any starport."""
    rules = table.rules.week.sailings
    difficulty = rules.seek_difficulty.get(table.world.starport)
    if difficulty and SOUGHT not in table.get(Week).done and nearest_worlds(table, 1):
        yield way(table, "passage.choose.seek", best_task(table, rules.seek_by, difficulty), world=bound)


def _can_call_for_a_lift(table: Table, sailings: list[Sailing], bearing: Bearing | None) -> bool:
    """No world is a dead end, even for the penniless (ruling A51)."""
    of_use = (it for it in sailings if not bearing or bearing.is_nearer(it["to"]))
    if open_threads(table, Lift) or any(_suits(table, sailing) for sailing in of_use):
        return False
    return bool(nearest_worlds(table, 1))


def _call_for_a_lift(table: Table, typed: str) -> None:
    towards = typed_world(table, typed).hex if typed else ""
    lands = table.now.day + WEEK * table.roll("Weeks until a lift", table.rules.week.sailings.lift_weeks)
    text = table.say("passage.lift.thread", world=table.world, day=lands)
    call = open_thread(table, Lift(text=text, hex=table.now.hex, lands=lands, towards=towards))
    table.log("passage.lift.called", kind="travel", day=lands, thread=call)


def _suits(table: Table, sailing: Sailing) -> bool:
    return all(sensible_berth(table, who, sailing) for who in party(table))


def _fares(table: Table, sailing: Sailing) -> int:
    """The least that the party must spend. A ticket counts at its face value."""
    if WORKING in sailing["berths"]:
        return 0
    fares = table.rules.week.fares.berths
    berths = ((who, sensible_berth(table, who, sailing) or "") for who in party(table))
    return sailing["jumps"] * sum(price(table, who, berth) for who, berth in berths if berth in fares)


def _is_no_hardship(table: Table, sailing: Sailing) -> bool:
    """Whether they would all go as passengers even if they could work."""
    with_work: Sailing = {**sailing, "berths": [*sailing["berths"], WORKING]}
    return all(sensible_berth(table, who, with_work) != WORKING for who in party(table))


def _autoplay_takes(
    table: Table, ships: dict[str, Sailing], bearing: Bearing | None, *, can_seek: bool
) -> str:
    """Towards its business, by the cheapest way that can be found; with none, somewhere new now and then."""
    weeks = table.get(Week).weeks_here
    suitable = {id: sailing["to"] for id, sailing in ships.items() if _suits(table, sailing)}
    if any(it.hex == table.now.hex for it in errands(table)) and weeks < 3 * RESTLESS_AFTER:
        return ""
    if bearing:
        nearer = [id for id, hex in suitable.items() if bearing.is_nearer(hex)]
        best = min(
            nearer, key=lambda id: (_fares(table, ships[id]), bearing.remaining(suitable[id])), default=""
        )
        if best and (not _fares(table, ships[best]) or _is_no_hardship(table, ships[best])):
            return best
        fees = [it.fee for it in errands(table) if it.hex == bearing.to.hex]
        if best and all(fees) and 0 < sum(fees) < _fares(table, ships[best]):
            best = ""
        return "seek" if can_seek else best or "lift"
    if table.world.population and weeks < 2 * RESTLESS_AFTER:
        return ""
    if not suitable:
        return "lift" if not ships or weeks >= 3 * RESTLESS_AFTER else ""
    return max(suitable, key=lambda id: table.get(World, suitable[id]).population > OUTPOST)
