"""Meeting an animal (box 14): one that belongs to this world, or vermin where nothing could."""

from math import ceil

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.animal import Fauna, Species
from offtime.model.fight import Fight, Side
from offtime.model.records import DM
from offtime.rulebook.schemas.action_animals import Snare
from offtime.rules.combat.fight import engage, throw_for_range, throw_for_surprise
from offtime.rules.combat.species import animal_fighters, build_species, stat_line
from offtime.rules.core.cast import so_many
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.holding import hold_for
from offtime.rules.core.party import anyone, first_names, present
from offtime.rules.core.sparks import fitting, pick_spark
from offtime.rules.core.tasks import task
from offtime.rules.core.worlds import conditions
from offtime.rules.core.wounds import aftermath, body_of, first_blood, wound


@step("animal.meet", aside="dice", when=lambda table: not table.all(Fight))
def meet(table: Table) -> None:
    rules, wildlife = table.rules.action.animals, table.rules.action.wildlife
    if "life" not in conditions(table, table.world):
        table.write("encounter", pick_spark(table, "vermin", wildlife.indoors).text, who=anyone(table))
        return
    fauna = _fauna(table)
    terrain = table.pick("terrain", fauna.terrains)
    total = table.roll_on(rules.category).total
    where, row = wildlife.habitats[terrain].text, f"{terrain}:{total}"
    if rules.category[total] not in rules.categories:
        _event(table, where)
        return
    known = row in fauna.species and _lives_on(table, fauna, row)
    if not known:
        taken = [it.name for it in fauna.species.values()]
        fauna.species[row] = build_species(table, terrain, rules.category[total], taken)
    species = fauna.species[row]
    number = max(1, table.roll(table.name("animal.number"), species.number))
    number = min(number, table.rules.action.combat.limits.most_foes)
    table.log(
        "animal.again" if known else "animal.first",
        kind="encounter",
        party=first_names(table),
        animals=so_many(table, number, species.name),
        name=species.name,
        looks=species.looks,
        where=where,
        world=table.world,
    )
    _behave(table, row, species, number)


def _fauna(table: Table) -> Fauna:
    """A few terrains stand for the country round the port, so that its animals are met again."""
    wildlife = table.rules.action.wildlife
    fauna = table.find(Fauna, table.now.hex) or table.add(Fauna(id=table.now.hex, terrains=[]))
    fauna.terrains = [it for it in fauna.terrains if it in wildlife.habitats] or table.shuffled(
        "habitats", fitting(table, wildlife.habitats)
    )[: wildlife.habitats_per_world]
    return fauna


def _lives_on(table: Table, fauna: Fauna, row: str) -> bool:
    """A species dies out when a change of house rules takes away anything that it was built from."""
    rules, species = table.rules.action, fauna.species[row]
    if (
        species.type in rules.animals.behaviour
        and species.category in rules.animals.categories
        and species.armour in rules.weapons.columns
        and all(
            it in rules.weapons.matrix and table.rules.text(f"animal.weapon.{it}") for it in species.weapons
        )
        and table.rules.text(f"animal.attribute.{species.attribute or 'none'}")
    ):
        return True
    table.log("lost.animal", name=fauna.species.pop(row).name)
    return False


def _event(table: Table, where: str) -> None:
    event, who = pick_spark(table, "wild event", table.rules.action.wildlife.events), anyone(table)
    table.write("encounter", event.text, who=who, where=where)
    if event.hazard and task(table, who, "", "average", "Dex"):
        table.log("animal.dodged", kind="encounter", who=who)
    elif event.hazard:
        wound(table, who, table.dice(table.name("fight.throw.wounds", who=who), f"{event.hazard}D").faces)


def _behave(table: Table, row: str, species: Species, number: int) -> None:
    rules = table.rules.action.animals
    surprise = throw_for_surprise(table, ["pouncer"] * (species.type == "pouncer"), number, animals=True)
    them = table.say("fight.the_foe" if number == 1 else "fight.the_foes", foe=species.name)
    does = _reaction(table, species, number, surprise)
    if does == "attacks" and species.type in rules.snares:
        if _ensnare(table, row, species, rules.snares[species.type]):
            return
        does = "ignores"
    table.log(f"animal.{does}", kind="encounter", them=them)
    if does == "attacks":
        _fight(table, table.now.hex, row, number, surprise)
    elif does != "flees":
        hold_for(table, watch, hex=table.now.hex, row=row, number=number, unseen=surprise == "party")


def _reaction(table: Table, species: Species, number: int, surprise: Side | None) -> str:
    """Herbivores test to flee first, and all others to attack."""
    rules = table.rules.action.animals
    behaviour = rules.behaviour[species.type]
    holds = {
        "able": True,
        "surprise": surprise == "foes",
        "surprised": surprise == "party",
        "more": number > len(present(table)),
    }
    tests = [("attacks", behaviour.attack_if, species.attack), ("flees", behaviour.flee_if, species.flee)]
    if surprise == "party":
        return "flees" if behaviour.flee_if else "unaware"
    for does, condition, target in tests[:: -1 if rules.categories[species.category].flees_first else 1]:
        if holds[condition] if condition else table.throw(table.name(f"animal.throw.{does}"), target):
            return does if species.speed or does == "attacks" else "ignores"
    return "ignores"


def _ensnare(table: Table, row: str, species: Species, snare: Snare) -> bool:
    """False if nobody was caught."""
    lured = not snare.lure or table.throw(table.name("animal.throw.lure"), snare.lure)
    if not lured or throw_for_range(table, row.partition(":")[0]) not in snare.reach:
        return False
    if not table.throw(table.name("animal.throw.catch"), snare.catches):
        return False
    who = anyone(table)
    before, body = body_of(who), body_of(who)
    if snare.kg_per_die:
        dice = min(ceil(species.kg / snare.kg_per_die), table.rules.action.wildlife.most_engulfing_dice)
        faces = table.dice(table.name("fight.throw.wounds", who=who), f"{dice}D").faces
        first_blood(body, faces, lambda stats: table.pick("first blood", stats))
    help, free = DM(table.say("animal.throw.help"), snare.helper * (len(present(table)) - 1)), False
    while not free and all(body.values()):
        body["End"] -= 1
        free = bool(table.throw(table.name("animal.throw.free"), snare.free, [help]))
    table.log("animal.freed" if free else "animal.spat_out", kind="fight", who=who, name=species.name)
    aftermath(table, who, before, body)
    return True


@step("animal.watch")
def watch(table: Table, hex: str, row: str, number: int, unseen: bool) -> None:
    fauna = table.get(Fauna, hex)
    if row not in fauna.species or not _lives_on(table, fauna, row):
        return
    species = fauna.species[row]
    worth = _worth(table, species, 1)
    options = [
        table.option("animal.watch.leave"),
        table.option(f"animal.watch.{'hunt' if worth else 'hunt_unpaid'}", id="hunt", worth=worth),
    ]
    animals, stats = so_many(table, number, species.name), stat_line(table, species)
    answer = table.ask("animal.watch", options, pace="routine", scene=True, animals=animals, stats=stats)
    if answer.option == "hunt":
        _fight(table, hex, row, number, "party" if unseen else None)


def _fight(table: Table, hex: str, row: str, number: int, surprise: Side | None) -> None:
    species = table.get(Fauna, hex).species[row]
    fight = Fight(
        id=table.new_id("f"),
        foes=species.name,
        fighters=animal_fighters(table, species, number),
        terrain=row.partition(":")[0],
        flees_on=species.flee or None,
        surprise=surprise,
        then=bag.name,
        then_args={"hex": hex, "row": row},
    )
    table.then(engage, fight_id=table.add(fight).id, surprise_thrown=True)


@step("animal.bag")
def bag(table: Table, hex: str, row: str, outcome: str, killed: int) -> None:
    species = table.get(Fauna, hex).species[row]
    if outcome == "won" and (worth := _worth(table, species, killed)):
        who = anyone(table)
        table.ledger.credit(who, worth, kind="sale", memo=table.say("animal.memo", name=species.name))
        table.log("animal.sold", kind="money", who=who, worth=worth)
    invite_telling(table, "animal.ask", name=species.name)


def _worth(table: Table, species: Species, killed: int) -> int:
    rules = table.rules.action.wildlife
    return min(species.kg * killed // rules.kg_per_credit, rules.most_credits) * bool(table.world.population)
