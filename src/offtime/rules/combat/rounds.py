"""One round of combat: everyone moves, everyone attacks, wounds take effect, and morale is tested."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.fight import Arm, Fight, Fighter
from offtime.model.records import DM
from offtime.rules.combat.attacks import (
    SHORT,
    DMs,
    attack_dms,
    best_attack,
    best_range,
    drugs_at_work,
    hit_chance,
    is_evading,
    is_gun,
    range_between,
    usable,
)
from offtime.rules.core.wounds import first_blood, later_wound

MOVES = ("best", "stand", "close", "open", "evade", "cover", "run")


class Order(NamedTuple):
    """Whatever is left unsaid is done sensibly."""

    move: str = "best"
    target: str = ""
    weapon: str = ""


class Blow(NamedTuple):
    attacker: Fighter
    target: Fighter
    arm: Arm
    points: int
    """0 for a miss."""
    felled: bool


def play_round(table: Table, fight: Fight, orders: Mapping[str, Order], *, secret: bool) -> list[Blow]:
    fight.round += 1
    acting = [
        it for side in ("party", "foes") if fight.surprise in (None, side) for it in fight.standing(side)
    ]
    for fighter in acting:
        fighter.move = _declare(table, fight, fighter, orders.get(fighter.id, Order()).move)
    _move(table, fight, acting)
    blows: list[Blow] = []
    crowding: Counter[str] = Counter()
    # Attacks are simultaneous: whoever stood at the start strikes, even if already hit.
    for fighter in acting:
        for _ in range(max((drug.actions for drug in drugs_at_work(table, fight, fighter)), default=1)):
            blows += _act(table, fight, fighter, orders.get(fighter.id, Order()), crowding, secret=secret)
    for fighter in acting:
        fighter.reloading = max(0, fighter.reloading - 1)
        fighter.drawn = True
        if fighter.move == "run" and not fighter.down:
            fighter.gone = _gets_away(table, fight, fighter, secret=secret)
    if fight.surprise and _alarm(table, fight, blows, secret=secret):
        fight.surprise = None
    fight.ending = _ending(table, fight, blows, secret=secret)
    # So that nobody is told of as falling, and then as striking.
    return sorted(blows, key=lambda blow: not blow.attacker.down)


def escape_dm(table: Table, fight: Fight, fighter: Fighter) -> DM:
    ranges = table.rules.action.combat.ranges
    range = min(range_between(table, fighter, fight.against(fighter)[0]), len(ranges) - 1)
    return DM(table.say("fight.dm.range"), ranges[range].escape)


def _declare(table: Table, fight: Fight, fighter: Fighter, move: str) -> str:
    if move != "best":
        return move
    target = fight.against(fighter)[0]
    wanted, now = best_range(table, fight, fighter, target)[0], range_between(table, fighter, target)
    if wanted == now:
        return "stand"
    if wanted > now:
        return "open"
    # Running costs a blow, so it is worth it only under fire, or to catch someone who is running.
    pressed = target.move == "run" or best_attack(table, fight, target, fighter, now)[0] > 0
    far = abs(fighter.at - target.at) > table.rules.action.combat.ranges[wanted].to + 1
    return "charge" if far and pressed and not fighter.animal else "close"


def _move(table: Table, fight: Fight, acting: list[Fighter]) -> None:
    """A step at a time and those drawing off first, so that nobody passes through anybody."""
    steps = {}
    for it in acting:
        runs = it.move in ("run", "charge") and (it.blows > 0 or it.tireless)
        it.blows -= runs
        it.covered = it.move == "cover" or (it.covered and it.move in ("stand", "evade"))
        steps[it.id] = (it.speed + runs) * (it.move in ("close", "charge", "open", "run"))
    for step in range(max(steps.values(), default=0)):
        for it in sorted(acting, key=lambda it: it.move in ("close", "charge")):
            if step >= steps[it.id]:
                continue
            nearest, forward = fight.against(it)[0], 1 if it.side == "party" else -1
            if it.move in ("open", "run"):
                it.at -= forward
            elif abs(it.at - nearest.at) > (SHORT if step or _likes_room(table, fight, it, nearest) else 0):
                it.at += forward


def _likes_room(table: Table, fight: Fight, fighter: Fighter, target: Fighter) -> bool:
    """Whether they do better at short range than at close."""
    close, short = (best_attack(table, fight, fighter, target, range)[0] for range in (0, SHORT))
    return short > close


def _act(
    table: Table, fight: Fight, fighter: Fighter, order: Order, crowding: Counter[str], *, secret: bool
) -> list[Blow]:
    if is_evading(fighter) or fighter.move == "run":
        return []
    most = table.rules.action.combat.limits.on_one_target
    targets = fight.against(fighter)
    # Fallen foes are left alone, so a crowd knocks a traveller down rather than killing them outright.
    targets.sort(key=lambda it: (it.id != order.target, abs(it.at - fighter.at), crowding[it.id]))
    if not targets:
        return []
    target = targets[0]
    range = range_between(table, fighter, target)
    ordered = (arm for arm in usable(table, fighter) if arm.weapon == order.weapon)
    arm = next(ordered, None) or best_attack(table, fight, fighter, target, range)[1]
    gun, weapon = is_gun(table, arm), table.rules.action.weapons.matrix[arm.weapon]
    if gun and not arm.shots:
        arm.shots, arm.reloads, fighter.reloading = weapon.shots, arm.reloads + 1, weapon.reload
        return []
    dms = attack_dms(table, fight, fighter, arm, target, range)
    if dms is None or (not gun and (fighter.move == "charge" or crowding[target.id] >= most)):
        return []
    fighter.held = fighter.arms.index(arm)
    if not hit_chance(table, dms):
        return []
    crowding[target.id] += 1
    if gun:
        arm.shots = max(0, arm.shots - weapon.burst)
    elif fight.surprise != fighter.side:
        fighter.blows -= 1
    aims = [(target, dms)] * weapon.attacks
    neighbours = [it for it in targets[1:] if it.at == target.at and not is_evading(it)]
    for other in neighbours[: weapon.spray]:
        aims.append(
            (
                other,
                {**(attack_dms(table, fight, fighter, arm, other, range) or {}), "spray": weapon.spray_dm},
            )
        )
    return [_attack(table, fight, fighter, arm, it, dms, secret=secret) for it, dms in aims if not it.down]


def _attack(
    table: Table, fight: Fight, attacker: Fighter, arm: Arm, target: Fighter, dms: DMs, *, secret: bool
) -> Blow:
    shown = [DM(table.say(f"fight.dm.{reason}"), value) for reason, value in dms.items() if value]
    name = table.name("fight.throw.attack", who=attacker.name)
    if not table.throw(name, table.rules.action.combat.to_hit, shown, secret=secret):
        return Blow(attacker, target, arm, 0, False)
    if arm.wounds:
        sixes, rest = divmod(arm.wounds, 6)
        dice = [6] * sixes + [rest]
    else:
        count = table.rules.action.weapons.matrix[arm.weapon].dice
        dice = table.dice(table.name("fight.throw.wounds", who=target.name), f"{count}D", secret=secret).faces
    if target.hurt:
        later_wound(target.body, dice)
    else:
        first_blood(target.body, dice, lambda stats: table.pick("first blood", stats))
    if not fight.lethal:
        for stat in [stat for stat, left in target.body.items() if not left][1:]:
            target.body[stat] = 1
    attacker.felled += target.down
    return Blow(attacker, target, arm, sum(dice), target.down)


def _gets_away(table: Table, fight: Fight, fighter: Fighter, *, secret: bool) -> bool:
    rules, pursuers = table.rules.action.combat, fight.against(fighter)
    if not pursuers:
        return False
    if range_between(table, fighter, pursuers[0]) == len(rules.ranges):
        return True
    if table.switch("action.one_escape"):
        return False
    name = table.name("fight.throw.runs", who=fighter.name)
    return bool(table.throw(name, rules.escape, [escape_dm(table, fight, fighter)], secret=secret))


def _alarm(table: Table, fight: Fight, blows: list[Blow], *, secret: bool) -> bool:
    rules = table.rules.action
    for blow in blows:
        silenced = any(rules.combat.fittings[id].silent for id in blow.arm.fittings)
        loud = is_gun(table, blow.arm) and not silenced and not rules.weapons.matrix[blow.arm.weapon].silent
        if loud or not blow.target.down:
            return True
    return bool(blows) and bool(
        table.throw(table.name("fight.throw.alarm"), rules.combat.alarm, secret=secret)
    )


def _ending(table: Table, fight: Fight, blows: list[Blow], *, secret: bool) -> str:
    if not fight.standing("foes"):
        return "beaten" if any(not it.down for it in fight.side("party")) else "all_down"
    if not fight.standing("party"):
        return "fled" if any(it.gone for it in fight.side("party")) else "overcome"
    if _breaks(table, fight, blows, secret=secret):
        return "routed"
    return "drawn" if fight.round >= table.rules.action.combat.limits.most_rounds else ""


def _breaks(table: Table, fight: Fight, blows: list[Blow], *, secret: bool) -> bool:
    """Only foes test morale: when travellers have had enough is for the player to say."""
    rules, foes = table.rules.action.combat, fight.side("foes")
    down = sum(it.down for it in foes)
    if 4 * down < len(foes):
        stung = fight.flees_on is not None and any(it.points for it in blows if it.target.side == "foes")
        return stung and bool(
            table.throw(table.name("fight.throw.bolts"), fight.flees_on or 0, secret=secret)
        )
    reasons = ["military"] * ("military" in fight.traits) + ["losses"] * (2 * down > len(foes))
    if "leader" in fight.traits and not foes[0].down:
        reasons.append("leader")
    elif "leader" in fight.traits:
        fight.leader_fell = fight.leader_fell or fight.round
        reasons += ["leader_down"] * (fight.round < fight.leader_fell + 2)
    dms = [DM(table.say(f"fight.dm.{reason}"), rules.dms[reason]) for reason in reasons]
    return not table.throw(table.name("fight.throw.morale"), rules.morale, dms, secret=secret)
