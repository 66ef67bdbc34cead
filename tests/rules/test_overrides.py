import pytest

from offtime.engine.turn import autoplay
from offtime.model.errors import Refused
from offtime.rules import game as whole_game
from tests.playing import Game, traveller


def test_a_task_shows_its_odds_before_it_is_rolled():
    game = Game(traveller(skills={"Intrusion": 2})).run("task.throw").answer("go", purpose="The {safe}")
    assert [option.hint for option in game.question.options[1:3]] == ["2D: 72%", "2.5D: 43%"]
    assert game.entries == []
    game.answer("difficult", dice=[3, 3, 4])
    assert game.journal.startswith("The {safe}. ")
    assert game.entries[0].rolls[0].margin == 0


def test_a_task_needs_a_skill_or_a_characteristic():
    with pytest.raises(Refused, match="which characteristic"):
        Game().run("task.throw").answer("go", skill="none")


@pytest.mark.parametrize(
    ("dice", "reply"),
    [
        ([5, 5, 5], "Yes, and more than that."),
        ([4, 4, 4], "Yes."),
        ([4, 4, 3], "Yes, but there was a catch."),
        ([4, 3, 3], "No, but there was more to it."),
        ([3, 2, 2], "No."),
        ([2, 2, 2], "No, and worse."),
    ],
)
def test_the_oracle_is_even_handed(dice, reply):
    game = Game().run("task.oracle").answer("even", question="Is it locked?", dice=dice)
    assert game.journal == f"“Is it locked?” {reply}"


@pytest.mark.parametrize(
    ("table", "dice", "gain"),
    [("casino", [4, 5], 500), ("casino", [4, 4], -500), ("private_game", [4, 4], 500)],
)
def test_a_stake_is_really_won_or_lost(table, dice, gain):
    assert Game().run("task.skill").answer(table, stake=500, dice=dice).cash == 10_000 + gain


@pytest.mark.parametrize(
    ("table", "stake", "cause"),
    [("casino", 5001, "most is"), ("private_game", 49, "least is"), ("casino", 900, "cannot put up")],
)
def test_a_stake_beyond_the_limit_or_the_purse_is_refused(table, stake, cause):
    with pytest.raises(Refused, match=cause):
        Game(cash=800).run("task.skill").answer(table, stake=stake)


@pytest.mark.parametrize(("reaction", "cash"), [([5, 6], 9700), ([3, 4], 10_000)])
def test_a_very_friendly_official_is_easier_to_bribe(reaction, cash):
    game = Game(traveller(skills={"Bribery": 1})).run("task.skill")
    assert game.answer("bribery", sum=300, dice=[*reaction, 3, 3, 6, 6]).cash == cash


def test_a_reaction_can_come_to_blows():
    assert "ready to come to blows" in Game().run("task.reaction").answer("meeting", dice=[1, 1]).journal


def test_every_throw_on_the_menu_plays_through_on_its_defaults():
    menu = [aside.step for aside in whole_game.asides(Game().table) if aside.menu == "Play it out"]
    assert {"task.throw", "task.skill", "task.oracle", "task.reaction", "law.stop", "fight.start"} <= set(
        menu
    )
    # A plan has no default: it is whatever the player types.
    for step in set(menu) - {"plan.make"}:
        assert Game().run(step, policy=autoplay).entries
