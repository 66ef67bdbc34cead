"""Taking a drug, in a fight or out of one, and what it costs when it wears off."""

from math import prod

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.fight import Fight
from offtime.model.item import Item
from offtime.rules.combat.carrying import habits
from offtime.rules.core.clock import pass_days
from offtime.rules.core.forms import cancel
from offtime.rules.core.kit import take
from offtime.rules.core.party import party, present
from offtime.rules.core.wounds import injury_of, make_whole, wound


def doses_to_hand(table: Table) -> dict[str, tuple[Character, Item]]:
    """In a fight, only those that act within one."""
    drugs, fighting = table.rules.action.healing.drugs.doses, bool(table.all(Fight))
    return {
        item.id: (who, item)
        for who in present(table)
        for item in who.kit
        if item.what in drugs and (not fighting or drugs[item.what].lasts)
    }


@step("healing.take_drug", aside="dice", when=doses_to_hand)
def take_drug(table: Table) -> None:
    doses = doses_to_hand(table)
    options = [
        table.option(
            "healing.take_drug.dose", id=id, who=who, dose=it, effect=table.say(f"healing.effect.{it.what}")
        )
        for id, (who, it) in doses.items()
    ]
    choice = table.ask("healing.take_drug", [*options, cancel(table)], default="cancel").option
    if choice == "cancel":
        return
    who, dose = doses[choice]
    drug = table.rules.action.healing.drugs.doses[dose.what]
    if drug.stay_divided_by > 1 and (not who.wounds or injury_of(table, who).serious):
        table.refuse("healing.take_drug.save_it" if who.wounds else "healing.take_drug.unhurt", who=who)
    take(table, who, dose)
    table.log(f"healing.taken.{dose.what}", who=who)
    if drug.lasts:
        _dose(table, who, dose.what)
    elif drug.ends:
        _counteract(table, who, drug.ends)
    elif drug.stay_divided_by > 1:
        make_whole(table, who)
    if drug.ageless_days:
        who.ageless_until = max(who.ageless_until, table.now.day) + drug.ageless_days
    if drug.days:
        _sleep(table, who, drug.days)


def _counteract(table: Table, who: Character, drug_id: str) -> None:
    """The taker's own dose; or, for a drug that puts people out of play, a companion's."""
    if drug_id in habits(table).doses.get(who.id, []):
        habits(table).doses[who.id].remove(drug_id)
        return
    sleepers = [it for it in party(table) if it.away_until > table.now.day and not it.wounds]
    if not sleepers or not table.rules.action.healing.drugs.doses[drug_id].days:
        table.refuse("healing.take_drug.nothing_to_end")
    sleepers[0].away_until = 0


def _sleep(table: Table, who: Character, days: int) -> None:
    if present(table) == [who]:
        pass_days(table, days, "hospital")
    else:
        who.away_until = table.now.day + days


def _dose(table: Table, who: Character, drug_id: str) -> None:
    for fight in table.all(Fight):
        for fighter in fight.side("party"):
            if fighter.id == who.id:
                fighter.doses[drug_id] = (
                    fight.round + 1 + table.rules.action.healing.drugs.doses[drug_id].onset
                )
                return
    at_work = habits(table).doses
    if who.id not in at_work:
        table.then(under_the_influence, who_id=who.id)
    at_work[who.id] = list(dict.fromkeys([*at_work.get(who.id, []), drug_id]))


@step("healing.dosed")
def under_the_influence(table: Table, who_id: str) -> None:
    table.ask(
        "healing.dosed", [table.option("healing.dosed.done")], scene=True, who=table.get(Character, who_id)
    )
    table.then(wear_off, who_id=who_id, drugs=habits(table).doses.pop(who_id))


@step("healing.wear_off")
def wear_off(table: Table, who_id: str, drugs: list[str]) -> None:
    """Mixing drugs adds a die for each, multiplied together."""
    if who_id not in table.now.party or not drugs:
        return
    who, name = table.get(Character, who_id), table.say("healing.dosed.wounds")
    known = table.rules.action.healing.drugs.doses
    if not known.keys() >= {*drugs}:
        table.log("lost.dose", who=who)
    if not (drugs := [id for id in drugs if id in known]):
        return
    count = sum(known[id].wounds for id in drugs)
    dice = table.dice(name, f"{count}D").faces if count > 0 else []
    if len(drugs) > 1:
        dice = [*dice, prod(table.dice(table.name("healing.dosed.mixing"), f"{len(drugs)}D").faces)]
    table.log("healing.dosed.mixed" if len(drugs) > 1 else "healing.dosed.worn_off", who=who)
    wound(table, who, dice)
