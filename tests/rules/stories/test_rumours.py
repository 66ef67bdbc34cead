from collections import Counter

import pytest

from offtime.engine.turn import autoplay
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import fill
from offtime.rules.core.strangers import stranger
from offtime.rules.core.tips import rumoured_dm
from offtime.rules.stories.conditions import quality
from tests.playing import traveller
from tests.rules.stories.jobbing import MADE, heard, offered, own_game, thread

RUMOURS = rulebook().rumours
SLOTS = {"world": "Neu Regari", "goods": "tin", "ship": "Amber Otter"}


def follow(game, **how):
    return game.run("story.take_up", thread_id=thread(game, "rumour").id, **how)


def hearing(times, **options):
    """The game, and each rumour as it was when heard."""
    game, rumours = own_game(**options), []
    for _ in range(times):
        rumours.append(thread(game.run("rumour.hear"), "rumour"))
        with game.arranging() as table:
            table.remove(rumours[-1])
    return game, rumours


def test_the_matrix_has_twenty_specific_kinds_once_and_six_general_ones():
    cells = Counter("".join(RUMOURS.matrix.rows))
    assert [cells[letter] for letter in "ABCDEFGHIJKLMNOPQRST"] == [1] * 20
    assert sum(cells[letter] for letter in "UVWXYZ") == 16
    assert RUMOURS.matrix.kinds[RUMOURS.matrix.rows[0][5]] == "information leading to a trap"


def test_three_years_of_rumours_are_distinct_and_keep_their_secrets():
    game, rumours = hearing(141)
    told = [entry for entry in game.entries if entry.kind == "rumour"]
    assert len({entry.text for entry in told}) >= 0.9 * 141
    assert not any(entry.rolls for entry in told)
    truths = {(it.cast.picks["kind"], it.cast.picks["truth"]) for it in rumours}
    assert {truth for kind, truth in truths if kind == "major fact"} == {"true"}
    assert {truth for kind, truth in truths if kind == "completely false information"} == {"false"}
    assert {kind for kind, truth in truths if truth == "trap"} == {"information leading to a trap"}


@pytest.mark.parametrize("uwp", ["X000000-0", "E200100-3", "X8A6000-0", "A9C99FF-F"])
def test_there_is_always_something_to_hear_and_follow_up(uwp):
    game = own_game(uwp=uwp)
    for _ in range(45):
        follow(game.run("rumour.hear", policy=autoplay), policy=autoplay)
        assert all("(confirmed)" in it.text for it in game.table.all(Story) if it.kind == "rumour")
        with game.arranging() as table:
            table.get(Character, "c1").wounds = {}


@pytest.mark.parametrize(
    ("frame", "truth", "goods", "selling", "dm"),
    [
        ("corner", "true", "tin", True, 2),
        ("corner", "true", "tin", False, 0),
        ("corner", "true", "wood", True, 0),
        ("corner", "false", "tin", True, 0),
        ("bankrupt", "true", "tin", False, -2),
    ],
)
def test_only_a_true_rumour_moves_the_price_that_it_names(frame, truth, goods, selling, dm):
    table = heard(frame, truth).table
    assert rumoured_dm(table, table.world, goods, selling).value == dm


def test_with_no_ship_news_of_a_price_can_be_sold():
    assert follow(heard("corner"), dice=[3, 4]).cash == 10_350


def test_a_false_rumour_pays_nothing():
    game = follow(heard("corner", "false"))
    assert (quality(game.table, "lost.rumour.corner"), game.table.all(Story), game.cash) == (1, [], 10_000)


def test_a_true_rumour_of_high_wages_raises_them():
    def wage(truth):
        return heard("rush", truth).run("options.choose").answer("work", dice=[3, 4]).cash - 10_000

    assert wage("true") / wage("false") == pytest.approx(1.6, abs=0.02)


@pytest.mark.parametrize(
    ("frame", "step"), [("quota", "law.check"), ("passkey", "event.robbery"), ("cup", "fight.brawl")]
)
def test_a_true_warning_avoids_its_danger_once(frame, step):
    game = follow(heard(frame)).run(step, dice=[1, 1])
    assert (thread(game, "rumour").status, game.question) == ("done", None)
    assert "rumour had" in game.entries[-1].text
    assert "rumour had" not in heard(frame, "false").run(step, dice=[1, 1]).journal


def test_a_true_rumour_of_work_finds_a_patron_whatever_the_reaction():
    game = follow(heard("barber"), dice=[1, 1, 1, 1])
    assert game.question.id == "patron.offer"


def test_a_find_takes_a_task():
    assert follow(heard("payroll")).answer("go", dice=[*MADE, 3, 4]).cash == 11_400
    assert [item.name for item in follow(heard("nest")).answer("go", dice=MADE).who.kit] == ["diamond tiepin"]


def test_a_find_leads_on_only_once_it_has_been_brought_home():
    game = follow(heard("locker"))
    assert quality(game.table, "played.heard_pouch") == 0
    assert quality(game.answer("go", dice=MADE).table, "played.heard_pouch") == 1
    assert quality(follow(heard("locker")).answer("leave").table, "played.heard_pouch") == 0


def test_a_bargain_is_below_the_price_list():
    game = follow(heard("no_show")).answer("buy")
    assert (game.cash, game.who.kit[0].what) == (10_000 - 5600, "middle_passage")


@pytest.mark.parametrize(("truth", "feeling"), [("true", 2), ("false", -1)])
def test_acting_on_gossip_is_remembered(truth, feeling):
    game = own_game()
    with game.arranging() as table:
        id = stranger(table, "clerk").id
    follow(heard("creditors", truth, game, person=f"person:{id}"))
    assert game.table.get(Person, id).attitudes == {"c1": feeling}


def test_a_true_rumour_about_a_job_is_an_edge_in_it():
    game = offered().answer("accept")
    follow(heard("habits", game=game, job=thread(game, "job")))
    assert thread(game, "job").counts["edge"] == 2


def test_a_trap_bites():
    games = [follow(heard("payroll", "trap", own_game(seed=seed))) for seed in range(10)]
    assert all(
        game.cash < 10_000 or game.who.wounds or game.question.step.startswith("fight") for game in games
    )


def test_a_rumour_can_be_edited_or_rolled_again():
    game = own_game(stops=[1]).run("rumour.hear").answer("again")
    assert [it.id for it in game.table.all(Thread)] == ["t2"]
    game.answer("edit", words="The {duke} is a robot.")
    assert [it.text for it in game.table.all(Thread, "open")] == ["The {duke} is a robot."]
    assert "The {duke} is a robot." in [it.label for it in game.run("options.choose").question.options]


def test_no_frame_comes_again_within_forty_rumours():
    assert len({it.plot for it in hearing(40)[1]}) == 40


def test_following_a_rumour_up_says_which_it_is():
    game = heard("payroll", "false", heard("corner", "false")).run("options.choose").answer("t2")
    told = [fill(" " + RUMOURS.stock.frames[it].text, SLOTS) in game.journal for it in ("corner", "payroll")]
    assert told == [False, True]


@pytest.mark.parametrize(("since", "days", "repeated"), [(0, 0, False), (1, 0, True), (0, 7, True)])
def test_a_rumour_is_repeated_only_if_it_is_no_longer_plain_which_is_meant(since, days, repeated):
    game = own_game().run("rumour.hear")
    first = thread(game, "rumour")
    for _ in range(since):
        game.run("rumour.hear")
    with game.arranging() as table:
        table.now.day += days
    game.run("story.take_up", thread_id=first.id)
    assert game.journal.count(first.text.removeprefix("It was said that ").removesuffix(".")) == 1 + repeated


def test_whoever_chose_to_follow_a_rumour_is_the_one_who_does():
    game = heard("corner", "false", own_game(traveller(), traveller("c2", "Ada Quill")))
    game.run("options.act", waiting=["c2"]).answer("t1")
    assert ("Ada" in game.journal, "Judson" in game.journal) == (True, False)
