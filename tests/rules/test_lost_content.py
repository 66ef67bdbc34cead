"""A thing in play outlasts the pack that it came from, or ends with one line in the journal."""

from dataclasses import replace

import pytest

from offtime.engine.turn import autoplay
from offtime.model.animal import Fauna
from offtime.model.character import Character
from offtime.model.life import Life
from offtime.model.now import Week
from offtime.model.ship import Ship
from offtime.rules.careers.sheet import sheet_text
from offtime.rules.core.strangers import stranger
from offtime.rules.law.charges import Charge
from offtime.rules.ship import crew
from offtime.rules.ship.hold import described, goods_in
from offtime.rules.ship.market import market
from offtime.rules.ship.prices import base_value
from tests.packs import PACKS
from tests.playing import Game
from tests.rules.combat.fighting import armed, begin, the_fight
from tests.sailing import aboard, refit

MILITIA = "careers.services.army.forces.Militia = { enlist.target = 2, muster = 'army' }"


def under(name):
    return {"packs": {name: PACKS[name]}}


def without_packs(game):
    game.settings = replace(game.settings, packs={})
    return game


def lost(game):
    return [entry.text for entry in game.entries if entry.kind == "lost"]


def at_the_market(dice):
    return Game(**under("goods")).run("ship.start_with", design="free_trader").run("trade.look", dice=dice)


@pytest.mark.parametrize(("units", "words"), [(1, "3 pieces of silk no. 11"), (2, "3 tons of silk no. 12")])
def test_a_lot_keeps_its_name_and_price_and_can_be_sold(units, words):
    game = without_packs(at_the_market([1, units, 3, 3, 4]).answer("take", quantity=3))
    (lot,) = game.table.get(Ship).cargo
    assert (described(game.table, lot), base_value(game.table, lot)) == (words, 2700)
    refit(game, cargo=[replace(lot, origin="1909")]).run("trade.sell_cargo", dice=[6, 6]).answer("broker0")
    assert game.answer("yes").table.get(Ship).cargo == []


def test_a_lot_keeps_its_dms():
    game = Game(uwp="A666666-8").run("ship.start_with", design="free_trader")
    game.run("trade.look", dice=[1, 1, 1, 1, 1, 3, 4]).answer("take", quantity=1)
    (lot,) = game.table.get(Ship).cargo
    game.settings = replace(game.settings, **under("goods"))
    assert goods_in(game.table, lot).sell == {"Ag": -6, "Na": 1, "Ri": 3}


def test_an_answer_that_the_new_prices_put_out_of_reach_is_asked_again():
    game = aboard().run("trade.look", dice=[1, 1, 1, 1, 1, 3, 4])
    game.settings = replace(game.settings, packs={"p": "ship.trade.goods.rows.11.cr = 100_000"})
    game.answer("take", quantity=15)
    assert (game.question.id, game.table.get(Ship).cargo) == ("trade.buy", [])
    assert game.question.options[0].fields[0].most < 15


def test_the_weeks_lot_is_withdrawn():
    game = without_packs(at_the_market([1, 1, 3, 3, 4])).answer("take", quantity=3).answer("leave")
    assert (len(lost(game)), market(game.table).bargain, game.table.get(Ship).cargo) == (1, None, [])


def test_a_hand_whose_post_has_gone_is_paid_as_a_supercargo():
    game = without_packs(Game(**under("ship")).run("ship.start_with", design="barge"))
    ship = game.table.get(Ship)
    assert [crew.wage(game.table, ship, hand) for hand in ship.crew if hand.post == "cook"] == [2000]
    assert game.run("ship.edit").answer("save").table.get(Ship).posts == ["pilot", "cook"]


def test_a_party_begins_without_a_ship_that_has_gone():
    game = Game().run("ship.start_with", design="barge")
    assert (len(lost(game)), game.table.find(Ship)) == (1, None)


def test_a_berth_that_has_gone_is_a_middle_passage():
    game = without_packs(Game(**under("berth")).run("passage.look", dice=[6, 6]))
    assert "hammock" in game.question.options[1].fields[0].choices
    assert "middle" in game.answer("ship1").question.options[1].fields[0].choices


def test_a_week_ends_when_its_box_has_gone():
    game = without_packs(Game(**under("boxes")).run("week.box", number=17))
    while game.question.id != "passage.choose":
        game.answer()
    assert lost(game) == ["The flowchart no longer had a box 17, so the week drew to its close."]
    assert [visit.box for visit in game.table.get(Week).trail] == [17, 16]


def test_a_fight_goes_on_without_its_weapons_and_armour():
    game = armed(kit=["zapper", "zap_cell", "zap_sight", "fur"], **under("arms"))
    without_packs(begin(game, weapon="zapper", armour="fur", face_to_face=True))
    while game.question.id != "fight.round":
        game.answer("rounds")
    assert {arm.weapon for it in the_fight(game.table).fighters for arm in it.arms} == {"hands"}
    game.answer("settle", policy=autoplay)
    assert lost(game) == ["The fight went on without what the house rules no longer had: zapper and fur."]
    assert "zapper" in [item.name for item in game.who.kit]


@pytest.mark.parametrize("step", ["healing.seek", "law.back_door"])
def test_a_drug_that_has_gone_cannot_be_had(step):
    game = Game().run(step, drug_id="zing", who_id="c1")
    assert (len(lost(game)), game.question) == (1, None)


def test_a_dose_that_has_gone_does_no_harm():
    game = Game().run("healing.wear_off", who_id="c1", drugs=["zing"])
    assert (len(lost(game)), game.who.wounds) == (1, {})


def test_a_charge_that_has_gone_is_dropped():
    game = Game()
    with game.arranging() as table:
        officer = stranger(table, "police officer")
    charges = [Charge(kind="whistling", who="c1", offence="whistling", items=[])]
    game.run("law.plead", officer_id=officer.id, charges=charges, reaction=7)
    assert (len(lost(game)), game.question, game.cash) == (1, None, 10_000)


def test_an_animal_that_has_gone_is_not_seen_again():
    game = Game(uwp="A867855-C", **under("animals")).run("animal.meet", dice=[3, 3, 3, 3, 1, 1, 1, 1])
    without_packs(game).answer("hunt")
    assert (len(lost(game)), game.table.get(Fauna, "1910").species) == (1, {})
    assert "tundra" not in game.run("animal.meet", policy=autoplay).table.get(Fauna, "1910").terrains


def test_a_career_that_has_gone_ends_and_its_traveller_joins():
    game = Game(**under("careers")).run("career.begin", careers=["rangers"])
    while not (life := game.table.find(Life)) or not life.who.careers or not life.service.years:
        game.answer("Rangers" if "Rangers" in game.options else None)
    without_packs(game).answer(policy=autoplay)
    assert "the house rules no longer had Rangers" in " ".join(lost(game))
    assert (len(lost(game)), len(game.table.now.party), game.table.find(Life)) == (1, 2, None)


def test_foes_with_no_weapon_to_be_had_use_their_hands():
    game = Game(packs={"p": "action.combat.outfits = { blades = [], leader_weapons = [] }"})
    foes = the_fight(begin(game, number=2, codes="L", face_to_face=True).table).side("foes")
    assert [foe.arm.weapon for foe in foes] == ["hands", "hands"]


def test_a_career_can_begin_with_no_background_skills():
    game = Game(packs={"p": "careers.life.background.rolls = 0"}).run("career.begin").answer()
    assert game.question.id == "career.path"


def test_a_second_career_goes_on_when_the_first_has_gone():
    game = Game(**under("careers")).run("career.begin", careers=["rangers", "army"], terms=1)
    while not (life := game.table.find(Life)) or len(life.who.careers) < 2:
        game.answer(next((it for it in ("Rangers", "Militia") if it in game.options), None))
    game.settings = replace(game.settings, packs={"p": MILITIA})
    who = game.answer(policy=autoplay).table.get(Character, "c2")
    assert ([it.career for it in who.careers], lost(game)) == (["rangers", "army"], [])
    assert "Rangers" in sheet_text(game.table, who)
