"""Getting travellers and their foes ready for a fight."""

import re

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.fight import Arm, Fighter
from offtime.model.item import Item
from offtime.model.person import Person
from offtime.model.world import World
from offtime.rules.combat.carrying import carried, habits
from offtime.rules.core.wounds import BODY, body_of

HANDS, CLUB = "hands", "club"
ENDLESS = 99


def load_limit(strength: int, world: World) -> float:
    """The kilos carried with no penalty: an eighth more for each step of size below 8."""
    return strength * (1 + (8 - world.size) / 8)


def load_dm(strength: int, kg: float, world: World) -> int:
    """To Str, Dex and End."""
    limit = load_limit(strength, world)
    return -(kg > limit) - (kg > 2 * limit)


def traveller_fighter(table: Table, who: Character, *, lethal: bool) -> Fighter:
    """A brawl is fought with bare hands, in street clothes."""
    kit = [item for item in carried(table, who) if item.condition == "working"] if lethal else []
    usable = table.rules.action.weapons.matrix.keys() & table.rules.gear.wares.keys()
    armours = table.rules.action.combat.armour
    weapons = {item.what: item for item in kit if item.kind == "weapon" and item.what in usable}
    brawling = who.level("Brawling")
    arms = [_travellers_arm(table, who, item, kit) for item in weapons.values()]
    arms.append(Arm(weapon=HANDS, name=table.say("fight.hands"), level=brawling, parry=brawling))
    worn = _worn(table, who, kit)
    powered = any(armours[item.what].powered for item in worn)
    # Only the heaviest weapon counts: the rest of the kit is dropped, or was never brought.
    kg = max((loaded_kg(table, what) for what in weapons), default=0)
    kg += sum(item.kg for item in worn if armours[item.what].suit)
    strength = who.current("Str") * (2 if powered else 1)
    burden = load_dm(strength, kg, table.world)
    return Fighter(
        id=who.id,
        name=table.say("fight.traveller", who=who),
        side="party",
        body=body_of(who),
        before=body_of(who),
        strength=strength + burden,
        dexterity=who.current("Dex") + burden,
        blows=who.current("End") + burden,
        tireless=powered,
        arms=arms,
        armour=[armours[item.what].column for item in worn],
        doses=dict.fromkeys(habits(table).doses.get(who.id, []), 0),
    )


def improvised(table: Table, who: Character) -> Arm:
    """Whatever comes to hand in a brawl counts as a club."""
    ware = table.rules.gear.wares[CLUB]
    level = who.level(ware.skill)
    return Arm(weapon=CLUB, name=table.say("fight.improvised"), level=level, parry=level)


def loaded_kg(table: Table, weapon: str) -> float:
    wares = table.rules.gear.wares
    return wares[weapon].kg + sum(ware.kg for ware in wares.values() if ware.fits == weapon)


def foe_names(table: Table, foes: str, number: int) -> list[str]:
    if number == 1:
        return [table.say("fight.the_foe", foe=foes)]
    ordinals = table.say("fight.ordinals").split()
    return [table.say("fight.nth_foe", nth=nth, foe=foes) for nth in ordinals[:number]]


def foe_fighters(
    table: Table,
    foes: str,
    number: int,
    *,
    codes: str,
    weapon: str,
    armour: str,
    leader: Person | None,
    level: int | None,
    lethal: bool,
) -> list[Fighter]:
    """One throw of each characteristic serves the whole group. Any leader comes first, and uses
    their own sheet if they have one.
    """
    thrown = {stat: table.roll(stat, "2D", secret=True) for stat in BODY}
    common, best = _outfits(table, foes, codes) if lethal else ((HANDS, ""), (HANDS, ""))
    common = (weapon or common[0], armour or common[1])
    led = bool(leader) or ("L" in codes and number > 1)
    names = foe_names(table, foes, number - led)
    if led:
        names.insert(0, leader.name if leader else table.phrase("fight.the_leader"))
    fighters = []
    for index, name in enumerate(names):
        held, worn = best if not index and "L" in codes and not weapon else common
        sheet = leader.sheet if leader and not index else None
        body = body_of(sheet) if sheet else thrown
        skill = "Brawling" if held == HANDS else table.rules.gear.wares[held].skill
        arm = _foes_arm(table, held, sheet.level(skill) if sheet else level)
        fighters.append(
            Fighter(
                id=leader.id if leader and not index else f"foe{index + 1}",
                name=name,
                side="foes",
                body={**body},
                before={**body},
                strength=body["Str"],
                dexterity=body["Dex"],
                blows=body["End"],
                arms=[arm, *[_foes_arm(table, HANDS, 0)] * (held != HANDS)],
                armour=[table.rules.action.combat.armour[worn].column] if worn else [],
            )
        )
    return fighters


def _outfits(table: Table, foes: str, codes: str) -> tuple[tuple[str, str], tuple[str, str]]:
    """The weapon and armour of the rank and file, and of a leader."""
    combat = table.rules.action.combat
    lists = combat.outfits
    tech = max(0, table.world.tech + sum(int(shift) for shift in re.findall("[-+][0-9]", codes)))

    def made(ids: list[str]) -> list[str]:
        return [id for id in ids if table.rules.gear.wares[id].tl <= tech] or [""]

    gun = table.pick("gun", made(lists.guns)) if "G" in codes else ""
    weapon = gun or table.pick("blade", made(lists.blades))
    armour = table.pick("armour", made(lists.armour)) if "A" in codes else ""
    best = made(lists.leader_guns if "G" in codes else lists.leader_weapons)[-1]
    suits = lists.troop_leader_armour if is_military(table, foes) else lists.leader_armour
    return (weapon or HANDS, armour), (best or HANDS, made(suits)[-1] if "A" in codes else "")


def is_military(table: Table, foes: str) -> bool:
    return any(word in foes.lower().split() for word in table.rules.action.combat.military)


def _foes_arm(table: Table, weapon: str, level: int | None) -> Arm:
    shots = table.rules.action.weapons.matrix[weapon].shots
    name = table.say("fight.hands") if weapon == HANDS else table.rules.gear.wares[weapon].name
    parry = 0 if shots else level or 0
    return Arm(weapon=weapon, name=name, level=level, parry=parry, shots=shots, spares=ENDLESS * bool(shots))


def _travellers_arm(table: Table, who: Character, item: Item, kit: list[Item]) -> Arm:
    """A traveller has level 0 in every weapon, and a gun starts each fight loaded."""
    wares, weapon = table.rules.gear.wares, table.rules.action.weapons.matrix[item.what]
    level, owned = who.level(wares[item.what].skill), {it.what for it in kit}
    return Arm(
        weapon=item.what,
        name=item.name,
        level=level,
        parry=who.level(wares["cudgel"].skill) if weapon.long else 0 if weapon.shots else level,
        shots=weapon.shots,
        spares=sum(it.quantity for it in kit if it.what in wares and wares[it.what].fits == item.what),
        fittings=[
            id
            for id, fitting in table.rules.action.combat.fittings.items()
            if id in owned and item.what in fitting.fits and fitting.instead_of not in owned
        ],
    )


def _worn(table: Table, who: Character, kit: list[Item]) -> list[Item]:
    """The best that they can wear here, with any reflec beneath it."""
    owned, outer, under = {item.what: item for item in kit}, [], []
    for id, armour in table.rules.action.combat.armour.items():
        if id not in owned or (armour.needs and not who.level(armour.needs)):
            continue
        if armour.under:
            under = [owned[id]]
        elif not armour.suit or _needs_suit(table, id):
            outer = [owned[id]]
    return outer + under


def _needs_suit(table: Table, suit: str) -> bool:
    """Whether it keeps its wearer alive here when nothing lighter would."""
    air, wares = table.world.atmosphere, table.rules.gear.wares
    lighter = (id for id, it in wares.items() if air in it.atmospheres)
    return air in wares[suit].atmospheres and all(id in table.rules.action.combat.armour for id in lighter)
