import pytest

from offtime.engine.bulk import BulkTable
from offtime.engine.turn import autoplay
from offtime.model.animal import Fauna, Species
from offtime.model.dice import read_dice
from offtime.model.settings import Settings
from offtime.rules.combat.species import build_species, stat_line
from tests.playing import Game, cluster
from tests.rules.combat.fighting import armed, the_fight

# Clear terrain on Regina: row, number, type, flying, kg, hits, armour, wounds, weapon, attack, flee, speed.
REGINA = [
    (2, 1, "hijacker", False, 200, (18, 11), ("jack", 0), 11, ("teeth", 0), 5, 7, 2),
    (3, 2, "hunter", False, 12, (3, 7), ("none", 0), 4, ("claws", 0), 5, 4, 1),
    (4, 1, "reducer", False, 12, (7, 8), ("none", 0), 6, ("horns", 0), 8, 4, 2),
    (5, 1, "gatherer", True, 3, (1, 3), ("none", 0), 1, ("claws", 0), 4, 7, 1),
    (6, 8, "grazer", False, 400, (25, 15), ("none", 0), 14, ("hooves", 0), 7, 1, 4),
    (7, 7, "grazer", True, 6, (5, 7), ("none", 0), 1, ("teeth", 0), 8, 4, 2),
    (8, 1, "grazer", False, 1600, (33, 11), ("combat", 4), 21, ("thrasher", 0), 5, 5, 2),
    (9, 1, "chaser", False, 50, (11, 9), ("none", 0), 6, ("claws", 1), 0, 7, 2),
    (11, 6, "chaser", False, 25, (6, 11), ("jack", 0), 9, ("teeth", 1), 0, 5, 2),
    (12, 1, "killer", False, 200, (21, 12), ("none", 0), 17, ("pike", 0), 1, 9, 1),
]


def can_roll(dice):
    return set(read_dice(dice).results())


def species(**details):
    usual = {"name": "crag skulker", "category": "scavenger", "type": "hijacker", "kg": 200, "hits": (18, 11)}
    usual |= {"armour": "jack", "weapons": {"teeth": 0}, "wounds": 11, "attack": 5, "flee": 7, "speed": 2}
    return Species(**usual | details)


def meeting(kind, row, dice, **options):
    fauna = Fauna(id="1910", terrains=["clear"], species={f"clear:{row}": kind})
    return armed(entities=[fauna], **options).run("animal.meet", dice=dice)


@pytest.mark.parametrize("animal", REGINA, ids=lambda animal: str(animal[0]))
def test_the_tables_can_give_every_animal_published_for_regina(animal):
    row, number, type, _, kg, hits, armour, wounds, weapon, attack, flee, speed = animal
    action = Game().table.rules.action
    rules, behaviour = action.animals, action.animals.behaviour[type]
    category = rules.categories[rules.category[row]]
    assert any(it == type and number in can_roll(dice) for it, dice in category.types.rows.values())
    size = next(it for it in rules.sizes.rows.values() if it != "again" and it.kg == kg)
    assert all(hit in can_roll(dice) for hit, dice in zip(hits, size.hits, strict=True))
    assert armour in rules.armour.rows.values()
    assert dict([weapon]) in rules.weapons.rows.values()
    dice = can_roll(f"{action.weapons.matrix[weapon[0]].dice}D")
    assert wounds in {max(1, base + change) for base in dice for change in can_roll(size.change)}
    assert attack in can_roll(behaviour.attack)
    assert flee in can_roll(behaviour.flee)
    assert speed in {max(behaviour.least_speed, it) for it in can_roll(behaviour.speed)}


def test_an_animal_is_written_as_the_book_writes_it():
    table = Game().table
    assert (
        stat_line(table, species()) == "Hijacker, 200 kg; hits 18/11; armour jack; wounds 11, teeth; A5 F7 S2"
    )
    grazer = species(category="herbivore", type="grazer", armour="combat", armour_dm=4, attribute="flyer")
    assert (
        stat_line(table, grazer)
        == "Flying grazer, 200 kg; hits 18/11; armour combat+4; wounds 11, teeth; F7 A5 S2"
    )


@pytest.mark.parametrize("uwp", ["A388899-A", "AA55899-A"])
def test_any_terrain_builds_a_sound_animal(uwp):
    table = BulkTable(1, Settings(), cluster(uwp))
    table.now.hex = "1910"
    rules = table.rules.action
    built = [
        build_species(table, terrain, category)
        for terrain in rules.wildlife.habitats
        for category in rules.animals.categories
        for _ in range(10)
    ]
    assert all(it.wounds >= 1 and it.hits[0] >= 1 and it.speed >= 0 for it in built)
    assert {it.armour for it in built if it.flies} == {"none"}
    assert len({it.name for it in built}) > 300


@pytest.mark.parametrize("uwp", ["A200877-C", "X000000-0", "B8B5777-9"])
def test_where_nothing_lives_outside_there_are_only_vermin_and_pets(uwp):
    game = Game(uwp=uwp).run("animal.meet")
    assert (len(game.entries), game.question, game.table.all(Fauna)) == (1, None, [])


def test_a_worlds_animals_are_kept():
    game = Game().run("animal.meet", dice=[3, 4], policy=autoplay)
    first = game.table.get(Fauna, "1910").species
    for _ in range(12):
        game.run("animal.meet", dice=[3, 4], policy=autoplay)
    kept = game.table.get(Fauna, "1910").species
    assert first.items() <= kept.items()
    assert len(kept) == 3


def test_a_scavenger_tests_to_attack_first_and_a_herbivore_to_flee():
    hijacker = meeting(species(), 2, [1, 1, 3, 3, 4, 4])
    assert the_fight(hijacker.table).side("foes")[0].body == {"End": 29}
    grazer = meeting(species(category="herbivore", type="grazer"), 7, [3, 4, 3, 3, 4, 4])
    assert grazer.question is None


def test_a_hunted_animal_drops_at_its_first_figure_and_is_sold():
    game = meeting(species(), 2, [1, 1, 6, 1, 1, 1], kit=["rifle"]).answer("hunt").answer("rounds")
    assert game.answer("stand", dice=[6, 6, 6, 6, 6]).cash == 10_100


def test_breaking_free_of_a_trapper_costs_end_for_each_try():
    trapper = species(category="carnivore", type="trapper", attack=0, speed=0)
    game = meeting(trapper, 9, [4, 5, 1, 6, 1, 1, 3, 3, 1, 1, 1, 1, 1, 1, 4, 5])
    assert game.who.wounds == {"End": 2}


def test_an_animal_that_is_hit_several_times_dies_once():
    for seed in range(10):
        game = meeting(
            species(hits=(12, 0), wounds=1), 2, [1, 1, 3, 3, 4, 4, 1, 1], kit=["dagger"], seed=seed
        )
        assert game.answer("settle").journal.count("killed") + game.journal.count("not get up") <= 1


@pytest.mark.parametrize(("kg", "words"), [(1, "would not be worth selling"), (200, "would fetch Cr")])
def test_a_worthless_carcass_is_given_no_price(kg, words):
    fauna = Fauna(id="1910", terrains=["clear"], species={"clear:2": species(kg=kg)})
    game = armed(entities=[fauna]).run("animal.watch", hex="1910", row="clear:2", number=1, unseen=True)
    assert game.options == ["leave", "hunt"]
    assert words in game.question.options[1].hint
