"""Classic Traveller personal combat, up to the first question: foes, surprise and range."""

from collections.abc import Mapping
from dataclasses import replace

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.fight import Fight, Side
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.rules.combat import fight_words as words
from offtime.rules.combat.attacks import SHORT, harm, range_between
from offtime.rules.combat.carrying import settle_habit
from offtime.rules.combat.disarming import drop_what_has_gone
from offtime.rules.combat.fight_play import choose, fight_a_round, go_on
from offtime.rules.combat.fighters import HANDS, foe_fighters, improvised, is_military, traveller_fighter
from offtime.rules.core.party import present


def start_fight(
    table: Table,
    foes: str,
    number: int = 1,
    *,
    codes: str = "",
    weapon: str = "",
    armour: str = "",
    leader: Person | None = None,
    lethal: bool = True,
    terrain: str = "city",
    then: str = "",
    then_args: Mapping[str, object] | None = None,
    level: int | None = 1,
    light: str = "good",
    face_to_face: bool = False,
) -> None:
    """Queue a fight between those present and `number` foes, counting any `leader`. Say why first.

    `foes` names one of them, as it reads after "a": `thug`. They are equipped by The Traveller Book's
    `codes` (`+1 L G A`), or with a `weapon` and `armour` from the price list. Nobody dies or is seriously
    wounded unless it is `lethal`. `terrain` is city, building, clear, rough, forest, desert and so on.
    A fight that begins `face_to_face`, as every brawl does, is at short range with no surprise.
    Afterwards the step named `then` runs with `then_args` and `outcome`: `won`, `lost` or `escaped`.
    """
    number = max(1, min(number, table.rules.action.combat.limits.most_foes))
    band = foe_fighters(
        table,
        foes,
        number,
        codes=codes,
        weapon=weapon,
        armour=armour,
        leader=leader,
        level=level,
        lethal=lethal,
    )
    traits = {
        "leader": number > 1 and (leader or "L" in codes),
        "military": is_military(table, foes),
        "vehicle": "V" in codes,
    }
    fight = Fight(
        id=table.new_id("f"),
        foes=foes,
        fighters=band,
        lethal=lethal,
        terrain=terrain,
        light=light,
        leader=leader.id if leader else "",
        traits=[trait for trait, has in traits.items() if has],
        then=then,
        then_args={**(then_args or {})},
    )
    table.then(engage, fight_id=table.add(fight).id, face_to_face=face_to_face or not lethal)


@step("fight.engage", dice="fights")
def engage(table: Table, fight_id: str, face_to_face: bool = False, surprise_thrown: bool = False) -> None:
    """Once in a fight: surprise, then range."""
    fight, rules = table.get(Fight, fight_id), table.rules.action.combat
    if fight.lethal:
        settle_habit(table)
    foes = fight.side("foes")
    fight.fighters = [traveller_fighter(table, who, lethal=fight.lethal) for who in present(table)] + foes
    drop_what_has_gone(table, fight)
    if not fight.lethal and foes[-1].arm.weapon != HANDS:
        for who, fighter in zip(present(table), fight.side("party"), strict=True):
            fighter.arms.append(improvised(table, who))
    distance = SHORT
    if not face_to_face:
        if not surprise_thrown:
            fight.surprise = throw_for_surprise(table, fight.traits, len(foes), animals=foes[0].animal)
        index = [it.id for it in rules.ranges].index(throw_for_range(table, fight.terrain))
        distance = (rules.ranges[index - 1].to + rules.ranges[index].to + 1) // 2 if index else 0
    for fighter in fight.fighters:
        fighter.at = distance * (fighter.side == "foes")
        fighter.drawn = fight.surprise in (None, fighter.side)
    _take_up_weapons(table, fight)
    words.tell(table, fight, words.opening(table, fight))
    if fight.surprise == "foes":
        _ambush(table, fight)
    go_on(table, fight, choose)


def throw_for_range(table: Table, terrain: str) -> str:
    rules = table.rules.action.combat
    return table.look_up(
        rules.starting_range, [DM(table.say("fight.dm.terrain"), rules.terrains.get(terrain, 0))]
    )


def throw_for_surprise(table: Table, traits: list[str], number: int, *, animals: bool) -> Side | None:
    rules, here = table.rules.action.combat, present(table)
    ours = {
        "leader": any(who.level("Leadership") for who in here),
        "tactics": any(who.level("Tactics") for who in here),
        "military": any(it.career.lower() in rules.soldiers for who in here for it in who.careers),
        "battle_dress": any(traveller_fighter(table, who, lethal=True).tireless for who in here),
        "numbers": len(here) >= rules.crowd,
    }
    theirs = {**dict.fromkeys(traits, True), "numbers": number >= (rules.herd if animals else rules.crowd)}
    party, foes = (
        table.roll(
            table.name(f"fight.throw.surprise_{side}"),
            "1D",
            [DM(table.say(f"fight.dm.{it}"), rules.dms[it]) for it, has in reasons.items() if has],
        )
        for side, reasons in (("party", ours), ("foes", theirs))
    )
    return None if abs(party - foes) < rules.surprise_lead else "party" if party > foes else "foes"


def _take_up_weapons(table: Table, fight: Fight) -> None:
    """Each begins with the weapon that does most at this range or, if none reaches, at short range."""
    for fighter in fight.standing("party"):
        target = fight.against(fighter)[0]
        ranges = (range_between(table, fighter, target), SHORT)
        holding = (replace(fighter, held=held, drawn=True) for held in range(len(fighter.arms)))
        harms = [[harm(table, fight, it, it.arm, target, at) for at in ranges] for it in holding]
        fighter.held = harms.index(max(harms))


def _ambush(table: Table, fight: Fight) -> None:
    foes = fight.side("foes")
    outnumbered = len(foes) < len(fight.side("party")) and not foes[0].animal
    if outnumbered and table.throw(table.name("fight.throw.slip"), table.rules.action.combat.slip_away):
        fight.ending = "slipped_off"
        return
    fight.may_escape = False
    while fight.surprise and not fight.ending:
        words.tell(
            table, fight, words.round_told(table, fight, fight_a_round(table, fight, {}, secret=False))
        )
