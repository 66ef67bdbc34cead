import pytest

from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.injury import Injury
from offtime.model.item import Item
from offtime.model.thread import Thread
from offtime.rules.core.party import present
from offtime.rules.core.wounds import wound
from offtime.rules.medicine.drugs import find_chance
from tests.playing import FIRST_DAY, Game, traveller
from tests.rules.combat.fighting import armed, begin, pair, rolls

EMPTY_ROCK = "X100000-0"
STAY = [2] * 5


def hurt(game, dice=(4,)):
    with game.arranging() as table:
        wound(table, table.get(Character, "c1"), list(dice))
    return game


def badly_hurt(game):
    with game.arranging() as table:
        table.get(Character, "c1").wounds = {"Str": 6, "Dex": 6}
        table.add(Injury(id="c1", serious=True))
    return game


def days_later(game, days):
    with game.arranging() as table:
        table.now.day += days
    return game.run("healing.recover").run("thread.come_due")


def dosed(*drugs, **details):
    return traveller(kit=[Item(id=drug, name=drug, kind="medical", what=drug) for drug in drugs], **details)


def test_a_box_costs_no_click_when_nobody_is_hurt_unless_asked_to_stop():
    assert (Game().run("healing.box").question, Game().run("healing.box").journal) == (None, "")
    assert Game(stops=[1]).run("healing.box").question.default == "leave"


def test_a_minor_wound_mends_in_three_days_however_many_boxes_pass():
    game = hurt(Game()).run("healing.box").answer("leave")
    assert game.run("healing.box").question is None
    assert days_later(game, 2).who.wounds
    assert not days_later(game, 1).who.wounds


def test_a_clinic_treats_a_minor_wound_for_a_fee_and_a_medic_with_a_kit_for_nothing():
    paid = hurt(Game()).run("healing.box").answer("clinic:c1")
    free = hurt(armed(traveller(skills={"Medical": 2}), kit=["medical_kit"])).run("healing.box")
    assert [(it.who.wounds, it.cash, it.question) for it in (paid, free)] == [
        ({}, 9900, None),
        ({}, 10_000, None),
    ]


def test_a_serious_wound_never_mends_on_an_empty_rock():
    game = badly_hurt(Game(uwp=EMPTY_ROCK)).run("healing.box").run("healing.box")
    assert (game.question, game.journal.count("no hospital")) == (None, 1)
    assert days_later(game, 100).who.wounds


def test_a_lone_traveller_passes_the_days_in_hospital_even_in_arrears():
    game = badly_hurt(Game(cash=-50)).run("healing.box").answer(dice=STAY)
    assert (game.table.now.day - FIRST_DAY, game.cash, game.who.wounds) == (10, -1050, {})


def test_one_of_a_party_is_away_for_dated_days():
    game = badly_hurt(Game(*pair())).run("healing.box").answer("hospital:c1", dice=STAY)
    (stay,) = game.table.all(Thread)
    assert (stay.due, stay.holds_departure) == (FIRST_DAY + 10, True)
    assert [who.id for who in present(game.table)] == ["c2"]
    days_later(game, 10)
    assert (game.who.wounds, game.table.get(Thread, stay.id).status) == ({}, "done")


@pytest.mark.parametrize(("choice", "days", "healed"), [("wait", 10, True), ("remove", 0, False)])
def test_the_others_wait_for_the_patient_or_take_them_away(choice, days, healed):
    game = badly_hurt(Game(*pair())).run("healing.box").answer("hospital:c1", dice=STAY)
    game.run("healing.bedside", thread_id=game.table.all(Thread)[0].id).answer(choice)
    assert (game.table.now.day - FIRST_DAY, not game.who.wounds, len(present(game.table))) == (
        days,
        healed,
        2,
    )


@pytest.mark.parametrize(("drug", "days"), [("medical_drug", 5), ("medical_slow_drug", 1)])
def test_drugs_shorten_a_stay(drug, days):
    game = badly_hurt(Game(dosed(drug))).run("healing.box").answer(dice=STAY)
    assert (game.table.now.day - FIRST_DAY, game.who.kit) == (days, [])


def test_emergency_aid_helps_once_and_leaves_a_serious_wound_serious():
    game = badly_hurt(Game(traveller(skills={"First Aid": 2}), uwp=EMPTY_ROCK))
    game.run("healing.aid").answer("c1", dice=[4, 4, 4])
    assert (game.who.wounds, game.table.get(Injury, "c1").serious) == ({"Str": 4, "Dex": 4}, True)
    assert game.run("healing.aid").question is None


def test_finding_slow_drug_at_tech_level_10_takes_a_7():
    game = Game(uwp="A888880-A", stops=[1])
    assert find_chance(game.table, game.table.rules.action.healing.drugs.doses["slow_drug"]) == 21 / 36
    game.run("healing.box").answer("drug:slow_drug", dice=[1, 1, 3, 4]).answer("buy", doses=2)
    assert (game.cash, game.who.kit[0].quantity, game.who.kit[0].contraband) == (9000, 2, False)
    assert {"drug:slow_drug", "drug:anagathic"}.isdisjoint(game.options)


def hunting_slow_drug():
    game = Game(traveller(skills={"Streetwise": 2}), uwp="A88888A-A", stops=[1])
    return game.run("healing.box").answer("drug:slow_drug", dice=[3, 3])


def test_judson_buys_slow_drug_at_the_back_door():
    game = hunting_slow_drug()
    assert (game.question.scene, game.question.options[0].hint) == (True, "72%: Streetwise")
    game.answer("streetwise", dice=[3, 3]).answer("buy")
    assert (game.cash, game.who.kit[0].contraband) == (9000, True)


def test_judsons_hunt_can_bring_the_police():
    game = hunting_slow_drug().answer("streetwise", dice=[2, 3, 4, 4, 3, 4])
    assert "trying to buy a banned drug" in game.question.prompt


def test_slow_drug_gives_two_attacks_after_three_rounds_and_then_a_wound():
    game = begin(armed(dosed("slow_drug")), face_to_face=True).answer("rounds")
    asking = game.progress
    game.run("healing.take_drug").answer("slow_drug").progress = asking
    for attacks in (1, 1, 1, 2):
        game.answer("stand", dice=[1, 1] * (attacks + 1))
    assert len(rolls(game, "Judson attacks")) == 5
    assert sum(game.answer("yield", dice=[4]).who.wounds.values()) == 2


def test_mixed_drugs_multiply_their_dice():
    game = Game(traveller(upp="FFF777"))
    game.run("healing.wear_off", who_id="c1", drugs=["slow_drug", "combat_drug"], dice=[1, 1, 3, 4])
    assert sum(game.who.wounds.values()) == (1 + 1 + 3 * 4) // 2


def test_fast_drug_passes_sixty_days_and_a_useless_dose_is_refused():
    game = Game(dosed("fast_drug", "medical_drug")).run("healing.take_drug")
    with pytest.raises(Refused, match="not hurt"):
        game.answer("medical_drug")
    assert game.answer("fast_drug").table.now.day == FIRST_DAY + 60
