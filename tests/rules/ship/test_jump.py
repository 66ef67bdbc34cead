from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from offtime.engine.turn import autoplay
from offtime.model.errors import Refused
from offtime.model.hexes import parsecs_between, place
from offtime.model.ship import MetShip, Ship
from offtime.model.world import World
from offtime.rules.core.low_berths import revival_chance
from offtime.rules.game import asides
from offtime.rules.ship.adrift import flung
from offtime.rules.ship.crew import heads
from offtime.rules.ship.meetings import pirate_chance
from tests.playing import EMPTY_JUMPS, FIRST_DAY
from tests.sailing import aboard, at_box_16, booked, funds, goods, refit, rolls, ship_of

NO_SHIP = [1, 1]


def test_a_jump_takes_a_week_and_on_refined_fuel_risks_nothing():
    game = at_box_16(aboard(packs=EMPTY_JUMPS)).answer("2010").answer(dice=NO_SHIP)
    assert (game.table.now.hex, game.table.now.day) == ("2010", FIRST_DAY + 7)
    assert not rolls(game, "Misjump") + rolls(game, "Drive failure")


@pytest.mark.parametrize(
    ("uwp", "design", "fuel", "cost", "unrefined"),
    [
        ("A788855-C", "free-trader", "refined", 12_500, False),
        ("C788855-C", "free-trader", "skimmed", 0, True),
        ("C788855-C", "yacht", "unrefined", 4500, True),
        ("E788855-C", "yacht", "tender", 90_000, False),
    ],
)
def test_fuel_depends_on_the_port_and_the_hull(uwp, design, fuel, cost, unrefined):
    game = at_box_16(refit(aboard(uwp=uwp, design=design), fuel=5)).answer("2010")
    assert game.question.options[1].fields[0].default == fuel
    game.answer(dice=[1] * 6)
    assert (-sum(booked(game, "fuel")), ship_of(game).unrefined) == (cost, unrefined)


def test_sleepers_are_revived_one_by_one():
    game = refit(aboard(), passengers={"low": 3}, bound_for="1910", berthed=None).run(
        "jump.dock", dice=[6, 6, 1, 1, 6, 6]
    )
    assert [bool(roll) for roll in rolls(game, "Revival")] == [True, False, True]
    assert booked(game, "fares") == [3000]
    odds = [revival_chance(game.table, end, medic) * 36 for end, medic in ((7, 2), (7, 1), (6, 1))]
    assert odds == pytest.approx([33, 30, 26])


def test_every_drive_failure_dm_applies_and_a_patch_waits_for_a_yard():
    game = aboard().run("ship.hiring").answer("dismiss:1").answer("done")
    refit(game, unrefined=True, overhaul_due=FIRST_DAY - 65)
    # 9 + 4; only the jump drive fails; it is patched on the second day; no misjump.
    game.run(
        "jump.jump", to="2010", dice=[4, 5, 3, 4, 3, 3, 3, 3, 4, 5, 5, 5, 1, 1, *NO_SHIP], policy=autoplay
    )
    assert [dm.value for dm in rolls(game, "Drive failure")[0].dms] == [1, 1, 2]
    assert (ship_of(game).faults, game.table.now.day) == (["jump drive"], FIRST_DAY + 2 + 7)
    game.run("ship.accounts", dice=[1, 1, 5, 5])
    assert (ship_of(game).faults, booked(game, "repairs")) == ([], [-18_540])


@pytest.mark.parametrize("start", ["1910", "2010", "0101"])
@pytest.mark.parametrize("parsecs", [1, 2, 7, 36])
def test_a_misjump_goes_its_distance_in_six_different_directions(start, parsecs):
    ends = {flung(start, direction, parsecs) for direction in range(1, 7)}
    assert [parsecs_between(place(start), end) for end in ends] == [parsecs] * 6


def misjumping(*dice):
    game = refit(aboard(), unrefined=True, passengers={"middle": 1}, bound_for="2010", berthed=None)
    return game.run("jump.jump", to="2010", dice=[1, 1, 6, 6, *dice])


def test_a_misjump_to_a_world_pays_no_fares():
    game = misjumping(1, 1, 1, 3).answer(dice=NO_SHIP, policy=autoplay)
    assert (game.table.now.hex, game.table.now.day, booked(game, "fares")) == ("1909", FIRST_DAY + 21, [])
    assert ship_of(game).passengers == {}


@pytest.mark.parametrize("way", ["tender", "ice"])
@pytest.mark.parametrize(("dice", "where"), [([1, 4, 1, 1], "no sun"), ([6, *[6] * 6, 1, 1], "off the edge")])
def test_there_is_a_way_on_from_empty_space_and_from_beyond_the_edge(dice, where, way):
    game = misjumping(*dice)
    assert where in game.journal
    game.answer(way, policy=autoplay)
    assert (game.table.now.hex, bool(booked(game, "salvage"))) == ("1909", way == "tender")
    assert ship_of(game).berthed == game.table.now.day


def test_a_scout_burns_unrefined_fuel_safely():
    game = refit(aboard(design="scout"), unrefined=True).run("jump.jump", to="2010", dice=NO_SHIP)
    assert not rolls(game, "Misjump")


def test_a_ship_with_no_world_in_range_is_carried_out():
    game = aboard(entities=[World(id="2815", name="Lone", uwp="B566643-8")])
    with game.arranging() as table:
        table.now.hex = "2815"
    assert at_box_16(game).question.default == "carrier"
    assert game.answer(policy=autoplay).table.now.hex == "2111"


def test_ships_met_come_round_again():
    game = aboard(teller="offtime")
    for _ in range(8):
        game.run("ship.look_out", dice=[3, 4, 6, 6], policy=autoplay)
    met = game.table.all(MetShip)
    assert {it.type for it in met} == {"free trader"}
    assert len(met) <= 3
    assert sum(it.meetings for it in met) == 8


def test_bases_shift_the_encounter_and_so_the_odds_of_pirates():
    table = aboard().table
    odds = [
        pirate_chance(table, World(id="1909", name="", uwp="C566643-8", bases=it)) for it in ("", "S", "NS")
    ]
    assert odds == pytest.approx([3 / 36, 4 / 36, 6 / 36])


def waylaid(**figures):
    return refit(aboard(uwp="D788855-C"), cargo=[goods()], **figures).run("ship.look_out", dice=[4, 5])


def test_pirates_are_outrun_in_two_exchanges_of_three():
    game = waylaid().answer("run", dice=[1, 1, 1]).answer("run", dice=[6, 6, 6]).answer("run", dice=[1, 1, 1])
    assert (game.question, funds(game), len(ship_of(game).faults)) == (None, 400_000, 1)


def test_pirates_who_win_take_more_than_those_who_are_paid():
    assert funds(waylaid().answer("yield")) == 352_000
    game = waylaid().answer("bluff", dice=[6, 6, 6])
    assert game.options == ["run", "yield"]
    game.answer("run", dice=[6, 6, 6])
    assert (funds(game), ship_of(game).cargo) == (300_000, [])


def test_an_armed_ship_can_earn_a_bounty():
    game = waylaid(turrets=1).answer("fire", dice=[1, 1, 1]).answer("fire", dice=[1, 1, 1, 3, 3])
    assert booked(game, "bounty") == [30_000]


@pytest.mark.parametrize(("dice", "lost"), [([1, 1, 1], []), ([6, 6, 6], [-100_000])])
def test_a_hijack_on_18_is_foiled_or_costs_a_ransom(dice, lost):
    game = refit(aboard(), passengers={"high": 1}).run("jump.jump", to="2010", dice=[6, 6, 6])
    assert booked(game.answer("seal", dice=[*dice, *NO_SHIP]), "plunder") == lost


@pytest.mark.parametrize(
    ("way", "dice", "cost", "faults"),
    [
        ("crew", [1, 1, 1], 3708, 0),
        ("crew", [6, 6, 6], 3708, 1),
        ("yard", [], 18_540, 0),
        ("later", [], 0, 1),
    ],
)
def test_a_breakdown_is_mended_or_carried(way, dice, cost, faults):
    game = aboard().run("ship.breakdown", dice=[5, 5]).answer(way, dice=dice)
    assert (400_000 - funds(game), len(ship_of(game).faults)) == (cost, faults)


def test_selling_the_ship_while_choosing_a_load_leads_back_to_passage():
    game = at_box_16(aboard(), [30]).answer("2010")
    (loading,) = game.progress.agenda
    game.run("ship.sell").answer("yes")
    assert game.run(loading.step, **loading.args).question.step == "passage.choose"


def check_limits(game):
    table, ship = game.table, game.table.find(Ship)
    if ship:
        aboard = Counter(ship.passengers)
        assert 0 <= ship.free_tons <= ship.hold_tons
        assert 0 <= ship.fuel <= ship.fuel_tons
        assert aboard["low"] <= ship.low_berths
        assert aboard["high"] + aboard["middle"] <= max(0, ship.staterooms - heads(table, ship))
    sums = Counter({"c1": 10_000})
    for movement in game.ledger:
        sums[movement.account] += movement.amount
    assert sums == Counter(table.now.balances)


def typed_at_random(random, field):
    if field.kind == "select":
        return random.choice(list(field.choices))
    if field.kind == "number":
        return random.randint(field.least or 0, field.most or 50)
    if field.id == "lots":
        on_offer = [word for word in field.hint.split(".")[0].replace(",", " ").split() if word.isdigit()]
        return " ".join(random.sample(on_offer, random.randint(0, len(on_offer))))
    return field.default


@pytest.mark.parametrize(
    "design", ["scout", "free-trader", "far-trader", "subsidized-merchant", "subsidized-liner", "yacht"]
)
def test_no_answers_can_overfill_a_ship_or_unbalance_a_ledger(design):
    random, game, loaded = Random(design), aboard(design=design, seed=len(design)), []

    def stop_at_trade(question, turn):
        return (
            None
            if question.step.split(".")[0] in ("ship", "trade", "cargo", "jump")
            else autoplay(question, turn)
        )

    for answers in range(400):
        if answers >= 70 and any(loaded):
            break
        if not game.question:
            at_hand = [it.step for it in asides(game.table) if it.menu == "Ship" and it.step != "ship.sell"]
            with suppress(Refused):
                game.run(
                    random.choice(["ship.port", "ship.port", "ship.accounts", random.choice(at_hand)]),
                    policy=stop_at_trade,
                )
            continue
        option = random.choice(game.question.options)
        try:
            game.answer(
                option.id,
                policy=stop_at_trade,
                **{it.id: typed_at_random(random, it) for it in option.fields},
            )
        except Refused:
            continue
        check_limits(game)
        loaded.append(ship_of(game) and ship_of(game).berthed is None)
    assert any(loaded), "the limits were never checked on a ship under way"


@pytest.mark.parametrize("seed", range(2))
def test_an_autoplayed_trader_travels_and_keeps_its_books(seed):
    game = aboard(seed=seed)
    for _ in range(13):
        check_limits(game.auto_weeks(1))
    assert len(booked(game, "mortgage")) >= 3
    assert len(booked(game, "freight")) >= 3
