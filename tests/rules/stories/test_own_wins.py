"""A win of the player's own is told as something to be done, gives a prize, and has aftermaths that fit."""

import re

import pytest

from offtime.engine.turn import autoplay
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.thread import Deed
from offtime.rulebook.book import rulebook
from offtime.rules.core.cast import remember
from offtime.rules.stories.choices import choices_in
from offtime.rules.stories.conditions import quality
from offtime.rules.stories.goals import goals
from tests.rules.stories.jobbing import played_out, playing
from tests.rules.stories.test_goal_shapes import go_to, own

PLOTS = rulebook().plots
WON, LOST = [1, 1, 1, 2], [6, 6, 6, 6]


def at(scene, **options):
    """Stated on Neu Regari, and now on Harrow."""
    game = own("other", **options)
    with game.arranging() as table:
        table.now.hex = "1909"
        goal = goals(table)[0]
        goal.filled, goal.cast.words["accused"] = ["progress"], "Corvin Hale"
    return go_to(game, scene, progress=8)


def the_goal(game):
    return game.table.all(Story, where=lambda it: it.plot == "own_goal")[0]


def deeds(game):
    return [(it.place, it.hex, it.price, it.rent) for it in game.table.all(Deed)]


@pytest.mark.parametrize(
    ("scene", "way", "worth", "rent"),
    [
        ("price", "backers", 24_000, 1_000),
        ("price", "all", 24_000, 1_000),
        ("price", "ruin", 24_000, 1_000),
        ("price", "terms", 12_000, 500),
        ("last_word", "pay", 12_000, 500),
        ("last_word", "boat", 12_000, 500),
    ],
)
def test_every_win_can_be_a_going_concern_where_the_goal_was_stated(scene, way, worth, rent):
    game = at(scene).answer(way, dice=WON)
    while not playing(game).plot.startswith("prize"):
        game.answer()
    game.answer("concern").answer("own", words="Eastlake Lighters")
    assert deeds(game) == [("business called Eastlake Lighters", "1910", worth, rent)]


def test_no_won_ending_is_without_its_prize():
    outcomes = (it for scene in PLOTS["own_goal"].scenes.values() for it in scene.outcomes.values())
    for won in (it for it in outcomes if it.end == "done"):
        assert [it for it in won.every() if it.begin and it.begin.on.startswith("prize.")], won.ending


def test_a_concern_can_be_where_the_party_is_needs_no_name_and_pays_rent():
    game = at("price").answer("all", dice=WON).answer("here").answer("own")
    assert deeds(game) == [("business called Judson Deathdancer and Partners", "1909", 24_000, 1_000)]
    for _ in range(7):
        played_out(game.run("clock.run", days=14))
    assert game.journal.count("Partners on Harrow brought Judson Cr1,000") == 1


@pytest.mark.parametrize(("way", "soc"), [("all", 13), ("terms", 12)])
def test_only_an_outright_win_raises_soc(way, soc):
    game = at("price").answer(way, dice=WON).answer("name")
    assert (game.table.get(Character, "c1").scores["Soc"], deeds(game)) == (soc, [])


def test_the_thing_itself_is_kept_in_the_players_words():
    game = at("price").answer("all", dice=WON).answer("itself").answer("own", words="Bay Nine was his")
    assert the_goal(game).kept["What was won"] == "Bay Nine was his."
    assert "Bay Nine was his." in game.journal


@pytest.mark.parametrize("seed", range(4))
def test_autoplay_takes_something_of_use_and_no_cash(seed):
    game = at("price", seed=seed).answer("all", dice=WON)
    cash = game.table.ledger.balance("c1")
    game.answer(game.question.auto, policy=autoplay)
    assert deeds(game) or game.table.get(Character, "c1").scores["Soc"] == 13
    assert game.table.ledger.balance("c1") == cash


def weeks_later(game):
    for _ in range(5):
        played_out(game).run("clock.run", days=14)
    played_out(game)
    return [id for id in rulebook().stories.by_id if id.startswith("aftermath") and played(game, id)]


def played(game, id):
    return quality(game.table, f"played.{id}")


@pytest.mark.parametrize("way", ["all", "ruin", "terms"])
def test_a_win_has_an_aftermath_of_its_own_even_with_the_foe_in_prison(way):
    (aftermath,) = weeks_later(at("price").answer(way, dice=WON))
    assert PLOTS[aftermath].on == ["aftermath.venture"]


def test_so_has_a_loss():
    (aftermath,) = weeks_later(at("last_word").answer("refuse"))
    assert "aftermath.lost_venture" in PLOTS[aftermath].on


def test_the_partner_returns_and_suggests_the_next_goal():
    others = (id for id in PLOTS.on("aftermath.venture") if id != "aftermath_partner_returns")
    pack = "".join(f'stories.{id}.needs = ["in_jump"]\n' for id in others)
    game = go_to(own("other", packs={"only": pack}), "early_turn", progress=2)
    with game.arranging() as table:
        partner = table.get(Person, the_goal(game).cast.id_of("newcomer", Person))
        remember(table, partner, 3, "they had been partners")
        goals(table)[0].filled = ["progress"]
    played_out(go_to(game, "price", progress=8).answer("terms"))
    for _ in range(8):
        game = game if game.question else game.run("clock.run", days=7)
    assert f"{partner.name} had stood by Judson" in game.journal
    assert [it.plot for it in goals(game.answer("ship").table)] == ["ship_laid_up"]


def test_the_case_can_be_won_on_its_backers_at_no_cost_to_anyone():
    goal = the_goal(at("price").answer("backers", dice=WON))
    assert (goal.ending, goal.losses, goal.costs) == ("won, by its backers", {}, {})


def test_that_is_the_hardest_way_and_failure_leaves_only_the_last_word():
    game = at("price")
    with game.arranging() as table:
        choices = choices_in(table, goals(table)[0], PLOTS["own_goal"].scenes["price"])
    chances = {it.id: it.chance for it in choices}
    assert chances.pop("backers") < min(chances.values())
    goal = the_goal(game.answer("backers", dice=LOST))
    assert (goal.scene, goal.losses) == ("last_word", {})


def test_the_paper_is_accounted_for_before_it_is_offered():
    assert re.search(r"stolen a paper from \w+’s safe that morning", at("price").journal)


def test_it_is_framed_as_something_to_be_done_and_half_its_discoveries_are_its_own():
    plot = PLOTS["own_goal"]
    learnt = plot.tracks["progress"].learnt
    assert "truth" not in " ".join([*plot.scenes["start"].text, *learnt["8"].says, *learnt["8"].ask])
    assert [learnt[pip].tell for pip in "257"] == [["{first}"], ["{second}"], ["{third}"]]
    assert [
        it for pip in "136" for it in (*learnt[pip].tell, *learnt[pip].ask) if it.startswith("{foe")
    ] == []
