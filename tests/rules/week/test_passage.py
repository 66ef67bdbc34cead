import pytest

from offtime.engine.turn import autoplay
from offtime.model.career import Service
from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.hexes import distance
from offtime.model.item import Item
from offtime.model.market import Ashore
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.core.low_berths import revival_chance
from tests.playing import EMPTY_JUMPS, FIRST_DAY, Game, traveller
from tests.sailing import goods

OTTER = {
    "name": "Lucky Otter",
    "type": "free trader",
    "to": "1909",
    "jumps": 1,
    "berths": ["high", "middle", "low", "working"],
    "post": "cargo hand",
    "medic": 0,
}


def at_the_port(game=None):
    return (game or Game(packs=EMPTY_JUMPS)).run("passage.choose", sailings=[OTTER])


def test_the_articles_chart_e_example_finds_four_ships():
    game = Game().run("passage.look", dice=[3, 3, 3, 4, 2, 5, 3, 1])
    assert [id for id in game.options if id.startswith("ship")] == ["ship1", "ship2", "ship3", "ship4"]


def test_a_first_roll_of_nothing_means_no_ships():
    game = Game(uwp="E788855-5").run("passage.look", dice=[2])
    assert game.options == ["stay", "lift"]


@pytest.mark.parametrize("seed", range(10))
def test_every_ship_can_reach_where_it_is_bound(seed):
    game = Game(seed=seed).run("passage.look", dice=[3, 3, 6, 6, 6, 6, 6, 6])
    jumps = {ship.name: ship.jump for ship in game.table.rules.week.sailings.ships.rows.values()}
    sailings = game.progress.agenda[0].args["sailings"]
    assert [0 < distance("1910", it["to"]) <= jumps[it["type"]] for it in sailings] == [True] * 6


@pytest.mark.parametrize(
    ("berth", "fare"), [("high", 10_000), ("middle", 8000), ("low", 1000), ("working", 0)]
)
def test_passage_costs_its_fare_and_arrives_a_week_later(berth, fare):
    game = at_the_port().answer("ship1", c1=berth, dice=[6, 6])
    assert (game.cash, game.table.now.hex, game.table.now.day) == (10_000 - fare, "1909", FIRST_DAY + 7)


@pytest.mark.parametrize(
    ("career", "berth", "fare"),
    [
        ("merchants", "middle", 4000),
        ("merchants", "high", 10_000),
        ("merchants", "low", 1000),
        ("navy", "middle", 8000),
    ],
)
def test_a_former_merchant_has_middle_passage_at_half_price(career, berth, fare):
    game = at_the_port(Game(traveller(careers=[Service(career=career), Service(career="army")])))
    (berths,) = game.question.options[1].fields
    assert ("to a former merchant" in berths.choices[berth]) == (fare == 4000)
    assert game.answer("ship1", c1=berth, dice=[6, 6]).cash == 10_000 - fare


def test_a_ticket_is_used_before_cash():
    ticket = Item(id="t", name="high passage", what="high_passage", kind="ticket")
    game = at_the_port(Game(traveller(kit=[ticket]))).answer("ship1", c1="high")
    assert (game.cash, game.who.kit) == (10_000, [])


def test_only_berths_that_somebody_can_pay_for_are_listed():
    game = at_the_port(Game(cash=7999))
    assert [*game.question.options[1].fields[0].choices] == ["low", "working"]
    game.run("passage.choose", sailings=[{**OTTER, "berths": ["high", "middle"]}])
    assert (game.options, "cannot afford" in game.question.prompt) == (["stay", "lift"], True)


def test_a_companion_pays_for_one_who_cannot_and_the_ledger_says_for_whom():
    game = Game(traveller(), traveller("c2", "Ada Quill"))
    with game.arranging() as table:
        table.now.balances["c2"] = 0
    with pytest.raises(Refused, match="Cr8,000"):
        at_the_port(game).answer("ship1", c1="middle", c2="middle")
    game.answer("ship1", c1="working", c2="middle")
    assert [(it.account, it.memo) for it in game.ledger] == [("c1", "Middle passage to Harrow for Ada Quill")]


def test_a_working_passage_shows_what_goods_and_baggage_will_cost():
    heavy = traveller(kit=[Item(id="t", name="anvil", kg=1030)])
    game = at_the_port(Game(heavy, cash=100_000, entities=[Ashore(cargo=[goods(quantity=73)])]))
    ship = game.question.options[1]
    assert ship.facts["Your goods"].startswith("Cr73,000")
    assert ship.fields[0].choices["working"].endswith("Cr30 for baggage")
    assert game.answer("ship1", c1="working").cash == 100_000 - 73_000 - 30


def test_baggage_over_the_allowance_is_charged():
    game = at_the_port(Game(traveller(kit=[Item(id="t", name="anvil", kg=130)]))).answer("ship1", c1="middle")
    assert game.cash == 10_000 - 8000 - 30


def test_revival_odds_are_the_references():
    table = Game().table
    assert [36 * revival_chance(table, *case) for case in ((7, 2), (7, 1), (6, 0))] == pytest.approx(
        [33, 30, 26]
    )


def test_a_failed_revival_kills_if_the_player_agrees_and_someone_new_takes_over():
    game = at_the_port().answer("ship1", c1="low", dice=[2, 2])
    assert game.question.id == "party.death"
    game.answer("yes")
    assert not game.who.alive
    assert game.question.id == "party.recruit"
    game.answer("career", policy=autoplay)
    assert [game.table.get(Character, id).alive for id in game.table.now.party] == [True]


def test_papers_hold_up_departure_until_they_are_settled():
    game = Game().run("event.papers").answer("later")
    assert at_the_port(game).options == ["stay", "clear"]
    assert "ship1" in game.answer("clear").answer("pay").options


@pytest.mark.parametrize("far", [False, True])
def test_a_penniless_party_can_leave_a_world_with_no_port(far):
    game = Game(cash=-500, uwp="X788000-0", packs=EMPTY_JUMPS)
    if far:
        with game.arranging() as table:
            table.now.hex = table.add(World(id="0101", name="Rift", uwp="X788000-0")).hex
    start = game.table.now.hex
    game.run("passage.look").answer("lift", dice=[1])
    assert [it.kind for it in game.table.all(Thread, "open")] == ["lift"]
    with game.arranging() as table:
        table.now.day += 7
    game.run("passage.look").answer("ship1")
    assert game.table.now.hex != start
    assert game.cash == -500


@pytest.mark.parametrize(("fee", "auto"), [(400, ""), (9000, "ship1")])
def test_autoplay_does_not_pay_more_in_fares_than_an_errand_is_worth(fee, auto):
    game = Game(cash=100_000, entities=[Thread(id="t1", kind="job", text="Go.", hex="1909", fee=fee)])
    game.run("passage.choose", sailings=[{**OTTER, "berths": ["middle"]}])
    assert game.question.auto == "seek"
    assert (game.answer("seek", dice=[6, 6, 6]).question.auto == "ship1") == (auto == "ship1")


def test_those_who_travel_alike_share_a_line():
    game = at_the_port(Game(traveller(), traveller("c2", "Ada Quill")))
    game.answer("ship1", c1="middle", c2="middle")
    assert "Judson and Ada took middle passage to Harrow" in game.journal
    assert game.table.now.balances == {"c1": 2000, "c2": 2000}


def test_chart_es_dice_are_shown_with_the_ships_in_any_week():
    game = Game().run("passage.look", dice=[1, 1, 2, 6])
    assert [roll.faces for line in game.progress.lines for roll in line.rolls] == [[1, 1, 2, 6]]


def test_running_on_stops_for_a_ship_to_a_paying_job():
    assert (at_the_port().question.pace, at_the_port().question.default) == ("routine", "stay")
    job = Thread(id="t1", kind="job", text="Deliver it", hex="1909", fee=5000)
    question = at_the_port(Game(entities=[job])).question
    assert (question.pace, question.default) == ("notable", "ship1")
