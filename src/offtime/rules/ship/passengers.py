"""Those aboard for one trip: passengers, sleepers, a stowaway, and a message to deliver."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.core.cast import appear, attitude, remember, stranger
from offtime.rules.core.circle import faces, keep_in_mind
from offtime.rules.core.low_berths import revival, revival_chance
from offtime.rules.core.party import anyone, present
from offtime.rules.ship.crew import hands, in_person, skill_dm
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.prices import spread

SLEEPERS_END = "2D"
MOST_REVIVALS_SHOWN = 4
"""More throws than this would bury the journal in dice."""


def pass_the_time(table: Table, ship: Ship, to: World) -> None:
    """A line for a jump that has no scene, while there is something new to say."""
    guests = ship.passengers.get("high", 0) + ship.passengers.get("middle", 0)
    hired = [hand for hand in hands(table, ship) if hand.hired]
    kinds = ["quiet"] + ["crew"] * bool(hired) + ["passengers", "guest"] * bool(guests)
    kind, slots = table.pick("shipboard life", kinds), dict[str, Any]()
    if kind == "crew":
        hand = table.get(Person, table.pick("hand", hired).who)
        slots = {"hand": hand, "want": hand.want, "home": table.get(World, hand.home).name}
    elif kind == "guest":
        guest = stranger(table, "", home=to.hex if to.population else "")
        slots = {"guest": guest, "role": guest.role, "want": guest.want, "looks": guest.tags[0]}
        appear(table, guest, table.say("jump.sailed", ship=ship, to=to))
        remember(table, guest, 1, table.say("jump.looked_after", ship=ship))
        guest.at = to.hex
        keep_in_mind(table, guest)
    key = f"jump.week.{kind}"
    if line := table.one_of(key, table.rules.text(key), again=kind == "guest"):
        table.write("ship", line, ship=ship, to=to.name, who=anyone(table), **slots)


def likely_deaths(table: Table, ship: Ship, sleepers: int) -> str:
    """In words."""
    medic = skill_dm(table, ship, "medic")
    wakes = sum(odds * revival_chance(table, end, medic) for end, odds in spread(SLEEPERS_END).items())
    dead = round(sleepers * (1 - wakes))
    return table.phrase("ship.risk.sleepers" if dead else "ship.risk.a_sleeper", dead=dead)


def revive(table: Table, ship: Ship) -> int:
    """Returns how many died. That none did is worth a line only to show the dice."""
    sleepers, medic = ship.passengers.get("low", 0), skill_dm(table, ship, "medic")
    ends = [table.roll("End", SLEEPERS_END, secret=True) for _ in range(sleepers)]
    woke = sum(bool(revival(table, end, medic, secret=sleepers > MOST_REVIVALS_SHOWN)) for end in ends)
    if not (dead := sleepers - woke):
        if 0 < sleepers <= MOST_REVIVALS_SHOWN:
            table.log("jump.all_woke", kind="ship")
        return 0
    bad = dead >= table.rules.ship.trade.bookings.bad_trip
    key = "jump.none_woke" if not woke else "jump.many_died" if bad else "jump.some_died"
    table.log(key, kind="ship", who=in_person(table, ship, "medic"), count=sleepers, woke=woke, dead=dead)
    if bad:
        _after_a_bad_trip(table, ship)
    return dead


def _after_a_bad_trip(table: Table, ship: Ship) -> None:
    """It sours a hired medic, but is not by itself enough to make one disloyal."""
    rules, medic = table.rules.ship.trade.bookings, in_person(table, ship, "medic")
    if is_lean(table):
        ship.shunned_until = table.now.day + rules.shunned_days
        table.mark("jump.shunned", percent=rules.shunned_percent, day=ship.shunned_until)
    if isinstance(medic, Person) and attitude(table, medic) - 1 > table.rules.story.shipmates.disloyal:
        remember(table, medic, -1, table.say("crew.why.sleepers", ship=ship))
        table.mark("crew.loyalty", person=medic, change=-1)


@step("jump.stowaway", dice="ship")
def stowaway(table: Table, to: str) -> None:
    """Found on a daily throw. One who lasts the week is never known of."""
    target = table.rules.ship.space.hazards.find_stowaway
    day = next((day for day in range(1, WEEK + 1) if table.throw("Find a stowaway", target)), 0)
    if day:
        table.get(Ship).searched_until = table.now.day + table.rules.ship.space.dealings.searched_days
        who = stranger(table, "")
        appear(table, who, table.say("jump.stowaway.appeared", ship=table.get(Ship)))
        table.log("jump.stowaway.found", kind="ship", who=who, role=who.role, want=who.want, days=day)
        table.then(judge_stowaway, who_id=who.id, to=to)


@step("jump.judge", dice="ship")
def judge_stowaway(table: Table, who_id: str, to: str) -> None:
    who, world, ship = table.get(Person, who_id), table.get(World, to), table.get(Ship)
    kindly = table.confirm("jump.judge", default=True, scene=True, who=who, to=world)
    way = "worked" if kindly else "handed_over"
    remember(table, who, 2 if kindly else -2, table.say(f"jump.judge.{way}_why", ship=ship))
    who.at = to
    keep_in_mind(table, who)
    table.log(f"jump.judge.{way}", kind="ship", who=who, to=world, master=present(table)[0])


@step("jump.message", dice="ship")
def private_message(table: Table) -> None:
    """Offered at the last port, and told on delivery. It pays a little.

    Where the party knows nobody it is an introduction. Elsewhere only the ledger tells of it.
    """
    carriage = table.rules.ship.trade.carriage
    if table.throw("A private message", carriage.message):
        who, fee = anyone(table), table.roll("Fee", carriage.message_fee)
        if any(it.at == table.now.hex and it.weight for it in faces(table).values()):
            table.ledger.credit(who, fee, kind="fee", memo=table.say("jump.message.plain_memo"))
            table.leave_dice_out()
            return
        to = stranger(table, "")
        table.ledger.credit(who, fee, kind="fee", memo=table.say("jump.message.memo", to=to))
        appear(table, to, table.say("jump.message.appeared", who=who))
        remember(table, to, 1, table.say("jump.message.why", who=who))
        table.log("jump.message.delivered", kind="ship", who=who, to=to, role=to.role, fee=fee)
