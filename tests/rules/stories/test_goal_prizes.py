"""A goal that is won delivers what it promised, and a debt is felt while it lasts."""

from offtime.engine.entities import to_json
from offtime.model.character import Character
from offtime.model.ship import Ship
from offtime.model.story import Cast, Story
from offtime.rulebook.schemas.plots import Outcome, Scene
from offtime.rules.stories.outcomes import apply
from tests.playing import Game, traveller


def begun(plot, scene=""):
    game = Game(traveller(upp="777777"), cash=10_000, seed=1)
    cast = Cast(keys={"who": "character:c1", "hero": "character:c1"})
    game.run("story.begin", story=to_json(Story(plot=plot, occasion="goal", cast=cast)))
    game.answer("done")
    if scene:
        (goal,) = game.table.all(Story, where=lambda it: it.plot == plot)
        game.run("story.go_on", thread_id=goal.id, next=scene)
    return game


def test_the_ship_goal_gives_a_mortgaged_ship():
    game = begun("ship_laid_up", "face")
    game.answer("deal")
    while game.question.step != "ship.claim":
        game.answer(game.question.options[0].id)
    game.answer("take")
    ship = game.table.find(Ship)
    assert (ship.type, ship.payments_left) == ("free trader", 480)


def test_the_rise_goal_raises_soc():
    game = begun("rise_seat", "face")
    game.answer("deputy")
    assert game.table.get(Character, "c1").scores["Soc"] == 8


def test_a_debt_takes_interest_every_four_weeks():
    game = begun("debt_surety")
    game.run("clock.run", days=29)
    assert game.table.ledger.balance("c1") == 10_000 - 1_200


def test_a_ship_that_is_won_keeps_the_name_that_she_was_hunted_under():
    game = Game()
    with game.arranging() as table:
        goal = Story(kind="goal", character="c1", cast=Cast(words={"vessel": "Modest Beacon"}))
        apply(table, goal, [Outcome(ship="scout")], Scene())
    game.run("ship.claim").answer("take")
    assert game.table.get(Ship).name == "Modest Beacon"
