"""Acting on someone who is here, and plans of the player's own."""

import pytest

from offtime.model.character import Character
from offtime.model.errors import Refused
from offtime.model.fight import Fight
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.thread import Favour
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.kit import from_price_list
from offtime.rules.core.strangers import stranger
from tests.playing import Game, traveller

MADE, MISSED = [1] * 4, [6] * 4


def with_corvin(game=None, feeling=0, **skills):
    game = game or Game(traveller(upp="999999", skills={"Stealth": 4, "Streetwise": 4, "Leadership": 4}))
    with game.arranging() as table:
        person = stranger(table, "merchant", name="Corvin Hale", pronoun="he")
        person.sheet = traveller(id="", upp="A57777", skills=skills)
        appear(table, person, "was met")
        if feeling:
            remember(table, person, feeling, "there had been a matter between them")
    return game


def with_a_goal(**settings):
    game = Game(traveller(upp="999999", skills={"Stealth": 4, "Streetwise": 4}), **settings)
    game.run("goal.choose", who_id="c1").answer("own", purpose="Find the Halcyon")
    while game.question:
        game.answer(game.question.default)
    return with_corvin(game)


def corvin(game):
    return game.table.all(Person, where=lambda it: it.name == "Corvin Hale")[0]


def goal(game):
    return game.table.all(Story, where=lambda it: it.kind == "goal")[0]


def act(game, how, **values):
    return game.run("person.act", person_id=corvin(game).id).answer(how, **values)


def hint(game, id):
    return next(it.hint for it in game.question.options if it.id == id)


def test_their_own_skill_counts_against_the_party():
    plain, wary = (hint(act(with_corvin(**it), "follow"), "tail") for it in ({}, {"Perception": 6}))
    assert "Corvin’s Perception" in wary
    assert int(wary.partition("%")[0]) < int(plain.partition("%")[0])


def test_following_finds_a_secret_that_can_be_held_over_them():
    game = act(with_corvin(), "follow").answer("tail", dice=MADE).answer("hold")
    assert [it.person for it in game.table.all(Favour)] == [corvin(game).id]
    assert corvin(game).memories[-1].why.startswith("Judson knew that he ")


def test_being_caught_following_makes_a_grudge_and_cannot_be_tried_again_that_week():
    game = act(with_corvin(), "follow").answer("tail", dice=MISSED)
    assert (corvin(game).attitudes, corvin(game).met_for) == ({"c1": -2}, "was followed")
    assert "follow" not in game.run("person.act", person_id=corvin(game).id).options


def test_a_friends_help_is_worth_their_best_skill():
    game = with_a_goal()
    with game.arranging() as table:
        person = table.get(Person, corvin(game).id)
        person.sheet.skills, person.attitudes = {"Computer": 2}, {"c1": 2}
    act(game, "help", about=goal(game).id).answer("friend")
    assert goal(game).counts["edge"] == 2


def test_a_recruit_brings_their_own_sheet():
    game = act(with_corvin(feeling=3, Pilot=4), "recruit").answer("friend")
    who = game.table.get(Character, game.table.now.party[1])
    assert (who.name, who.upp, who.level("Pilot")) == ("Corvin Hale", "A57777", 2)


def test_nobody_can_be_acted_on_from_another_world():
    game = with_corvin()
    with game.arranging() as table:
        table.get(Person, corvin(game).id).at = "1909"
        appear(table, stranger(table, "clerk"), "was met")
    with pytest.raises(Refused, match="not here"):
        game.run("person.act", person_id=corvin(game).id)


def test_a_fight_uses_their_sheet_and_goes_on_their_page():
    game = act(with_corvin(Brawling=6), "fight").answer("go")
    foe = game.table.all(Fight)[0].side("foes")[0]
    assert (foe.name, foe.before, foe.arm.level) == ("Corvin Hale", {"Str": 10, "Dex": 5, "End": 7}, 3)
    assert corvin(game).memories[0].why == "Judson had attacked him"


@pytest.mark.parametrize(
    ("stakes", "theirs", "lethal"),
    [
        ({}, "hands", False),
        ({"stakes": "brawl"}, "revolver", False),
        ({"stakes": "face_to_face"}, "revolver", True),
    ],
)
def test_a_fight_with_someone_who_has_a_gun_is_with_fists_unless_the_player_says(stakes, theirs, lethal):
    game = with_corvin()
    with game.arranging() as table:
        table.get(Person, corvin(game).id).sheet.kit.append(from_price_list(table, "revolver"))
    (fight,) = act(game, "fight").answer("go", **stakes).table.all(Fight)
    assert (fight.side("foes")[0].arm.weapon, fight.lethal) == (theirs, lethal)
    assert ({arm.weapon for it in fight.fighters for arm in it.arms} == {"hands"}) == (not stakes)


@pytest.mark.parametrize(
    ("typed", "name", "people"),
    [
        ("corvin hale", "Corvin Hale", 1),
        ("Corvin", "Corvin Hale", 1),
        ("Mara Voss", "Mara Voss", 2),
        ("thug", "the thug", 1),
        ("Customs Officer", "the Customs Officer", 1),
    ],
)
def test_a_name_typed_for_a_fight_is_a_person(typed, name, people):
    game = with_corvin().run("fight.start").answer("go", foes=typed, stakes="brawl")
    assert game.table.all(Fight)[0].side("foes")[0].name.lower() == name.lower()
    assert len(game.table.all(Person)) == people


def plan(game, dice, **values):
    game.run("plan.make").answer("apply", what="Swap the manifests.", by="Stealth", **values)
    return game.answer("difficult", dice=dice)


def test_a_plan_that_works_moves_its_goal_and_asks_the_player_how():
    game = with_a_goal()
    plan(game, MADE, about=goal(game).id, person=f"for:{corvin(game).id}")
    assert (goal(game).counts["progress"], corvin(game).attitudes) == (1, {"c1": 2})
    assert game.question.prompt == "How does Judson bring it off?"


def test_a_plan_puts_one_question_and_its_discovery_comes_afterwards():
    game = with_a_goal(teller="player")
    plan(game, MADE, about=goal(game).id, person=f"for:{corvin(game).id}")
    assert game.question.prompt == "How does Judson bring it off?"
    assert not any("Discovery" in it.changes for it in game.entries)
    assert any("Discovery" in it.changes for it in game.answer("done").entries)


def test_a_plan_that_fails_moves_the_other_side_and_is_traced():
    game = with_a_goal()
    plan(game, MISSED, about=goal(game).id, danger="safe", person=f"against:{corvin(game).id}")
    assert (goal(game).counts["clock"], corvin(game).attitudes) == (1, {"c1": -2})
    assert not game.table.get(Character, "c1").wounds


def test_a_narrow_miss_in_a_deadly_plan_costs_blood():
    game = plan(with_corvin(), [6, 5, 1, 1, 1], danger="deadly")
    assert any("It worked, at a cost" in it.text for it in game.entries)
    assert game.table.get(Character, "c1").wounds


@pytest.mark.parametrize(("dice", "table"), [(MISSED, "complication"), ([6, 5, 1, 1, 1], "cost")])
@pytest.mark.parametrize("teller", ["player", "offtime"])
def test_what_went_wrong_with_a_plan_is_only_offered_to_a_player_who_tells(teller, dice, table):
    pack = f'tables.{table}.rows = ["The port closed."]'
    game = Game(traveller(upp="999999", skills={"Stealth": 4}), packs={"mine": pack}, teller=teller)
    plan(game, dice, danger="safe")
    assert ("The port closed." in game.journal) == (teller == "offtime")
    if teller == "player":
        assert "The port closed." in game.answer("stock").journal
