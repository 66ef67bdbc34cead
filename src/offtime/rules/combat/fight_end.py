"""After a fight: wounds settle, drugs wear off, and a leader remembers."""

from collections.abc import Sequence

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.fight import Fight, Fighter, Outcome
from offtime.model.person import Person
from offtime.rules.combat import fight_words as words
from offtime.rules.combat.doses import wear_off
from offtime.rules.core.cast import remember
from offtime.rules.core.fates import dies
from offtime.rules.core.kit import take, ware_of
from offtime.rules.core.wounds import aftermath

OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("beaten", "routed", "slipped_off"), "won"),
    **dict.fromkeys(("overcome", "all_down", "yield"), "lost"),
    **dict.fromkeys(("fled", "escape", "slip", "drawn"), "escaped"),
}


def finish(table: Table, fight: Fight, account: Sequence[str] = ()) -> None:
    words.tell(table, fight, [*account, *words.ending(table, fight)])
    table.then(count_the_cost, fight_id=fight.id)


@step("fight.aftermath", dice="fights")
def count_the_cost(table: Table, fight_id: str) -> None:
    fight = table.get(Fight, fight_id)
    if fight.leader:
        _leader_remembers(table, fight, table.get(Person, fight.leader))
    for fighter in fight.side("party"):
        if fighter.id not in table.now.party:
            continue
        who = table.get(Character, fighter.id)
        _spend_ammunition(table, who, fighter)
        aftermath(table, who, fighter.before, fighter.body)
        # Those taken before the fight wear off with their own scene.
        if doses := [drug for drug, begins in fighter.doses.items() if begins]:
            table.then(wear_off, who_id=who.id, drugs=doses)
    table.remove(fight)
    if fight.then:
        killed = {"killed": sum(it.down for it in fight.side("foes"))} if fight.side("foes")[0].animal else {}
        table.then_named(fight.then, outcome=OUTCOMES[fight.ending], **fight.then_args, **killed)


def _leader_remembers(table: Table, fight: Fight, person: Person) -> None:
    fighter = fight.side("foes")[0]
    if fighter.dead:
        dies(table, person)
    elif fighter.hurt:
        key, change = ("wounded", -3) if fight.lethal else ("floored", -2) if fighter.down else ("hit", -1)
        remember(
            table,
            person,
            change,
            table.say(f"fight.memory.{key}", person=person, **words.slots_of(table, fight)),
        )


def _spend_ammunition(table: Table, who: Character, fighter: Fighter) -> None:
    for arm in fighter.arms:
        loads = [it for it in who.kit if (ware := ware_of(table, it)) and ware.fits == arm.weapon]
        for item in loads:
            if used := min(arm.reloads, item.quantity):
                arm.reloads -= used
                take(table, who, item, used)
