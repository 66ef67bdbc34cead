"""The DMs of one attack, its odds, and how a whole fight looks."""

from functools import cache
from math import ceil

from offtime.engine.table import Table
from offtime.model.dice import chance
from offtime.model.fight import Arm, Fight, Fighter, Side
from offtime.rulebook.schemas.action import Drug
from offtime.rules.combat.fighters import HANDS

SHORT, MEDIUM = 1, 2
MEAN_DIE = 3.5
DMs = dict[str, int]
"""By the key of the reason, under `fight.dm`."""


def range_between(table: Table, one: Fighter, other: Fighter) -> int:
    return table.rules.action.combat.range_at(abs(one.at - other.at))


def is_gun(table: Table, arm: Arm) -> bool:
    """An animal's natural missile needs no loading."""
    return bool(table.rules.action.weapons.matrix[arm.weapon].shots) and not arm.wounds


def drugs_at_work(table: Table, fight: Fight, fighter: Fighter) -> list[Drug]:
    drugs = table.rules.action.healing.drugs.doses
    return [drugs[id] for id, begins in fighter.doses.items() if 0 <= fight.round - begins < drugs[id].lasts]


def attack_dms(
    table: Table, fight: Fight, attacker: Fighter, arm: Arm, target: Fighter, range: int
) -> DMs | None:
    """None if the weapon does not reach."""
    rules, weapons = table.rules.action.combat, table.rules.action.weapons
    weapon = weapons.matrix[arm.weapon]
    if range >= len(weapon.ranges):
        return None
    armour = min(weapon.armour[weapons.columns.index(worn)] for worn in target.armour or ["none"])
    dms = {"armour": armour + target.armour_dm, "range": weapon.ranges[range]}
    if arm.level is None:
        dms["untrained"] = rules.dms["untrained"]
    else:
        dms["skill"] = arm.level
    if is_evading(target):
        dms["evading"] = rules.ranges[range].evading
    if not attacker.animal and arm.weapon != HANDS and not (attacker.drawn and arm is attacker.arm):
        dms["drawing"] = rules.dms["drawing"]
    if is_gun(table, arm):
        return dms | _shot_dms(table, fight, attacker, arm, target, range)
    return dms | _blow_dms(table, fight, attacker, arm, target)


def is_evading(fighter: Fighter) -> bool:
    return fighter.move in ("evade", "cover") or fighter.reloading > 0


def _shot_dms(table: Table, fight: Fight, attacker: Fighter, arm: Arm, target: Fighter, range: int) -> DMs:
    rules, weapon = table.rules.action.combat, table.rules.action.weapons.matrix[arm.weapon]
    fittings = [rules.fittings[id] for id in arm.fittings]
    dms = {
        "dexterity": weapon.score_dm(attacker.dexterity),
        "fittings": sum(fitting.ranges[range] for fitting in fittings),
        "flyer": weapon.against_flyers * target.flies,
    }
    if range > SHORT and target.covered:
        dms["cover"] = rules.dms["cover"]
    too_far = {"dark": SHORT, "dim": MEDIUM}.get(fight.light)
    if too_far and range > too_far and not any(fitting.sees_in_dark for fitting in fittings):
        dms[fight.light] = rules.dms[fight.light]
    return dms


def _blow_dms(table: Table, fight: Fight, attacker: Fighter, arm: Arm, target: Fighter) -> DMs:
    weapon, dms = table.rules.action.weapons.matrix[arm.weapon], {}
    if not attacker.animal:
        boost = sum(drug.boost for drug in drugs_at_work(table, fight, attacker))
        dms["strength"] = weapon.score_dm(attacker.strength + boost)
        if attacker.blows + boost <= 0 and not attacker.tireless and fight.surprise != attacker.side:
            dms["weakened"] = weapon.weakened
    if target.arm.level is None:
        dms["untrained_defender"] = table.rules.action.combat.dms["untrained_defender"]
    elif not is_evading(target) and fight.surprise != attacker.side:
        dms["parry"] = -target.arm.parry
    return dms


@cache
def _chance(needed: int) -> float:
    return chance(needed)


def hit_chance(table: Table, dms: DMs | None) -> float:
    return 0 if dms is None else _chance(table.rules.action.combat.to_hit - sum(dms.values()))


def usable(table: Table, fighter: Fighter) -> list[Arm]:
    return [arm for arm in fighter.arms if arm.shots or arm.reloads < arm.spares or not is_gun(table, arm)]


def harm(table: Table, fight: Fight, attacker: Fighter, arm: Arm, target: Fighter, range: int) -> float:
    """The mean wounds that a round of this attack does."""
    weapon = table.rules.action.weapons.matrix[arm.weapon]
    odds = hit_chance(table, attack_dms(table, fight, attacker, arm, target, range))
    return odds * weapon.attacks * (arm.wounds or weapon.dice * MEAN_DIE)


def best_attack(
    table: Table, fight: Fight, attacker: Fighter, target: Fighter, range: int
) -> tuple[float, Arm]:
    harms = ((harm(table, fight, attacker, arm, target, range), arm) for arm in usable(table, attacker))
    return max(harms, key=lambda it: it[0])


def best_range(table: Table, fight: Fight, attacker: Fighter, target: Fighter) -> tuple[int, float]:
    """The nearest range to the present one at which they do most of the harm that they can, and that harm."""
    ranges, now = range(len(table.rules.action.combat.ranges)), range_between(table, attacker, target)
    harms = [best_attack(table, fight, attacker, target, it)[0] for it in ranges]
    worthwhile = [it for it in ranges if harms[it] >= max(harms) / 2]
    chosen = min(worthwhile, key=lambda it: abs(it - now)) if max(harms) else SHORT
    return chosen, harms[chosen]


def odds_of(table: Table, fight: Fight) -> str:
    """`good`, `even`, `poor` or `hopeless`: a rough race between the sides, which ignores surprise."""
    foes, standing = len(fight.side("foes")), len(fight.standing("foes"))
    # Foes begin to think of running when a quarter of them are down, and mostly have by a half.
    to_win = _rounds_to_fell(table, fight, "party", max(1, ceil(foes / 2) - (foes - standing)))
    ratio = to_win / _rounds_to_fell(table, fight, "foes", len(fight.standing("party")))
    limits = table.rules.action.combat.limits.odds
    return next((word for word, most in limits.items() if ratio <= most), "hopeless")


def _rounds_to_fell(table: Table, fight: Fight, side: Side, number: int) -> float:
    rules, rate, wait = table.rules.action.combat, 0.0, []
    for attacker in fight.standing(side)[: rules.limits.on_one_target * len(fight.fighters) // 2]:
        target = fight.against(attacker)[0]
        range, mean = best_range(table, fight, attacker, target)
        left = sum(target.body.values())
        # A person drops when any one of three scores is gone, which takes about half of their sum.
        can_take = left - target.out_at if target.out_at is not None else left / 2
        rate += min(0.9, mean / can_take)
        wait.append(max(0, abs(attacker.at - target.at) - rules.ranges[range].to) / (attacker.speed + 1))
    return min(wait) + max(1, number / max(rate, 0.001))
