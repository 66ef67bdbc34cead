"""The week in jump."""

from collections import Counter

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.records import DM
from offtime.model.ship import Ship
from offtime.rules.core.clock import pass_days
from offtime.rules.ship.adrift import misjump
from offtime.rules.ship.docking import emerge
from offtime.rules.ship.passengers import stowaway
from offtime.rules.ship.pirates import hijack
from offtime.rules.ship.repairs import check_drives


@step("jump.jump", dice="ship")
def jump(table: Table, to: str) -> None:
    ship, hazards = table.get(Ship), table.rules.ship.space.hazards
    table.now.away = "jump"
    if days := check_drives(table, ship):
        pass_days(table, days, "jump")
    risky = ship.unrefined and not ship.rugged
    if risky and table.throw(
        "Misjump", hazards.misjump, [DM(table.say("jump.dm.unrefined"), hazards.unrefined_dm)]
    ):
        misjump(table, ship)
        return
    aboard, dealings = Counter(ship.passengers), table.rules.ship.space.dealings
    guests = aboard["high"] + aboard["middle"]
    unwary = ship.searched_until <= table.now.day
    if guests and table.throw("Hijack", hazards.hijack, dice="3D"):
        table.then(hijack)
        table.then_named(*table.rules.week.on_danger_aboard)
    elif unwary and table.world.population and table.chance("stowaway", dealings.stowaway_percent):
        table.then(stowaway, to=to)
    else:
        ship.jumps += 1
        table.then_named(*table.rules.week.on_jump, to=to, berth="owner", vessel=ship.name)
    table.then_named(*table.rules.week.with_time_in_jump, awake=[*table.now.party])
    pass_days(table, WEEK, "jump")
    table.then(emerge, hex=to)
