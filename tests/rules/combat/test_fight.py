from random import Random

import pytest

from offtime.engine.turn import autoplay
from offtime.model.career import Service
from offtime.model.fight import Fight, Habits
from offtime.model.person import Person
from offtime.model.world import World
from offtime.rules.combat.attacks import attack_dms
from offtime.rules.combat.fighters import load_dm, load_limit, loaded_kg
from offtime.rules.core.cast import stranger
from tests.playing import Game, traveller
from tests.rules.combat.fighting import armed, begin, pair, rolls, the_fight

MISS, HIT = [1, 1], [6, 6]
NO_SURPRISE = [3, 3]


def world_of_size(size):
    return World(id="0101", name="Any", uwp=f"A{size}88800-C")


def dms_at(game, range):
    fight = the_fight(game.table)
    judson, foe = fight.fighters[:2]
    dms = attack_dms(game.table, fight, judson, judson.arm, foe, range)
    return dms and {reason: value for reason, value in dms.items() if value}


def test_the_books_load_and_gravity_examples():
    assert [load_dm(7, kg, world_of_size(8)) for kg in (7, 12, 15)] == [0, -1, -2]
    assert [load_limit(8, world_of_size(size)) for size in "4A"] == [12, 6]


def test_a_load_weakens_a_fighter():
    judson = the_fight(begin(armed(traveller(upp="788953"), kit=["laser_rifle"]), face_to_face=True).table)
    assert (judson.fighters[0].strength, judson.fighters[0].dexterity, judson.fighters[0].blows) == (6, 7, 7)


def test_a_loaded_automatic_pistol_is_1_kg_and_cr210():
    table = Game().table
    wares = table.rules.gear.wares
    assert loaded_kg(table, "automatic_pistol") == 1
    assert wares["automatic_pistol"].cr + wares["automatic_pistol_load"].cr == 210


@pytest.mark.parametrize(("strength", "dm"), [(5, -2), (7, 0), (10, 0), (11, 2)])
def test_strength_with_a_cutlass(strength, dm):
    assert Game().table.rules.action.weapons.matrix["cutlass"].score_dm(strength) == dm


def test_end_9_gives_nine_full_blows_and_then_weakened_ones():
    game = begin(armed(traveller(upp="779777")), lethal=False).answer("rounds")
    for _ in range(10):
        game.answer("stand", dice=MISS * 2)
    weakened = [("weakened blow", -2) in roll.dms for roll in rolls(game, "Judson attacks")]
    assert weakened == [False] * 9 + [True]


def test_a_shot_takes_armour_range_skill_dexterity_sights_and_light():
    who = traveller(upp="787777", skills={"Rifle": 5})
    game = begin(
        armed(who, kit=["rifle", "telescopic_sight"]), armour="cloth", light="dim", face_to_face=True
    )
    assert dms_at(game, 3) == {
        "armour": -3,
        "range": -1,
        "skill": 2,
        "dexterity": 1,
        "fittings": 4,
        "dim": -6,
    }


def test_a_blow_is_parried_and_does_not_reach_beyond_short_range():
    game = begin(armed(kit=["cutlass"]), weapon="sword", level=2, face_to_face=True)
    assert dms_at(game, 1) == {"armour": 4, "range": 2, "parry": -2}
    assert dms_at(game, 2) is None


@pytest.mark.parametrize(("ours", "theirs", "surprise"), [(4, 1, "party"), (3, 1, None), (1, 3, None)])
def test_a_lead_of_three_gives_surprise(ours, theirs, surprise):
    assert the_fight(begin(armed(), dice=[ours, theirs]).table).surprise == surprise


def test_a_veteran_who_has_surprise_may_slip_away():
    game = begin(armed(traveller(careers=[Service(career="army")], skills={"Tactics": 2})), dice=[2, 1])
    assert game.answer("slip").journal.endswith("Judson backed away unseen.")


def test_an_ambush_is_unanswered_until_a_shot_is_heard():
    game = begin(armed(kit=["rifle"]), weapon="revolver", dice=[1, 6, 1, 1, *MISS])
    assert (len(rolls(game, "The thug attacks")), rolls(game, "Judson attacks")) == (1, [])
    assert "escape" not in game.options
    game.answer("rounds").answer("stand", dice=MISS * 2)
    assert ("drawing", -3) in rolls(game, "Judson attacks")[0].dms


@pytest.mark.parametrize(
    ("terrain", "dice", "range", "odds"),
    [("city", [3, 3], "close", "17%"), ("clear", [2, 3], "long", "58%"), ("jungle", [3, 4], "medium", "42%")],
)
def test_terrain_sets_the_range_and_range_the_odds_of_escape(terrain, dice, range, odds):
    game = begin(armed(), terrain=terrain, dice=NO_SURPRISE + dice)
    assert f"): {range} range" in game.question.help
    assert game.question.options[2].hint == odds


def test_escape_is_thrown_once_before_the_first_round():
    game = begin(armed(), face_to_face=True).answer("escape", dice=[4, 5])
    assert game.options == ["settle", "rounds", "yield"]
    assert not begin(armed(), face_to_face=True).answer("escape", dice=[5, 5]).table.all(Fight)


@pytest.mark.parametrize(("switches", "over"), [({}, True), ({"action.one_escape": True}, False)])
def test_running_throws_again_unless_the_switch_forbids_it(switches, over):
    game = begin(armed(switches=switches), face_to_face=True).answer("rounds").answer("run", dice=HIT * 2)
    assert (game.question is None) == over


def test_attacks_are_simultaneous():
    game = begin(armed(kit=["revolver"]), weapon="revolver", face_to_face=True).answer("rounds")
    game.answer("stand", dice=[*HIT, 3, 3, 2] * 2)
    assert "Nobody on either side was left standing" in game.journal


def test_automatic_fire_throws_twice_and_sprays_two_neighbours():
    game = begin(armed(kit=["submachinegun"]), number=4, armour="cloth", face_to_face=True).answer("rounds")
    game.answer("stand", dice=MISS * 7)
    assert [("stray fire", -3) in it.dms for it in rolls(game, "Judson attacks")] == [
        False,
        False,
        True,
        True,
    ]
    assert "26 shots" in game.question.help


def test_an_empty_gun_takes_a_spare_load_from_the_kit():
    game = begin(armed(kit=["revolver", "revolver_load"]), armour="cloth", lethal=True, face_to_face=True)
    game.answer("rounds")
    for _ in range(8):
        game.dice = MISS * 2
        game.answer("orders", move_c1="stand", weapon_c1="revolver")
    assert len(rolls(game, "Judson attacks")) == 6
    assert [item.what for item in game.answer("yield").who.kit] == ["revolver"]


@pytest.mark.parametrize(("morale", "over"), [([3, 3], True), ([3, 4], False)])
def test_foes_throw_7_to_stay_once_a_quarter_are_down(morale, over):
    game = begin(armed(kit=["rifle"]), number=4, weapon="club", face_to_face=True).answer("rounds")
    game.answer("stand", dice=[*HIT, 3, 3, 3, *MISS * 3, *morale])
    assert (game.question is None) == over


def test_a_death_waits_for_the_players_word():
    game = begin(armed(), weapon="shotgun", face_to_face=True).answer("rounds")
    game.answer("stand", dice=[*MISS, *HIT, 6, 6, 6, 6])
    assert game.question.id == "party.death"
    assert game.answer("no").who.wounds == {"Str": 6, "Dex": 6, "End": 6}


def test_a_wounded_leader_holds_a_grudge_and_the_caller_hears_the_outcome():
    game = armed(kit=["revolver"])
    with game.arranging() as table:
        leader = stranger(table, "thug")
    args = {"who_id": "c1", "person_id": leader.id}
    begin(game, leader=leader, face_to_face=True, then="fight.after_brawl", then_args=args).answer("rounds")
    game.answer("stand", dice=[*HIT, 1, 1, 1, *MISS]).answer("yield", dice=[2])
    assert game.table.get(Person, leader.id).attitudes == {"c1": -3}
    assert game.cash == 10_000 - 50


@pytest.mark.parametrize(("answer", "weapon"), [("no", "fists"), ("yes", "rifle")])
def test_a_weapon_left_at_the_port_is_not_in_the_fight(answer, weapon):
    game = begin(armed(kit=["rifle"], uwp="A888889-C"), face_to_face=True).answer(answer)
    assert f"Judson ({weapon};" in game.question.help
    assert game.table.get(Habits).carries_banned == (answer == "yes")


def test_autoplay_flees_a_hopeless_fight_and_then_gives_up():
    game = begin(armed(), number=6, weapon="rifle", face_to_face=True)
    assert game.question.default == "escape"
    assert game.answer(dice=MISS).question.default == "yield"


def test_the_player_can_start_a_fight_with_anyone():
    game = (
        armed()
        .run("fight.start")
        .answer("go", foes="customs officer", number=2, weapon="revolver", stakes="face_to_face")
    )
    assert "two customs officers with revolvers" in game.journal
    assert "Two customs officers (revolver): short range" in game.question.help


def test_a_brawl_opens_as_a_scene_and_nobody_is_badly_hurt():
    for seed in range(15):
        game = Game(traveller(upp="222777"), seed=seed).run("fight.brawl")
        assert game.question.scene
        game.answer("settle", policy=autoplay)
        assert game.who.alive
        assert "three hours" not in game.journal


def test_fights_always_end_with_no_score_below_zero_and_a_short_account():
    random = Random(4)
    rules = Game().table.rules
    weapons = [id for id in rules.action.weapons.matrix if id in rules.gear.wares]
    for seed in range(40):
        kit = [random.choice(weapons), random.choice(list(rules.action.combat.armour))]
        game = armed(*pair(upp="".join(random.choices("2579C", k=6))), kit=kit, seed=seed)
        codes, terrain = random.choice(["", "G", "L G A", "-9 A"]), random.choice(["city", "desert"])
        begin(game, number=random.randint(1, 12), codes=codes, terrain=terrain)
        if game.question and game.question.id == "fight.choose":
            game.answer("rounds")
        for _ in range(random.randint(0, 3)):
            if game.question and game.question.id == "fight.round":
                assert min(left for it in the_fight(game.table).fighters for left in it.body.values()) >= 0
                game.answer(random.choice(game.options[:8]))
        written = len(game.entries)
        if game.question and game.question.id == "fight.round":
            game.answer("settle")
            assert len(game.entries[written].text) < 500
        while game.question:
            game.answer("no")
        assert not game.table.all(Fight)
        assert all(0 < lost < game.who.scores[stat] for stat, lost in game.who.wounds.items())


@pytest.mark.parametrize(("theirs", "ours"), [("", "fists"), ("club", "makeshift club")])
def test_a_brawl_is_met_in_kind(theirs, ours):
    game = begin(armed(kit=["rifle", "cloth"]), weapon=theirs, lethal=False)
    assert game.question.help.startswith(f"Judson ({ours}; Str")
