"""What the journal says of a trip, and in what order."""

import pytest

from offtime.campaign.outlook import _payment
from offtime.engine.turn import autoplay
from offtime.model.person import Person
from offtime.model.ship import MetShip
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rules.ship.crew import hired_hands, shipmates
from offtime.rules.stories.conditions import Truths
from offtime.rules.stories.shipmates import _occasions
from tests.sailing import aboard, at_box_16, goods, refit, rolls

FREE_TRADER, PIRATE, CIVIL = [3, 4], [4, 5], [3, 4]
ALWAYS_THE_SAME = "[ship.space.dealings]\nmost_of_a_type = 1\nin_need_percent = {}"


def test_sleepers_wake_and_the_trip_is_paid_before_the_mail_catches_up():
    pack = 'week.as_days_pass = ["travel.set_the_scene"]'
    game = refit(aboard(packs={"test": pack}), passengers={"low": 1}, bound_for="2010", berthed=None)
    with game.arranging() as table:
        table.now.away = "jump"
    before = len(game.entries)
    game.run("travel.arrive", hex="2010", dice=[6, 6, 6, 6, 1, 1], policy=autoplay)
    kinds = [it.kind for it in game.entries[before:]]
    assert kinds[:2] == ["travel", "ship"]
    assert game.entries[before + 1].changes[0].startswith("The trip paid")
    assert "travel" in kinds[2:]


def test_many_deaths_in_the_low_berths_get_more_than_a_tally():
    game = refit(aboard(tone="serious"), passengers={"low": 4}, berthed=None)
    before = len(game.entries)
    game.run("jump.dock", dice=[1] * 6 + [6, 6])
    line = game.entries[before].text
    assert "three" in line.lower() and line.count(".") > 1


def test_a_known_ship_that_only_passes_is_left_out():
    game = aboard(teller="player", packs={"test": ALWAYS_THE_SAME.format(0)})
    game.run("ship.look_out", dice=FREE_TRADER + CIVIL, policy=autoplay)
    (other,), told = game.table.all(MetShip), game.journal
    assert other.name in told
    assert game.run("ship.look_out", dice=FREE_TRADER + CIVIL, policy=autoplay).journal == told
    assert game.run("ship.look_out", dice=[*FREE_TRADER, 1, 2], policy=autoplay).journal != told


@pytest.mark.parametrize(("way", "said"), [("spares", "chose to send spares"), ("on", "chose to refuse")])
def test_a_ship_in_need_is_told_as_a_choice(way, said):
    game = aboard(packs={"test": ALWAYS_THE_SAME.format(100)}).run("ship.look_out", dice=FREE_TRADER + CIVIL)
    assert said in game.answer(way).journal


def test_a_pirate_is_bluffed_once_and_the_chase_goes_by_first_names():
    game = aboard(uwp="D788855-C", packs={"test": ALWAYS_THE_SAME.format(0)}).run(
        "ship.look_out", dice=PIRATE
    )
    before = len(game.entries)
    game.answer("bluff", dice=[1, 1, 1]).answer("run", dice=[1, 1, 1])
    chase = " ".join(it.text for it in game.entries[before:])
    assert not [it for it in (game.who, *game.table.all(Person)) if it.name in chase]
    assert game.run("ship.look_out", dice=PIRATE).options == ["run", "yield"]


@pytest.mark.parametrize(("days", "another"), [(179, False), (180, True)])
def test_one_stowaway_does_not_follow_another(days, another):
    game = aboard(packs={"test": "ship.space.dealings.stowaway_percent = 100"})
    game.run("jump.stowaway", to="2010", dice=[6, 6], policy=autoplay)
    refit(game, days=days).run("jump.jump", to="2010")
    assert (len(rolls(game, "Find a stowaway")) > 1) == another


def test_a_sale_gives_the_bid_beside_its_book_value_and_a_loss_beside_its_cost():
    game = (
        refit(aboard(tone="serious"), cargo=[goods(value=900_000)]).run("trade.sell_cargo").answer("broker0")
    )
    assert "% of a book value of Cr100,000" in game.entries[-1].changes[0]
    assert "Cr900,000" in game.answer("yes").journal
    assert "best broker" not in game.journal


def test_a_hand_who_is_won_by_pay_has_a_line_and_not_a_bare_mark():
    game = aboard(packs={"test": "story.shipmates.steady_percent = 100"})
    before = len(game.entries)
    lines = game.run("crew.pay_day").entries[before:]
    assert [(it.kind, len(it.changes)) for it in lines] == [("ship", 1)] * len(hired_hands(game.table))


@pytest.mark.parametrize(
    ("plot", "figures", "fits"),
    [
        ("cargo_two_bills", {"cargo": [goods(quantity=3)]}, False),
        ("cargo_two_bills", {"cargo": [goods(quantity=20)]}, True),
        ("jump_shutter", {"passengers": {"middle": 1}}, False),
        ("jump_shutter", {"passengers": {"middle": 3}}, True),
    ],
)
def test_a_scene_in_jump_needs_the_tons_and_passengers_that_it_tells_of(plot, figures, fits):
    table = refit(aboard(), **figures).table
    truths = Truths(table, Story(occasion="jump", cues=["owner"]))
    needs = table.rules.plots[plot].needs
    assert all(any(truths[it] for it in need.split("|")) for need in needs) == fits


@pytest.mark.parametrize(("hex", "cut_off"), [("2815", True), ("1909", False)])
def test_a_carrier_is_offered_but_not_advised_for_a_destination_that_she_cannot_reach(hex, cut_off):
    game = aboard(entities=[World(id="2815", name="Lone", uwp="B566643-8")])
    with game.arranging() as table:
        table.now.bound_for = hex
    asked = at_box_16(game).question
    assert ("carrier" in game.options, "cannot reach Lone" in asked.prompt) == (cut_off, cut_off)
    assert asked.default != "carrier"
    if cut_off:
        assert not [it for it in asked.options if "Nearer" in it.hint]
        assert game.answer("carrier", policy=autoplay).table.now.hex == "2815"


@pytest.mark.parametrize(
    ("days", "balance", "said"), [(35, 100_000, True), (20, 100_000, False), (35, 200_000, False)]
)
def test_landing_short_of_bills_that_are_due_draws_a_word(days, balance, said):
    game = refit(aboard(), days=days, balance=balance, berthed=None).run("jump.dock")
    assert (" short." in game.journal) == said
    assert ("has owed" in _payment(game.table).text) == (days > 30)


@pytest.mark.parametrize(("balance", "said"), [(40_000, True), (400_000, False)])
def test_box_16_says_when_the_weeks_goods_are_too_dear_for_a_gamble(balance, said):
    game = at_box_16(refit(aboard(), balance=balance), bargain=("pharmaceuticals", 5, 50))
    assert ("no gamble" in game.question.help) == said


def test_no_other_scene_tells_of_a_want_whose_story_has_begun():
    game = aboard()

    def wanting():
        with game.arranging() as table:
            return any("wanting" in it.cues for it in _occasions(table, table.world, "owner", "Beowulf"))

    assert wanting()
    with game.arranging() as table:
        for hand, _ in hired_hands(table):
            hand.hope = "t1"
    assert not wanting()
    assert "wanting" in game.table.rules.plots["hand_starving"].needs


def test_a_hands_best_skills_are_known_and_one_who_is_paid_off_leaves_with_a_want():
    game = aboard().run("crew.get_acquainted")
    for mate in shipmates(game.table):
        assert 0 < len(mate.skills) <= 3
        assert all(mate.who.sheet.level(it.rpartition("-")[0]) == int(it[-1]) for it in mate.skills)
    want = shipmates(game.table)[0].who.want
    assert f"still wanted {want}." in game.run("ship.hiring").answer("dismiss:0").journal
