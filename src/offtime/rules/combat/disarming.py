"""A change of house rules in mid-fight can take a weapon, a fitting, armour or a drug out of the rulebook."""

from offtime.engine.table import Table
from offtime.model.fight import Arm, Fight
from offtime.rules.combat.fighters import HANDS


def drop_what_has_gone(table: Table, fight: Fight) -> None:
    rules, gone = table.rules.action, list[str]()
    for fighter in fight.fighters:
        if lost := [arm for arm in fighter.arms if arm.weapon not in rules.weapons.matrix]:
            bare = Arm(weapon=HANDS, name=table.say("fight.hands"), wounds=lost[0].wounds)
            held, fighter.arms = fighter.arm, [arm for arm in fighter.arms if arm not in lost] or [bare]
            fighter.held = 0 if held in lost else fighter.arms.index(held)
            gone += [arm.name for arm in lost]
        for arm in fighter.arms:
            gone += [id for id in arm.fittings if id not in rules.combat.fittings]
            arm.fittings = [id for id in arm.fittings if id in rules.combat.fittings]
        gone += [id for id in fighter.armour if id not in rules.weapons.columns]
        fighter.armour = [id for id in fighter.armour if id in rules.weapons.columns]
        gone += [id for id in fighter.doses if id not in rules.healing.drugs.doses]
        fighter.doses = {id: at for id, at in fighter.doses.items() if id in rules.healing.drugs.doses}
    if gone:
        table.log("lost.arms", things=[name.replace("_", " ") for name in dict.fromkeys(gone)])
