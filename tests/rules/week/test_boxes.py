import pytest

from offtime.engine.turn import autoplay
from offtime.model.calendar import date
from offtime.model.now import Week
from offtime.model.thread import Thread
from tests.playing import Game, traveller

# Chart A as the article prints it: where each face, 1 to 6, leads.
EXITS = {
    2: [3, 3, 4, 4, 5, 5],
    3: [4, 4, 5, 5, 7, 3],
    4: [3, 3, 3, 5, 6, 6],
    5: [7, 10, 10, 8, 8, 8],
    6: [8, 8, 8, 9, 9, 9],
    7: [8, 8, 10, 10, 12, 3],
    8: [11, 11, 13, 13, 10, 14],
    9: [13, 13, 13, 11, 11, 8],
    10: [11] * 6,
    11: [8, 8, 14, 9, 9, 13],
    12: [14, 14, 14, 16, 16, 16],
    13: [14, 16, 16, 16, 16, 16],
    14: [15, 15, 15, 15, 16, 16],
    15: [16] * 6,
}


def bare_chart(does):
    """A pack that leaves each box nothing to do but what is given."""
    return {"bare": "\n".join(f"week.boxes.{box}.does = {does.get(box, [])}" for box in range(1, 17))}


def trail(game):
    return [visit.box for visit in game.table.get(Week).trail]


@pytest.mark.parametrize("box", EXITS)
def test_each_box_has_the_articles_exits(box):
    asks = {number: ["scene.days"] for number in range(1, 17)}
    for face, leads_to in enumerate(EXITS[box], 1):
        game = Game(packs=bare_chart(asks)).run("week.box", number=box).answer(dice=[face])
        assert trail(game) == [box, leads_to]


def test_judson_pays_upkeep_passes_healing_and_is_offered_drugs():
    game = Game(traveller(upp="777777"), cash=500).run("goal.first", kind="none")
    game.run("week.box", number=1, dice=[6, 1, 6, 6, 5])
    assert game.table.get(Week).trail == [(1, None), (2, 6), (5, 1), (7, None)]
    assert game.table.get(Week).events == [66]
    assert game.cash == 500 - 490
    assert game.question.id == "event.illegal"
    assert game.question.scene


@pytest.mark.parametrize(("soc", "cost"), [("2", 40), ("7", 490), ("C", 1440)])
def test_upkeep_is_ten_times_soc_squared(soc, cost):
    assert Game(traveller(upp=f"77777{soc}")).run("bills.upkeep").cash == 10_000 - cost


def test_the_weeks_book_keeping_is_one_line():
    game = Game().run("bills.upkeep").run("bills.expenses")
    assert (game.entries, len(game.ledger)) == ([], 2)
    spent = 10_000 - game.cash
    assert game.run("week.close").journal == f"The week’s living cost Cr{spent:,}."
    assert game.table.get(Week).books == 0


def test_a_player_who_stops_at_the_box_is_told_each_bill():
    assert "Cr490 in upkeep" in Game(stops=[1]).run("bills.upkeep").journal


def test_each_traveller_pays_upkeep_on_their_own_soc():
    game = Game(traveller(), traveller("c2", "Mira Holt", "777773")).run("bills.upkeep")
    assert [(line.account, line.amount, line.kind) for line in game.ledger] == [
        ("c1", -490, "upkeep"),
        ("c2", -90, "upkeep"),
    ]


def test_the_monthly_switch_charges_once_in_thirty_days():
    game = Game(switches={"week.monthly_upkeep": True}).auto_weeks(6)
    days = [line.day for line in game.ledger if line.memo.startswith("Board and lodging")]
    assert len(days) >= 2
    assert days[1] - days[0] >= 30


@pytest.mark.parametrize(("face", "cost"), [(1, 100), (2, 100), (3, 49), (5, 49), (6, 245)])
def test_box_12(face, cost):
    assert Game().run("bills.expenses", dice=[face]).cash == 10_000 - cost


def test_a_bill_is_booked_in_full_and_arrears_are_a_thread_until_made_good():
    game = Game(cash=100, packs=bare_chart({2: ["bills.upkeep"], 5: ["scene.money"]}))
    game.run("week.box", number=2, dice=[6])
    assert game.cash == -390
    assert [(it.kind, it.status) for it in game.table.all(Thread)] == [("debt", "open")]
    game.run("scene.money").answer("apply", amount="Cr1,000")
    assert [it.status for it in game.table.all(Thread)] == ["done"]


def test_box_10_finds_a_patron_on_1_to_4_and_the_player_may_choose():
    assert Game().run("chance.seek_patron", dice=[5]).entries == []
    assert (
        Game(stops=[1]).run("chance.seek_patron").answer("roll", dice=[5]).journal == "No patron was found."
    )
    found = Game().run("chance.seek_patron", dice=[4, 1, 1], policy=autoplay)
    assert "patron" in {entry.kind for entry in found.entries}
    game = Game(stops=[1]).run("chance.seek_patron")
    assert game.options == ["roll", "find", "decline"]
    assert not game.answer("decline").entries


def test_a_week_in_port_is_seven_days():
    game = Game().run("week.close")
    assert date(game.table.now.day) == "009-1105"
