"""Known people are not cast against what the party knows of them."""

import pytest

from offtime.engine.turn import autoplay
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.rulebook.schemas.plots import Role
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.circle import faces
from offtime.rules.core.fates import FATES
from offtime.rules.core.strangers import stranger
from offtime.rules.overrides.acts import people_here
from offtime.rules.stories.casting import cast_roles
from offtime.rules.stories.conditions import Truths
from offtime.rules.week.options.contacts import anyone_to_visit
from tests.playing import Game
from tests.rules.stories.test_goal_shapes import go_to, goal_in, own


def knowing(game, role, feeling=0):
    """Someone on this world, who was last seen two months ago."""
    with game.arranging() as table:
        person = stranger(table, role)
        appear(table, person, "was met")
        if feeling:
            remember(table, person, feeling, "there had been a matter between them")
        faces(table)[person.id] = faces(table)[person.id]._replace(seen=table.now.day - 60)
    return person


@pytest.mark.parametrize(("feeling", "returns"), [(0, True), (-1, False), (3, False)])
def test_only_an_acquaintance_takes_a_part_that_was_written_for_a_stranger(feeling, returns):
    game = Game(packs={"test": "story.people.returns.percent = 100"})
    known, story = knowing(game, "magistrate", feeling), Story()
    cast_roles(game.table, story, {"coroner": Role.model_validate({"role": "magistrate"})})
    assert (story.cast.keys["coroner"] == known.key) == returns


@pytest.mark.parametrize(("feeling", "offered"), [(1, True), (-3, False)])
@pytest.mark.parametrize(
    ("step", "role"), [("event.black_market", "smuggler"), ("event.exotic_item", "curio dealer")]
)
def test_a_dealer_with_a_grudge_does_not_come_back_to_trade(step, role, feeling, offered):
    game = Game()
    known = knowing(game, role, feeling)
    assert (known.id in game.run(step).options) == offered


def test_someone_who_is_missing_cannot_be_called_on_at_home():
    game = Game()
    known = knowing(game, "medic", 2)
    assert anyone_to_visit(game.table)
    with game.arranging() as table:
        table.add(Story(id="t9", kind="goal", text="Find her", cast=Cast(keys={"missing": known.key})))
    assert not anyone_to_visit(game.table)
    assert not [*people_here(game.table)]


@pytest.mark.parametrize("fate", ["jailed", "vanishes"])
@pytest.mark.parametrize(("role", "scene"), [("newcomer", "ask_the_ally"), ("earlier_contact", "recall")])
def test_a_helper_who_is_gone_brings_no_more_leads(role, scene, fate):
    game = own()
    helper = knowing(game, "scout", 2)
    with game.arranging() as table:
        table.get(Story, goal_in(game).id).cast.keys[role] = helper.key
        FATES[fate](table, table.get(Person, helper.id))
    assert goal_in(go_to(game, scene, ally=1)).scene not in ("with_the_ally", "again")


@pytest.mark.parametrize("fate", ["jailed", "vanishes"])
def test_someone_who_is_gone_does_not_come_to_make_good_a_threat(fate):
    game = Game()
    foe = knowing(game, "thug", -2)
    with game.arranging() as table:
        cast, wakes = Cast(keys={"person": foe.key}), table.now.day + 1
        threat = Story(id="t9", occasion="sequel.threat", listed=False, waiting=True, wakes=wakes, cast=cast)
        table.add(threat)
        FATES[fate](table, table.get(Person, foe.id))
    game.run("story.due", thread_id="t9", alarm="wakes", policy=autoplay)
    assert foe.name not in game.journal
    assert not game.table.find(Story, "t9")


def test_a_prisoner_whom_the_player_names_is_let_out_first():
    game = Game()
    foe = knowing(game, "colonel", -3)
    with game.arranging() as table:
        FATES["jailed"](table, table.get(Person, foe.id))
    game.run("goal.choose", who_id="c1").answer("own", purpose="Stop him", name=foe.name)
    assert f"{foe.name} was out of prison" in game.journal
    assert game.table.get(Person, foe.id).role == "drifter"


@pytest.mark.parametrize(("role", "fits"), [("medic", True), ("enforcer", False)])
def test_a_crook_is_not_promoted_for_public_service(role, fits):
    game = Game()
    story = Story(cues=["can_rise"], cast=Cast(keys={"person": knowing(game, role).key}))
    table = game.table
    assert (
        "news_person_hero" in table.rules.plots.fitting("news.person", Truths(table, story).holds)
    ) == fits
