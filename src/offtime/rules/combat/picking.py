"""Fights that the player starts."""

from offtime.engine.questions import Answer, Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.fight import Fight
from offtime.model.person import Person
from offtime.rulebook.prose import plural, singular
from offtime.rules.careers.generate import sheet_of
from offtime.rules.combat.fight import start_fight
from offtime.rules.combat.fighters import HANDS
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.forms import cancel
from offtime.rules.core.party import first_names
from offtime.rules.core.strangers import called

HIGHEST_LEVEL = 5
LONGEST_NAME = 40
DEADLY = ("lethal", "face_to_face")


@step("fight.start", dice="fights", aside="dice", when=lambda table: not table.all(Fight))
def pick_a_fight(table: Table, person_id: str = "") -> None:
    person = table.find(Person, person_id) if person_id else None
    answer = table.ask(
        "fight.start", [table.option("fight.start.go", fields=_fields(table, person)), cancel(table)]
    )
    if answer.option == "cancel":
        return
    if len(answer.text("foes")) > LONGEST_NAME:
        table.refuse("fight.start.too_long", most=LONGEST_NAME)
    level, stakes = answer.text("level"), answer.text("stakes")
    weapon, armour = (HANDS, "none") if stakes == "fists" else (answer.text("weapon"), answer.text("armour"))
    leader = _named(table, answer, person)
    start_fight(
        table,
        table.say("fight.start.followers") if leader else _one_of(answer.text("foes")),
        answer.number("number"),
        weapon=weapon,
        armour="" if armour == "none" else armour,
        leader=leader,
        level=None if level == "none" else int(level),
        lethal=stakes in DEADLY,
        face_to_face=stakes == "face_to_face",
        terrain=answer.text("terrain"),
        light=answer.text("light"),
    )


def _one_of(foes: str) -> str:
    """The player may type “thugs”, but “bus” and “boss” are not plurals."""
    return singular(foes) if plural(foes) == foes or not foes.endswith("s") else foes


def _fields(table: Table, person: Person | None) -> list[Field]:
    """Someone in the cast has the weapon and armour that are on their sheet."""
    rules, wares = table.rules.action, table.rules.gear.wares
    nothing, untrained = table.say("fight.start.unarmed"), table.say("fight.start.untrained")
    choices = {
        "stakes": {id: table.say(f"fight.start.kinds.{id}") for id in (*DEADLY, "brawl", "fists")},
        "weapon": {HANDS: nothing} | {id: wares[id].name for id in rules.weapons.matrix if id in wares},
        "armour": {"none": nothing} | {id: wares[id].name for id in rules.combat.armour},
        "level": {"none": untrained} | {str(n): str(n) for n in range(HIGHEST_LEVEL + 1)},
        "terrain": {id: id for id in rules.combat.terrains},
        "light": {id: table.say(f"fight.start.lights.{id}") for id in ("good", "dim", "dark")},
    }
    owned = [it.what for it in sheet_of(table, person).kit] if person else []
    usual = {id: next((it for it in owned if it in choices[id]), "") for id in ("weapon", "armour")}
    usual |= {"level": "1", "stakes": "fists" if person else ""}
    return [
        table.field(
            "fight.start.foes", "text", person.name if person else table.say("fight.start.foes_default")
        ),
        table.field("fight.start.number", "number", 1, least=1, most=rules.combat.limits.most_foes),
        *(
            table.field(f"fight.start.{id}", "select", usual.get(id, ""), choices=it)
            for id, it in choices.items()
        ),
    ]


def _named(table: Table, answer: Answer, person: Person | None) -> Person | None:
    """Whoever the fight is with, if it is with somebody by name. It goes on their page."""
    name = answer.text("foes")
    person = person if person and person.name == name else called(table, name)
    if not person:
        return None
    if not person.alive or person.joined:
        table.refuse("fight.start.cannot", person=person)
    sheet_of(table, person)
    appear(table, person, table.say("fight.start.what"))
    remember(table, person, -1, table.say("fight.start.why", party=first_names(table), person=person))
    return person
