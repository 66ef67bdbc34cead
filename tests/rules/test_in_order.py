"""Time runs in order, what is closed stays closed, and the record is true."""

import re
from pathlib import Path

import pytest

from offtime.engine.play_table import OWN_DICE
from offtime.engine.turn import autoplay
from offtime.model.calendar import date
from offtime.model.item import Item
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.rulebook.prose import plural, singular
from offtime.rules.core import kit
from offtime.rules.core.cast import remember
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import open_thread
from tests.playing import FIRST_DAY, Game, traveller
from tests.promises import sums_in
from tests.rules.stories.jobbing import MADE, after, begun, heard, offered, own_game, thread
from tests.rules.week.test_passage import OTTER
from tests.sailing import aboard, at_box_16, booked, funds, refit, ship_of

EXAMPLE = Path(__file__).parents[2] / "examples" / "frontier.toml"


def with_reminders(*days, game=None):
    game = game or own_game()
    with game.arranging() as table:
        for day in days:
            open_thread(table, Thread(text=f"Day {day}", due=FIRST_DAY + day))
    return game


def killed(game, id):
    return game.run("edit.person", id=id).answer("dies")


# Time runs in order


def test_each_thread_interrupts_a_long_wait_on_its_own_day_and_keeps_its_date():
    game = after(with_reminders(20, 10, 10), 37)
    for day in (10, 10, 20):
        assert (game.table.now.day, game.entries[-1].text) == (
            FIRST_DAY + day,
            f"The day had come: “Day {day}”.",
        )
        game.answer()
    assert game.table.now.day == FIRST_DAY + 37
    assert [it.due - FIRST_DAY for it in game.table.all(Thread)] == [20, 10, 10]
    assert after(game, 7).question is None


def test_what_cannot_reach_the_party_in_jump_says_how_late_it_is_and_why():
    game = after(begun("meet_warm_loan").answer("take", dice=[1, 1, 1]), 46)
    game.run("passage.choose", sailings=[OTTER]).answer("ship1", c1="working")
    mark = f"Fell due on {date(FIRST_DAY + 49)}, while the party was in jump"
    (late,) = (it for it in game.entries if mark in it.changes)
    assert late.day == FIRST_DAY + 53


@pytest.mark.parametrize(("dice", "status"), [([2, 2], "open"), ([6, 6], "done")])
def test_a_low_passenger_wakes_before_doing_a_job(dice, status):
    game = offered("test_escort", hex="1909").answer("accept")
    game.run("passage.choose", sailings=[OTTER]).answer("ship1", c1="low", dice=dice)
    assert (thread(game, "job").status, bool(booked(game, "fee", "c1"))) == (status, status == "done")
    assert (game.question is not None and game.question.id == "party.death") == (status == "open")


# What is closed stays closed


def test_a_job_settled_during_another_threads_scene_is_not_then_overdue():
    game = offered(game=with_reminders(9)).answer("accept")
    with game.arranging() as table:
        table.get(Story, thread(game, "job").id).due = FIRST_DAY + 9
    assert after(game, 14).question.scene
    game.interrupt("job.settle").answer("done").answer()
    assert (thread(game, "job").status, game.cash, game.table.now.day) == ("done", 14_000, FIRST_DAY + 14)
    assert game.table.get(Person, "p1").attitudes == {"c1": 1}


def test_a_dead_patron_pays_no_fee():
    game = killed(offered().answer("accept"), "p1")
    assert (thread(game, "job").status, "dead" in game.entries[-1].text) == ("dropped", True)
    assert game.run("story.take_up", thread_id="t1").question is None


def test_nor_does_one_who_dies_in_the_last_scene():
    game = offered().answer("begin").answer("way3", dice=MADE)
    game.interrupt("edit.person", id="p1").answer("dies")
    assert (game.question, thread(game, "job").status, game.cash) == (None, "dropped", 10_000)


def test_a_dead_hand_leaves_a_vacancy():
    game = aboard()
    (engineer,) = (it.who for it in ship_of(game).crew if it.post == "engineer")
    assert "engineer" not in [it.post for it in ship_of(killed(game, engineer)).crew]


def test_hired_hands_are_last_seen_where_the_ship_is():
    game = aboard().run("travel.arrive", hex="1909", policy=autoplay)
    assert {game.table.get(Person, it.who).seen_at for it in ship_of(game).crew if it.hired} == {"1909"}


# What is shown is what happens


@pytest.mark.parametrize("fee", [4000, 9000])
def test_a_one_scene_job_is_played_at_the_odds_that_it_was_offered_at(fee):
    game = offered("strayed_beast", "1", Game(packs={"p": EXAMPLE.read_text("utf-8")}), fee=fee)
    (shown,) = re.findall(r"\d+%", game.question.options[0].hint)
    assert game.answer("begin").question.options[0].hint.startswith(shown)


@pytest.mark.parametrize("withheld", [0, 344_485])
def test_parting_with_the_ship_pays_what_was_promised_and_the_bank_first(withheld):
    game = refit(aboard(), days=23, balance=500_000, withheld=withheld).run("ship.sell")
    promised = sums_in(game.question.help)[-1]
    assert game.answer("yes").cash - 10_000 == promised > 0
    assert (sum(booked(game, "mortgage")), funds(game)) == (-withheld, 0)


def test_a_party_that_skipped_keeps_nothing_while_the_bank_is_short():
    game = refit(aboard(), balance=111_760, withheld=344_485).run("ship.sell").answer("yes")
    assert (game.cash, "everyone had been paid" in game.journal) == (10_000, False)


@pytest.mark.parametrize("at_the_ramp", [False, True])
def test_nothing_is_shipped_to_a_world_that_has_just_been_emptied(at_the_ramp):
    game = at_box_16(aboard(), lots=[40], passengers={"middle": 3})
    if at_the_ramp:
        game.answer("1909")
    game.interrupt("edit.world", id="1909").answer("save", uwp="C566000-0")
    facts = {it.id: it.facts for it in game.question.options}
    assert (facts["1909"]["Freight"], facts["1909"]["Passengers"]) == ("—", "—")
    assert facts["2010"]["Freight"].endswith("(40 t)")


# Dice are the player's


@pytest.mark.parametrize(
    ("scene", "way"),
    [
        (lambda game: offered(game=game), "haggle"),
        (lambda game: offered(game=game).answer("begin"), "way3"),
        (lambda game: begun("meet_warm_game", game), "take"),
        (lambda game: game.run("event.breakdown"), "try"),
    ],
    ids=["haggling", "job", "event", "repair"],
)
def test_a_player_who_rolls_for_tasks_rolls_for_every_one(scene, way):
    handy = traveller(kit=[Item(id="i", name="tent", what="tent", value=200)], skills={"Mechanics": 2})
    game = scene(own_game(handy, own_dice=["tasks"])).answer(way)
    assert (game.question.id, "task" in game.question.prompt) == (OWN_DICE, True)


# The record is true


def test_a_rumour_changes_a_grudge_only_with_a_line_that_says_so():
    game = own_game()
    with game.arranging() as table:
        remember(table, foe := stranger(table, "clerk"), -3, "Judson had lied")
    heard("creditors", game=game, person=foe.key)
    assert game.table.get(Person, foe.id).attitudes == {"c1": -3}
    game.run("story.take_up", thread_id="t1")
    assert game.table.get(Person, foe.id).attitudes == {"c1": -1}
    assert f"{foe.name.split()[0]}: favour +2" in game.entries[-1].changes


@pytest.mark.parametrize(
    ("typed", "one", "two"), [("thugs", "a thug", "two thugs"), ("boss", "a boss", "two bosses")]
)
def test_foes_are_counted_rightly_however_they_were_typed(typed, one, two):
    for number, words in ((1, one), (2, two)):
        game = Game().run("fight.start").answer("go", foes=typed, number=number)
        assert re.search(rf"{words}\b", game.journal.lower())


@pytest.mark.parametrize("one", ["thug", "heavy", "torch", "horse", "thief", "crewman", "coil of rope"])
def test_a_plural_is_made_once_and_can_be_unmade(one):
    assert (singular(plural(one)), singular(one)) == (one, one)
    assert plural("binoculars") == "binoculars"


def test_two_keepsakes_of_one_name_share_a_line_and_keep_their_worth():
    who = traveller()
    with Game().arranging() as table:
        for worth in (300, 900):
            kit.give(who, kit.one_off(table, "brass key", "curio", worth))
        assert [(kit.label(table, it), it.value) for it in who.kit] == [("2 × brass key", 600)]
