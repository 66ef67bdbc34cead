"""What a captain does about crew, sleepers and leads, and how little a routine voyage says."""

import pytest

from offtime.engine.turn import autoplay
from offtime.model.market import Traffic
from offtime.model.person import Person
from offtime.model.ship import MetShip, Ship
from offtime.model.story import Story
from offtime.rules.core.threads import open_thread
from offtime.rules.ship.crew import hands, pay_off, vacancies
from offtime.rules.ship.hold import amount
from offtime.rules.ship.market import market
from tests.sailing import aboard, at_box_16, refit, ship_of

FREE_TRADER, CIVIL, FRIENDLY = [3, 4], [3, 4], [6, 6]
NOBODY_IN_NEED = {"test": "ship.space.dealings.in_need_percent = 0"}


def without_a_medic():
    game = aboard()
    with game.arranging() as table:
        pay_off(table, table.get(Ship), hands(table, table.get(Ship), "medic")[0])
    return at_box_16(game, passengers={"low": 10})


def test_a_vacant_post_is_filled_before_she_lifts():
    game = without_a_medic().answer().answer()
    assert not vacancies(game.table, ship_of(game))
    assert "10 sleepers" in game.answer("2010").question.prompt


def test_with_no_medic_no_sleepers_are_booked_and_hiring_is_advised_only_once():
    game = without_a_medic().answer("crew").answer("none")
    assert game.question.default != "crew"
    assert "no medic" in game.question.help
    assert "sleeper" not in game.answer("2010").question.prompt


@pytest.mark.parametrize(("balance", "advised"), [(200_000, "2010"), (2_000_000, "1909")])
def test_she_forgoes_a_better_cargo_for_a_lead_only_if_she_can_spare_it(balance, advised):
    game = at_box_16(refit(aboard(), balance=balance))
    with game.arranging() as table:
        open_thread(table, Story(kind="goal", text="Find her", hex="1909", waiting=True))
        market(table).traffic["2010"] = Traffic(lots=[80], passengers={"high": 6})
    assert game.run("ship.choose").question.default == advised


def test_the_takings_stand_beside_the_arrival():
    game = refit(aboard(), passengers={"middle": 2}, bound_for="2010", berthed=None)
    before = len(game.entries)
    arrival = game.run("travel.arrive", hex="2010", policy=autoplay).entries[before]
    assert "reached Cinder" in arrival.text
    assert "The trip paid Cr14,720" in arrival.changes


def test_a_ship_that_only_passes_leaves_no_trace():
    game = aboard(teller="offtime", packs=NOBODY_IN_NEED)
    before = game.journal, game.table.all(Person)
    game.run("ship.look_out", dice=FREE_TRADER + CIVIL)
    assert (game.journal, game.table.all(Person)) == before
    assert not game.table.all(MetShip)


@pytest.mark.parametrize("seed", range(3))
def test_news_in_space_comes_from_the_captain(seed):
    game = aboard(seed=seed).run("ship.look_out", dice=FREE_TRADER + FRIENDLY).answer("news")
    captain = game.table.get(Person, game.table.all(MetShip)[0].captain)
    assert captain.name.split()[0] in game.entries[-1].text


@pytest.mark.parametrize(
    ("answers", "declined"), [(["stay"], 1), (["2010", "lift"], 1), (["charter", "lift"], 0)]
)
def test_a_charter_that_the_journal_offered_is_taken_or_declined(answers, declined):
    game = at_box_16(aboard().run("job.charter"))
    for answer in answers:
        game.answer(answer)
    assert game.journal.count("was turned down") == declined


@pytest.mark.parametrize(
    ("id", "count", "words"),
    [
        ("all_terrain_vehicles", 2, "2 all-terrain vehicles"),
        ("computers", 1, "1 computer"),
        ("aircraft", 2, "2 aircraft"),
        ("farm_machinery", 1, "1 piece of farm machinery"),
    ],
)
def test_goods_sold_by_the_item_are_counted_plainly(id, count, words):
    table = aboard().table
    assert amount(table, table.rules.ship.goods_by_id[id], count) == words


def with_a_finale(hex, weeks):
    """She is too poor to follow a mere lead, and the money is on Cinder."""
    game = at_box_16(refit(aboard(), balance=20_000))
    with game.arranging() as table:
        open_thread(table, Story(kind="goal", text="Find her", hex="1911", waiting=True))
        due = table.now.day + 7 * weeks
        open_thread(table, Story(kind="goal", text="Win", scene="finale", hex=hex, waiting=True, due=due))
        market(table).traffic["2010"] = Traffic(lots=[80], passengers={"high": 6})
    return game


@pytest.mark.parametrize(("hex", "advised"), [("1909", "1909"), ("1910", "stay")])
def test_she_sails_or_stays_for_a_finale_whatever_it_costs(hex, advised):
    assert with_a_finale(hex, 18).run("ship.choose").question.default == advised


@pytest.mark.parametrize(("weeks", "advised"), [(18, "2010"), (6, "1909")])
def test_a_paid_job_comes_before_a_finale_only_while_there_is_time(weeks, advised):
    game = with_a_finale("1909", weeks)
    with game.arranging() as table:
        open_thread(table, Story(kind="job", text="Carry it", hex="2010", fee=5000, waiting=True))
    assert game.run("ship.choose").question.default == advised
