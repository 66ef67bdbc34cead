"""A goal of the player's own remembers what they said of it, and the person who helped."""

import pytest

from offtime.engine.entities import to_json
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import fill
from offtime.rules.combat.fight import start_fight
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.circle import at_large, faces, put_on
from offtime.rules.core.fates import FATES
from offtime.rules.core.favours import owe_favour
from offtime.rules.core.strangers import stranger
from offtime.rules.game import asides
from offtime.rules.overrides.acts import people_here
from offtime.rules.overrides.noted import make
from offtime.rules.stories.casting import FOUND
from offtime.rules.stories.conditions import Truths, quality
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.goals import goals
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import played_out
from tests.rules.stories.test_goal_shapes import go_to, goal_in
from tests.rules.stories.test_storylines import moved

KNOWN = "The lifeboat was stocked {hours} before the alarm"
BEFORE_THE_TRUTH = {"other": "plea", "revenge": "account", "find": "reunion", "mystery": "reading"}


def stated(shape="mystery", known=KNOWN, teller="offtime", tone="mixed", **form):
    game = Game(traveller(upp="CCCCCC"), cash=50_000, teller=teller, tone=tone)
    game.run("goal.choose", who_id="c1")
    game.answer("own", purpose="Settle it", shape=shape, affair="Harrow Gap", **form)
    return played_out(to_the_kept_question(game).answer("own", words=known))


def to_the_kept_question(game):
    while game.question.id != "story.keep":
        game.answer(game.question.default)
    return game


def at_the_truth(game, shape="mystery"):
    return to_the_kept_question(go_to(game, BEFORE_THE_TRUTH[shape]))


@pytest.mark.parametrize("shape", BEFORE_THE_TRUTH)
def test_the_first_statement_is_quoted_by_the_insider_and_in_the_finale(shape):
    game = stated(shape)
    assert game.journal.count(f"“{KNOWN}.”") == 1
    moved(game, progress=3).run("clock.run", days=7)
    assert played_out(game).journal.count(f"“{KNOWN}.”") == 2
    assert at_the_truth(game, shape).journal.count(f"“{KNOWN}.”") == 3


def test_a_statement_that_is_left_empty_is_never_quoted():
    game = at_the_truth(stated(known=""))
    assert "statement" not in game.journal
    assert goal_in(game).kept == {}


@pytest.mark.parametrize("shape", BEFORE_THE_TRUTH)
def test_the_stock_truth_names_the_foe_and_is_kept(shape):
    game = at_the_truth(stated(shape, name="Ida Roe" * (shape != "find")), shape)
    assert game.question.default == "stock"
    goal = goal_in(game.answer("stock"))
    foe = game.table.get(Person, goal.cast.id_of("foe", Person))
    assert foe.name.split()[0] in goal.kept["The truth"]
    assert goal.kept["The truth"] in game.journal


def test_the_players_own_truth_replaces_it():
    game = at_the_truth(stated(teller="player"))
    game.answer("own", words="The mate did it,\nfor [[Ida Roe]]")
    assert goal_in(game).kept["The truth"] == "The mate did it, for Ida Roe."
    assert "The mate did it" in game.journal
    assert "own doing" not in game.journal
    assert Truths(game.table, goal_in(game))["count.truth"]


def test_my_platoon_is_the_travellers_and_a_rank_is_a_calling():
    game = stated("revenge", wronged="my platoon", part="was_there", name="Major Corvin Hale")
    assert f"what was done to {game.who.name.split()[0]}’s platoon" in game.journal
    holds = Truths(game.table, goal_in(game))
    assert (holds["foe=army"], holds["count.was_there"], holds["count.was_away"]) == (True, True, False)


@pytest.mark.parametrize(
    ("role", "calling"),
    [("marine major", "marines"), ("naval commander", "navy"), ("colonel", "army"), ("juggler", "")],
)
def test_a_typed_role_is_known_by_its_words(role, calling):
    assert rulebook().story.people.calling_like(role) == calling


@pytest.mark.parametrize(
    ("way", "words"), [("publish", "remand cells"), ("keep", "dockside hostel"), ("shield", "name clean")]
)
def test_the_insider_is_heard_of_after_the_end(way, words):
    game = at_the_truth(stated()).answer("stock").answer(way, dice=[1, 1, 1] * (way != "keep"))
    assert words in played_out(played_out(game).run("clock.run", days=7)).journal


@pytest.mark.parametrize("way", ["publish", "keep", "shield"])
def test_in_a_light_campaign_the_insider_has_only_a_pension_to_lose(way):
    game = stated(tone="light")
    for pips in (3, 6):
        played_out(moved(game, progress=pips).run("clock.run", days=7))
    at_the_truth(game).answer("stock").answer(way, dice=[1, 1, 1] * (way != "keep"))
    played_out(played_out(game).run("clock.run", days=7))
    for occasion in ("insider.first", "insider.again", "insider.after"):
        plots = rulebook().plots.on(occasion)
        assert [it.tone for id, it in plots.items() if quality(game.table, f"played.{id}")] == ["light"]
    assert "a pension to lose" in game.journal
    assert "to provide for" not in game.journal


def test_a_foe_turns_up_afterwards_only_with_a_grudge():
    game = stated()
    with game.arranging() as table:
        foe = table.get(Person, goals(table)[0].cast.id_of("foe", Person))
        remember(table, foe, 2, "the secret had been kept")
        assert foe.id not in faces(table)
        remember(table, foe, -3, "it had come out after all")
        assert faces(table)[foe.id].sore


def test_a_foe_who_gets_away_is_beyond_reach():
    game = stated("revenge", name="Ida Roe")
    with game.arranging() as table:
        foe = table.get(Person, goals(table)[0].cast.id_of("foe", Person))
        remember(table, foe, -3, "she had been hunted")
    played_out(go_to(game, "lost"))
    assert any("Ida is beyond reach" in it.changes for it in game.entries)
    assert foe.id not in faces(game.table)


def test_the_first_call_on_a_witness_afterwards_is_about_the_ending():
    game = stated(name="Ida Roe")
    with game.arranging() as table:
        witness = stranger(table, "medic", name="Sten Aho", pronoun="he")
        remember(table, witness, 2, "he had been believed", thread=goals(table)[0].id)
    played_out(go_to(game, "lost"))
    for _ in range(2):
        with game.arranging() as table:
            table.now.day += 100
            for id in [it for it in faces(table) if it != witness.id]:
                del faces(table)[id]
        played_out(game.run("contact.visit"))
    assert game.journal.count("Sten had heard that Ida had won") == 1


def test_a_question_says_when_its_scene_goes_on():
    game = at_the_truth(stated(teller="player")).answer("stock")
    while "publish" not in game.options:
        game.answer(game.question.default)
    assert "not over" in game.answer("publish", dice=[6] * 9).question.help


@pytest.mark.parametrize("teller", ["offtime", "player"])
def test_the_opening_puts_no_question_but_the_one_that_is_kept(teller):
    game = Game(teller=teller).run("goal.choose", who_id="c1").answer("own", purpose="Settle it")
    assert game.question.prompt == "Read on, or change the situation."
    assert game.answer("done").question.id == "story.keep"


def test_a_way_that_ruins_somebody_says_so():
    pack = """[stories.ruin]
on = "landfall"
cast.clerk = "clerk"
text = "{clerk} could swear to it."
ways.urge = { label = "Urge it", won = { says = "So.", fate.clerk = "falls" } }
ways.wait.label = "Wait"
"""
    game = Game(packs={"mine": pack}).run("story.begin", story=to_json(Story(plot="ruin")))
    assert ["Ruins " in it.hint for it in game.question.options[:2]] == [True, False]


@pytest.mark.parametrize("fate", ["jailed", "vanishes"])
def test_a_favour_goes_with_whoever_is_put_out_of_reach(fate):
    game = Game()
    with game.arranging() as table:
        debtor = stranger(table, "medic")
        favour = owe_favour(table, debtor, game.who, "")
        FATES[fate](table, debtor)
        assert favour.status == "dropped"


def test_a_backslash_in_the_travellers_name_is_only_text():
    game = Game(traveller(name=r"D\Arcy Ott")).run("goal.choose", who_id="c1")
    assert r"D\Arcy’s ship" in game.answer("own", purpose="Settle it", affair="my ship").journal


def test_a_goal_of_only_full_stops_still_has_words_to_click_on():
    game = Game().run("goal.choose", who_id="c1").answer("own", purpose="...")
    assert goal_in(game).text == "..."


def test_a_foe_who_is_here_can_be_acted_on_before_any_grudge():
    game = stated("revenge", name="Ida Roe")
    assert "Ida Roe" not in [it.name for it in people_here(game.table)]
    with game.arranging() as table:
        foe = table.get(Person, goals(table)[0].cast.id_of("foe", Person))
        put_on(table, foe, table.now.hex)
        appear(table, foe, "came to look")
    assert "Ida Roe" in [it.name for it in people_here(game.table)]


def test_a_plan_cannot_fetch_a_foe_of_the_players_making_from_another_world():
    game = Game()
    with game.arranging() as table:
        put_on(table, make(table, "person", "Ida Roe, a noble"), "2111")
    game.run("goal.choose", who_id="c1").answer("own", purpose="Settle it", shape="revenge", name="Ida Roe")
    played_out(game).run("plan.make").answer("apply", what="Corner Ida")
    assert game.question.id == "plan.how_hard"


@pytest.mark.parametrize(
    ("purpose", "plot"),
    [("Find out who sent the all-clear", "own_mystery"), ("Find my brother, who ran out", "own_find")],
)
def test_to_find_out_is_a_mystery(purpose, plot):
    assert goal_in(Game().run("goal.choose", who_id="c1").answer("own", purpose=purpose)).plot == plot


def test_a_thing_to_be_won_goes_by_the_name_that_the_player_gives_it():
    game = go_to(stated("other", cause="my bid for the Ladle."), "biding")
    assert "’s bid for the Ladle" in game.journal
    assert "venture" not in game.journal


def test_a_goal_that_speaks_of_a_court_is_no_business_venture():
    game = Game().run("goal.choose", who_id="c1").answer("own", purpose="Put the true log before a court")
    assert goal_in(game).plot == "own_revenge"


def test_a_question_of_the_players_needs_no_full_stop():
    assert fill("{one}. {two}.", {"one": "Who took it?", "two": "Ask!"}) == "Who took it? Ask!"
    assert fill("It was over: “{one}”. Then", {"one": "Who took it?"}) == "It was over: “Who took it?” Then"
    assert fill("{one}. {two}.", {"one": "It went", "two": "ask"}) == "It went. Ask."


@pytest.mark.parametrize("travellers", [1, 2])
def test_a_goal_can_be_begun_from_the_menu_for_anyone(travellers):
    game = Game(*(traveller(id=f"c{n + 1}") for n in range(travellers))).run("goal.begin")
    if travellers > 1:
        game.answer("apply", who="c2")
    assert goal_in(game.answer("own", purpose="Win the Ladle")).character == f"c{travellers}"


def test_no_goal_is_begun_in_the_middle_of_a_fight():
    with Game().arranging() as table:
        assert "goal.begin" in [it.step for it in asides(table)]
        start_fight(table, "thug")
        assert "goal.begin" not in [it.step for it in asides(table)]


def test_a_thing_to_be_won_is_opposed_and_decided_where_it_was_begun():
    game = stated("other", name="Odile Marchetti")
    began = game.table.now.hex
    assert game.table.get(Person, goal_in(game).cast.id_of("foe", Person)).home == began
    game.run("travel.arrive", hex="2111")
    assert goal_in(go_to(game, "finale")).hex == began


@pytest.mark.parametrize(("weeks", "drawn"), [(0, ""), (8, "old_news")])
def test_a_plot_that_supposes_weeks_gone_by_waits_until_its_thread_is_that_old(weeks, drawn):
    pack = 'stories.old_news = { on = "about.rumour", needs = ["weeks 8+"], text = "Months had passed." }'
    game = Game(packs={"own": pack}).run("goal.choose", who_id="c1").answer("own", purpose="Win it")
    with game.arranging() as table:
        (goal,) = goals(table)
        goal.opened -= 7 * weeks
        assert draw_plot(table, Story(occasion="about.rumour", parent=goal.id), among={"old_news"}) == drawn


def test_a_friend_whom_a_scheme_is_aimed_at_is_cast_in_no_other_story():
    with Game().arranging() as table:
        friend = stranger(table, "clerk")
        remember(table, friend, 2, "they were friends")
        assert friend.id in at_large(table)
        table.add(Story(id="t1", kind="scheme", cast=Cast(keys={"friend": friend.key})))
        assert friend.id not in at_large(table)


@pytest.mark.parametrize(("days", "can_come"), [(1, False), (200, True)])
def test_a_friend_on_another_world_needs_time_to_get_here(days, can_come):
    with Game().arranging() as table:
        friend = stranger(table, "clerk", home="2111")
        remember(table, friend, 2, "they were friends")
        friend.seen_at = friend.at
        table.now.day += days
        assert FOUND["friend"](table, Story()) == [friend] * can_come
