import pytest

from offtime.engine.turn import autoplay
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.rules.core.threads import held_up
from tests.playing import FIRST_DAY, Game, traveller

# Chart D: the step that must play each result.
PLAYED_BY = {
    "happening.meet": [11, 26, 44],
    "happening.new_traveller": [12],
    "law.check": [13, 35],
    "event.gambling": [14],
    "event.expense": [15],
    "happening.message": [16],
    "patron.meet": [21, 55],
    "encounter.persons": [22],
    "rumour.hear": [23, 54],
    "fight.brawl": [24],
    "event.stray_shot": [25],
    "event.exotic_item": [31],
    "happening.relative_dies": [32],
    "event.inheritance": [33],
    "event.ruined_weapon": [34],
    "event.property": [36],
    "happening.news": [41],
    "event.tas": [42],
    "happening.information": [43],
    "event.robbery": [45],
    "happening.mistaken_identity": [46],
    "happening.aliens": [51],
    "happening.disorder": [52],
    "happening.planetary": [53],
    "event.breakdown": [56],
    "event.papers": [61],
    "event.cargo_trouble": [62],
    "job.charter": [63],
    "job.carry_message": [64],
    "happening.contact": [65],
    "event.black_market": [66],
}
D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


def item(name, value, kind="gear", **details):
    return Item(id=name, name=name, what=name, value=value, kind=kind, **details)


def event(number, *dice, game=None, **options):
    return (game or Game()).run("event.roll", dice=[*divmod(number, 10), *dice], **options)


def pursued(game, thread, **how):
    return game.run("options.act", waiting=["c1"]).answer(thread.id, **how)


def threads(game, kind):
    return [thread for thread in game.table.all(Thread) if thread.kind == kind]


@pytest.mark.parametrize("number", D66)
@pytest.mark.parametrize("uwp", ["A788855-C", "X200000-0"])
def test_every_event_is_read_in_order_and_plays_to_its_end(number, uwp):
    game = Game(traveller(kit=[item("rifle", 200, "weapon"), item("tent", 200)]), uwp=uwp)
    assert number in PLAYED_BY[game.table.rules.events.chart[number].does]
    event(number, game=game, policy=autoplay)
    assert game.table.get(Week).events == [number]
    assert game.question is None
    assert len(game.entries) > 1, "the event wrote nothing but its title"


def test_14_wins_100_times_2d_plus_whole_levels_of_gambling():
    assert event(14, 3, 4).cash == 10_700
    assert event(14, 3, 4, game=Game(traveller(skills={"Gambling": 5}))).cash == 10_900


def test_15_costs_50_times_1d():
    assert event(15, 4).cash == 10_000 - 200


def test_25_hits_on_10_for_3d():
    assert not event(25, 4, 5).who.wounds
    game = event(25, 5, 5, 1, 1, 2)
    assert game.who.wounds
    assert [roll.total for entry in game.entries for roll in entry.rolls if roll.name == "Wounds"] == [4]


def test_31_sells_a_curio():
    game = event(31, 2, 3).answer("buy")
    assert game.cash == 10_000 - 500
    assert [(it.kind, it.value) for it in game.who.kit] == [("curio", 500)]


def test_33_inherits_100_times_3d():
    assert event(33, 1, 2, 6).cash == 10_900


def test_33_can_come_from_the_relative_of_an_earlier_32():
    game = event(32, policy=autoplay)
    (dead,) = game.table.all(Person, "dead")
    assert dead.name in event(33, 1, 1, 1, game=game).answer("yes").entries[-1].text


def test_34_ruins_one_weapon_for_good():
    game = event(34, game=Game(traveller(kit=[item("tent", 200), item("rifle", 200, "weapon", quantity=2)])))
    assert [(it.name, it.condition, it.quantity) for it in game.who.kit] == [
        ("tent", "working", 1),
        ("rifle", "working", 1),
        ("rifle", "ruined", 1),
    ]
    assert not threads(game, "repair")


def test_34_with_no_weapon_is_reinterpreted_or_a_near_miss_but_never_rerolled():
    game = event(34, game=Game(traveller(kit=[item("tent", 200)])))
    assert game.answer("yes").who.kit[0].condition == "ruined"
    assert event(34).table.get(Week).events == [34]


def test_36_pays_rent_for_every_quarter_that_passes_and_can_be_sold():
    game = event(36, 1).answer("buy")
    assert game.cash == 4000
    game.run("scene.days").answer("apply", days=185, policy=autoplay)
    assert sum(line.amount for line in game.ledger if line.kind == "rent") == 2 * 250
    (deed,) = threads(game, "property")
    assert deed.due == FIRST_DAY + 270
    pursued(game, deed, dice=[5, 5]).answer("yes")
    assert game.ledger[-1].amount == 7200


def test_42_is_a_chance_to_apply_and_a_refusal_is_for_life():
    assert "apply" not in event(42).options
    game = event(42, game=Game(cash=1_000_000)).answer("apply", dice=[2, 2])
    assert (game.who.tas, game.cash) == (True, 0)
    game = event(42, game=Game(cash=1_000_000)).answer("apply", dice=[1, 2])
    assert (game.who.tas, game.cash) == (False, 1_000_000)
    assert event(42, game=game).question is None


def test_42_stays_open_for_a_year():
    game = event(42).answer("keep")
    assert [it.due for it in threads(game, "application")] == [FIRST_DAY + 365]


@pytest.mark.parametrize(("face", "kept"), [(3, ["rifle", "tent"]), (4, ["binoculars"])])
def test_45_loses_one_of_two_even_piles_and_spares_the_rest(face, kept):
    safe = [item("ground_car", 4000, "vehicle", kg=2000), item("high_passage", 10_000, "ticket")]
    kit = [item("binoculars", 400), item("rifle", 200), item("tent", 200), *safe]
    game = event(45, game=Game(traveller(kit=kit))).answer("toss", dice=[face])
    assert [it.name for it in game.who.kit] == [*kept, "ground_car", "high_passage"]
    assert game.cash == 10_000
    (stolen,) = threads(game, "stolen goods")
    pursued(game, stolen, dice=[6, 6])
    assert len(game.who.kit) < len(kit), "the unskilled cannot reach 9+"
    with game.arranging() as table:
        table.get(Character, "c1").skills["Streetwise"] = 2
    assert len(pursued(game, stolen, dice=[4, 4]).who.kit) == len(kit)


def test_45_halves_a_stack_and_lets_the_player_rearrange():
    def robbed():
        return event(45, game=Game(traveller(kit=[item("torch", 1, quantity=6)])))

    assert robbed().answer("toss", dice=[1]).who.kit[0].quantity == 3
    assert not robbed().answer("rearrange", lot0="first", lot1="first", dice=[1]).who.kit


def test_56_breaks_something_that_can_be_mended():
    game = event(56, game=Game(traveller(kit=[item("tent", 200)]))).answer("later")
    assert game.who.kit[0].condition == "broken"
    (repair,) = threads(game, "repair")
    pursued(game, repair).answer("pay")
    assert (game.who.kit[0].condition, game.cash) == ("working", 10_000 - 40)
    assert threads(game, "repair")[0].status == "done"


def test_61_holds_departure_until_a_fee_a_wait_or_an_argument():
    assert held_up(event(61).answer("later").table)
    paid = event(61).answer("pay")
    assert (held_up(paid.table), paid.cash) == (None, 10_000 - 300)
    waited = event(61, game=Game(cash=0)).answer("wait", dice=[3])
    assert (held_up(waited.table), waited.table.now.day) == (None, FIRST_DAY + 5)
    assert not held_up(event(61).answer("argue", dice=[5, 5]).table)
    assert "argue" not in event(61).answer("argue", dice=[4, 5]).options


def test_62_is_held_until_something_is_loaded():
    assert event(62).table.get(Week).cargo_trouble


def test_66_sells_contraband_or_a_banned_weapon():
    game = event(66, 5, 2, 3).answer("buy")
    assert [(it.contraband, it.value) for it in game.who.kit] == [(True, 1000)]
    assert game.cash == 10_000 - 500
    (gun,) = event(66, 1).answer("buy").who.kit
    assert not game.table.rules.gear.wares[gun.what].is_legal(5)


def test_the_player_may_change_whom_an_event_befalls():
    game = event(15, game=Game(traveller(), traveller("c2", "Mira Holt"))).answer("c2", dice=[1])
    assert [(line.account, line.amount) for line in game.ledger] == [("c2", -50)]
