"""A fight in words: who stands where, what a round came to, and the story of the whole."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.fight import Arm, Fight, Fighter
from offtime.model.person import Person
from offtime.rules.combat.attacks import attack_dms, best_attack, hit_chance, is_gun, range_between
from offtime.rules.combat.fighters import HANDS
from offtime.rules.combat.rounds import Blow
from offtime.rules.core.cast import in_words, so_many
from offtime.rules.core.tasks import percent


def slots_of(table: Table, fight: Fight) -> dict[str, object]:
    """`party` and `them` name the two sides; `cast` is there to be linked."""
    foes = fight.side("foes")
    people = [table.get(Character, it.id) for it in fight.side("party")]
    return {
        "party": [it.name for it in fight.side("party")],
        "them": foes[0].name if len(foes) == 1 else table.say("fight.the_foes", foe=fight.foes),
        "cast": [*people, *([table.get(Person, fight.leader)] if fight.leader else [])],
    }


def tell(table: Table, fight: Fight, sentences: list[str]) -> None:
    if sentences:
        table.log("fight.line", text=" ".join(sentences), cast=slots_of(table, fight)["cast"])


def range_name(table: Table, range: int) -> str:
    ranges = table.rules.action.combat.ranges
    return table.say(f"fight.range.{ranges[min(range, len(ranges) - 1)].id}")


def opening(table: Table, fight: Fight) -> list[str]:
    foes, first = fight.side("foes"), fight.side("party")[0]
    slots = slots_of(table, fight) | {"range": range_name(table, range_between(table, first, foes[0]))}
    if foes[0].animal:
        return [table.say(f"fight.open.surprise.{fight.surprise}", **slots)] if fight.surprise else []
    alike = foes[0].arm.weapon == foes[-1].arm.weapon
    names = [foes[0].name] if fight.leader or not alike else []
    if rest := len(foes) - len(names):
        names.append(so_many(table, rest, fight.foes))
    if alike:
        band = [_armed(table, names, foes[0].arm, len(foes), fight)]
    else:
        band = [
            _armed(table, names[:1], foes[0].arm, 1, fight),
            _armed(table, names[1:], foes[-1].arm, rest, fight),
        ]
    said = [table.say(f"fight.open.{'lethal' if fight.lethal else 'brawl'}", band=band, **slots)]
    return said + ([table.say(f"fight.open.surprise.{fight.surprise}", **slots)] if fight.surprise else [])


def _armed(table: Table, who: list[str], arm: Arm, number: int, fight: Fight) -> str:
    if arm.weapon == HANDS:
        key = "unarmed" if fight.lethal else "brawling"
    else:
        key = "armed" if number == 1 else "all_armed"
    return table.phrase(f"fight.open.{key}", who=who, weapon=arm.name)


def positions(table: Table, fight: Fight) -> str:
    """A line for each traveller, and one for each set of foes who are alike."""
    named = [*fight.side("party"), *(it for it in fight.standing("foes") if it.id == fight.leader)]
    lines = [_position(table, fight, it, it.name) for it in named]
    alike: dict[str, list[Fighter]] = {}
    for foe in fight.standing("foes"):
        if foe.id != fight.leader:
            alike.setdefault(_position(table, fight, foe, ""), []).append(foe)
    for first, *others in alike.values():
        name = so_many(table, 1 + len(others), fight.foes) if others else first.name
        lines.append(_position(table, fight, first, name))
    if down := sum(it.down for it in fight.side("foes")):
        lines.append(table.say("fight.status.fallen", down=down, of=len(fight.side("foes"))))
    return "\n".join(lines)


def _position(table: Table, fight: Fight, fighter: Fighter, name: str) -> str:
    if fighter.down or fighter.gone:
        return table.say("fight.status.gone" if fighter.gone else "fight.status.down", who=name)
    target = fight.against(fighter)[0]
    range = range_between(table, fighter, target)
    mean, arm = best_attack(table, fight, fighter, target, range)
    arm = arm if mean else fighter.arm
    odds = hit_chance(table, attack_dms(table, fight, fighter, arm, target, range))
    notes = [arm.name, *(table.say(f"fight.armour.{worn}") for worn in fighter.armour if worn != "none")]
    if fighter.side == "party":
        notes.append(" ".join(f"{stat} {left}" for stat, left in fighter.body.items()))
        kind, left = ("shots", arm.shots) if is_gun(table, arm) else ("blows", max(0, fighter.blows))
        notes.append(table.say(f"fight.status.{kind}", n=left))
    elif fighter.hurt:
        notes.append(table.say("fight.status.hurt"))
    notes += [table.say("fight.status.covered")] * fighter.covered
    slots = {"who": name, "notes": "; ".join(notes), "range": range_name(table, range), "target": target.name}
    return table.say("fight.status.aiming" if odds else "fight.status.idle", odds=percent(odds), **slots)


def round_told(table: Table, fight: Fight, blows: list[Blow]) -> list[str]:
    said = _in_order(table, fight, [blow for blow in blows if blow.points])
    hitters = {blow.attacker.id for blow in blows if blow.points}
    missed = list(dict.fromkeys(it.attacker.name for it in blows if it.attacker.id not in hitters))
    if len(missed) > 3:
        said.append(table.say("fight.blow.rest_missed" if said else "fight.blow.all_missed"))
    elif missed:
        said.append(table.say("fight.blow.missed", who=missed))
    return said


def _in_order(table: Table, fight: Fight, blows: list[Blow]) -> list[str]:
    """A round's attacks are simultaneous, so one who has just been felled may still strike."""
    said, fallen = [], set[str]()
    for blow in blows:
        if blow.attacker.id in fallen:
            fallen.remove(blow.attacker.id)
            said.append(table.say("fight.blow.falling", who=blow.attacker.name))
        said.append(_blow_told(table, fight, blow))
        if blow.felled:
            fallen.add(blow.target.id)
    return said


def _blow_told(table: Table, fight: Fight, blow: Blow) -> str:
    bare = "bare" if blow.target.animal else "fist"
    way = "shot" if is_gun(table, blow.arm) else bare if blow.arm.weapon == HANDS else "blade"
    # A traveller's death waits for the player's word.
    fatal = blow.target.dead and blow.target.side == "foes"
    result = "hit" if not blow.felled else "killed" if fatal else "felled"
    key = f"fight.blow.{'beast' if blow.attacker.animal else way}.{result}"
    return table.say(key, who=blow.attacker.name, target=blow.target.name, weapon=blow.arm.name)


def account(table: Table, fight: Fight, blows: list[Blow]) -> list[str]:
    """A fight settled in one go: every hit if they were few, or else the first and what came of the rest."""
    hits = [blow for blow in blows if blow.points]
    if not hits:
        return [table.say("fight.account.no_hits")] if blows else []
    if len(hits) <= 3:
        return _in_order(table, fight, hits)
    pace = table.say(f"fight.account.{'long' if fight.round > 4 else 'short'}")
    said = [] if hits[0].felled else [_blow_told(table, fight, hits[0]), pace]
    falls = [blow for blow in hits if blow.felled]
    if len(falls) <= 4:
        return said + _in_order(table, fight, falls)
    for fighter in fight.side("party"):
        if fighter.felled:
            number = in_words(table, fighter.felled)
            said.append(table.say("fight.account.tally", who=fighter.name, number=number))
    return said + [_blow_told(table, fight, blow) for blow in falls if blow.target.side == "party"]


def ending(table: Table, fight: Fight) -> list[str]:
    foes = fight.side("foes")
    kind = "beasts" if foes[0].animal else "people" if fight.lethal else "brawl"
    slots = slots_of(table, fight)
    if fight.ending == "routed":
        left = fight.standing("foes")
        if len(left) < len(foes):
            slots["them"] = left[0].name if len(left) == 1 else table.say("fight.the_rest")
    if fight.ending == "fled":
        slots["party"] = [it.name for it in fight.side("party") if it.gone]
    key = f"fight.end.{fight.ending}"
    return [table.say(f"{key}_{kind}" if table.rules.text(f"{key}_{kind}") else key, **slots)]
