from collections import Counter

import pytest

from offtime.engine.turn import autoplay
from offtime.model.now import Visit, Week
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.rulebook.book import rulebook
from offtime.rules.core.cast import stranger
from offtime.rules.core.tips import rumoured_dm
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import MADE, heard, offered, thread

RUMOURS = rulebook().rumours


def follow(game, **how):
    return game.run("rumour.follow", thread_id=thread(game, "rumour").id, **how)


def test_the_matrix_has_twenty_specific_kinds_once_and_six_general_ones():
    cells = Counter("".join(RUMOURS.matrix.rows))
    assert [cells[letter] for letter in "ABCDEFGHIJKLMNOPQRST"] == [1] * 20
    assert sum(cells[letter] for letter in "UVWXYZ") == 16
    assert RUMOURS.matrix.kinds[RUMOURS.matrix.rows[0][5]] == "information leading to a trap"


def test_three_years_of_rumours_are_distinct_and_keep_their_secrets():
    game = Game()
    for _ in range(141):
        game.run("rumour.hear").answer("forget")
    told = [entry for entry in game.entries if entry.kind == "rumour"]
    assert len({entry.text for entry in told}) >= 0.9 * 141
    assert not any(entry.rolls for entry in told)
    truths = {(it.facts["kind"], it.facts["truth"]) for it in game.table.all(Thread)}
    assert {truth for kind, truth in truths if kind == "major fact"} == {"true"}
    assert {truth for kind, truth in truths if kind == "completely false information"} == {"false"}
    assert {kind for kind, truth in truths if truth == "trap"} == {"information leading to a trap"}


@pytest.mark.parametrize("uwp", ["X000000-0", "E200100-3", "X8A6000-0", "A9C99FF-F"])
def test_there_is_always_something_to_hear_and_follow_up(uwp):
    game = Game(uwp=uwp)
    for _ in range(45):
        follow(game.run("rumour.hear", policy=autoplay), policy=autoplay)
        assert thread(game, "rumour").status != "open" or "Confirmed" in thread(game, "rumour").text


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
    assert (thread(game, "rumour").status, game.cash) == ("failed", 10_000)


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
    assert follow(heard("payroll")).answer("yes", dice=[*MADE, 3, 4]).cash == 11_400
    assert [item.name for item in follow(heard("nest")).answer("yes", dice=MADE).who.kit] == [
        "diamond tiepin"
    ]


def test_a_bargain_is_below_the_price_list():
    game = follow(heard("no_show")).answer("yes")
    assert (game.cash, game.who.kit[0].what) == (10_000 - 5600, "middle_passage")


@pytest.mark.parametrize(("truth", "feeling"), [("true", 2), ("false", -1)])
def test_acting_on_gossip_is_remembered(truth, feeling):
    game = Game()
    with game.arranging() as table:
        id = stranger(table, "clerk").id
    follow(heard("creditors", truth, game, person=id))
    assert game.table.get(Person, id).attitudes == {"c1": feeling}


def test_a_true_rumour_about_a_job_is_an_edge_in_it():
    game = offered().answer("accept")
    follow(heard("habits", game=game, job=thread(game, "job").id))
    assert thread(game, "job").facts["edge"] == 2


def test_a_trap_bites():
    games = [follow(heard("payroll", "trap", Game(seed=seed))) for seed in range(10)]
    assert all(
        game.cash < 10_000 or game.who.wounds or game.question.step.startswith("fight") for game in games
    )


def test_a_rumour_can_be_edited_or_rolled_again():
    game = Game().run("rumour.hear").answer("again")
    assert [it.status for it in game.table.all(Thread)] == ["dropped", "open"]
    follow(game.answer("edit", words="The {duke} is a robot."), policy=autoplay)
    assert "“The {duke} is a robot”" in game.journal


def test_no_frame_comes_again_within_forty_rumours():
    game = Game()
    for _ in range(40):
        game.run("rumour.hear").answer()
    assert len({it.facts["frame"] for it in game.table.all(Thread)}) == 40


@pytest.mark.parametrize(("boxes_later", "times_told"), [(1, 1), (3, 2)])
def test_a_rumour_is_told_again_only_if_it_is_not_followed_up_at_once(boxes_later, times_told):
    game = Game().run("rumour.hear").answer()
    rumour = thread(game, "rumour")
    with game.arranging() as table:
        table.get(Week).trail += [Visit(8)] * boxes_later
    game.run("options.choose").answer(rumour.id)
    assert game.journal.count(rumour.text.removeprefix("It was said that ").rstrip(".")) == times_told


def test_the_second_of_two_rumours_in_a_row_is_told_again_when_followed_up():
    game = Game().run("rumour.hear").answer().run("rumour.hear").answer()
    second = game.table.all(Thread)[-1]
    with game.arranging() as table:
        table.get(Week).trail += [Visit(8)]
    game.run("options.choose").answer(second.id)
    assert game.journal.count(second.text.removeprefix("It was said that ").rstrip(".")) == 2


def test_whoever_chose_to_follow_a_rumour_is_the_one_who_does():
    game = heard("corner", "false", Game(traveller(), traveller("c2", "Ada Quill")))
    game.run("options.act", waiting=["c2"]).answer("t1")
    assert ("Ada" in game.journal, "Judson" in game.journal) == (True, False)
