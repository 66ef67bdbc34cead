"""What an ordinary week says, and where running on stops."""

import pytest

from offtime.model.errors import Refused
from offtime.model.item import Item
from offtime.model.story import Story
from offtime.rules.core.threads import open_thread
from tests.playing import EMPTY_JUMPS, Game, traveller
from tests.rules.week.test_passage import OTTER


def with_a_passage_found():
    game = Game(packs=EMPTY_JUMPS).run("heading.set", hex="2111")
    game.records.clear()
    return game.run("passage.choose", sailings=[]).answer("seek", dice=[1, 1, 1])


def test_a_passage_that_is_found_is_told_once_and_only_if_taken():
    assert "is going towards Far Anchor" in with_a_passage_found().question.prompt
    assert not with_a_passage_found().answer("stay").journal
    assert with_a_passage_found().answer("ship1").journal.split("reached")[0].count("Far Anchor") == 1


@pytest.mark.parametrize(
    ("cash", "tickets", "berth"),
    [(30_000, 0, "working"), (30_000, 1, "middle"), (1000, 1, "working"), (300_000, 0, "middle")],
)
def test_only_those_who_need_to_work_their_passage(cash, tickets, berth):
    kit = [Item(id="t", name="middle passage", what="middle_passage", kind="ticket")] * tickets
    game = Game(traveller(kit=kit), cash=cash).run("passage.choose", sailings=[OTTER])
    assert next(it for it in game.question.options if it.id == "ship1").fields[0].default == berth


def test_work_is_always_named_and_the_weeks_sum_says_what_it_covers():
    game = Game()
    for week in range(1, 13):
        game.run("week.box", number=1).run("options.choose").answer("work")
        assert game.journal.count(" worked as ") == week
    assert "Wages, less the cost of living" in game.run("week.close").journal


@pytest.mark.parametrize(("teller", "prompts"), [("player", 1), ("offtime", 0)])
def test_a_week_of_rest_puts_one_question_to_a_player_who_tells(teller, prompts):
    game, asked = Game(traveller(), traveller("c2", "Ann Lee"), teller=teller).run("options.choose"), 0
    while game.question:
        asked += game.question.to_write
        game.answer("rest" if "rest" in game.options else None)
    assert asked == len(game.entries) == prompts


@pytest.mark.parametrize("hex", ["1910", ""])
def test_running_on_stops_for_a_lead_that_is_ready_here(hex):
    game = Game()
    assert game.run("passage.choose", sailings=[]).question.pace == "routine"
    with game.arranging() as table:
        open_thread(table, Story(kind="goal", text="Find her", call="See Ann", hex=hex, waiting=True))
    assert game.run("options.choose").question.pace == "notable"
    asked = game.run("passage.choose", sailings=[]).question
    assert (asked.pace, "See Ann" in asked.prompt) == ("notable", True)


@pytest.mark.parametrize("typed", ["far anchor", "2111"])
def test_a_destination_is_set_by_name_or_hex(typed):
    assert Game().run("heading.set").answer("apply", hex=typed).table.now.bound_for == "2111"


def test_a_misspelt_destination_is_refused_with_the_nearest_names():
    with pytest.raises(Refused, match="Harrow"):
        Game().run("heading.set").answer("apply", hex="Harow")
