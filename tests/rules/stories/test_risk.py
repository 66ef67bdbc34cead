"""Ruling A59: what makes a story's task harder."""

import pytest

from offtime.engine.entities import to_json
from offtime.model.story import Story
from offtime.rules.core.tasks import harder, task
from offtime.rules.stories.choices import attempt_at, choices_in
from offtime.rules.stories.goals import goals
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import BY_THE_BOOK, MADE_HARD, offered, played_out, playing

PACK = """
[stories.lock]
text = "The lock had jammed."
ways.mend = { label = "Mend it", by = ["Mechanics"], won.says = "It opened.", lost.says = "It held." }

[stories.wager]
text = "There was a game on."
ways.stake = { label = "Put up the stake", by = ["Gambling"], price = "500", won.gain = "5000" }
ways.watch = { label = "Watch the dealer", by = ["Int"], won = { tell = "He palmed it.", gain = "100" } }

[stories.vault]
text = "The vault was shut."
ways.pick = { label = "Pick it", by = ["Mechanics"], won.count.progress = 1, lost.says = "It held." }

[stories.crossing]
on = "patron"
fee = 1000
aim = "Carry a key for {patron}"
pitch = "{patron.first} had a key."
cast.port = { is = "near" }
scenes.fetch = { text = "It was in a safe.", does.next = "deliver" }
scenes.deliver = { wait = { at = "port", within = "9", says = "It was for {port}." }, does.pay = 100 }
"""


def at_the_lock(game):
    return game.run("story.begin", story=to_json(Story(plot="lock", occasion="lock")))


def mechanic(level, upp="777777", **options):
    return Game(traveller(upp=upp, skills={"Mechanics": 2 * level}), packs={"own": PACK}, **options)


def attempt(game, fee=0):
    story = playing(at_the_lock(game))
    story.fee = fee
    scene = game.table.rules.plots["lock"].scenes[story.scene]
    return attempt_at(game.table, story, scene, scene.ways["mend"])


def targets(game, times):
    found = []
    for _ in range(times):
        found.append(attempt(game).target)
        game.answer("mend", dice=MADE_HARD)
    return found


@pytest.mark.parametrize(("level", "expected"), [(4, [11, 9, 8, 8]), (1, [8, 8, 8, 8])])
def test_a_skill_that_is_leant_on_loses_all_but_its_first_level(level, expected):
    assert targets(mechanic(level), 4) == expected


def test_by_the_book_a_specialist_answers_everything():
    assert targets(mechanic(4, switches=BY_THE_BOOK), 3) == [11, 11, 11]


@pytest.mark.parametrize(("fee", "difficulty"), [(5999, "difficult"), (6000, "formidable")])
def test_difficulty_rises_with_the_fee(fee, difficulty):
    assert attempt(mechanic(1), fee).difficulty == difficulty


def test_a_high_characteristic_counts_for_half_above_eight():
    assert attempt(mechanic(1, "CCCCCC")).target == 10 + 1


@pytest.mark.parametrize(("dice", "said"), [([4, 5, 1], "It opened."), ([5, 5, 1], "It held.")])
def test_a_miss_by_two_succeeds_and_by_three_fails(dice, said):
    assert said in at_the_lock(mechanic(1)).answer("mend", dice=dice).journal


def test_a_job_that_crosses_worlds_says_so_in_its_offer_and_gives_its_new_date():
    game = offered("crossing", game=mechanic(1))
    assert "another world" in game.question.options[0].hint
    game.answer("begin")
    while game.question:
        game.answer()
    assert any(it.startswith("Deadline") for entry in game.entries for it in entry.changes)


def test_a_way_shows_what_it_does_to_a_goals_tracks():
    game = Game(traveller()).run("goal.choose", who_id="c1")
    played_out(game.answer("own", purpose="Find Ana", shape="find", name="Ana Voss"))
    (goal,) = goals(game.table)
    lead = Story(plot="lead_find_morgue", occasion="lead", parent=goal.id)
    hint = game.run("story.begin", story=to_json(lead), source=to_json(goal.cast)).question.options[0].hint
    assert "The search for Ana +1" in hint
    assert "If it fails: Ana’s trail fades +1" in hint


def test_a_goals_finale_is_thrown_by_its_own_traveller_with_the_others_skills_and_all_that_was_learnt():
    mara = traveller("c2", "Mara Voss", "FFFFFF", skills={"Law": 6})
    game = Game(traveller(), mara).run("goal.choose", who_id="c1")
    (goal,) = goals(played_out(game.answer("own", purpose="Find Renn", shape="revenge")).table)
    scene = game.table.rules.plots[goal.plot].scenes["face"]
    goal.counts["progress"] = 7
    nearly = attempt_at(game.table, goal, scene, scene.ways["confess"])
    goal.counts["progress"], goal.filled = 8, ["progress"]
    at_last = attempt_at(game.table, goal, scene, scene.ways["confess"])
    assert (at_last.who.id, at_last.using, nearly.target, at_last.target) == (
        "c1",
        "Law",
        7 + 3 - 1,
        7 + 3 + 2,
    )
    assert at_last.difficulty == harder(game.table, nearly.difficulty, 1)
    goal.cast.keys["servant"] = goal.cast.keys["foe"]
    choices = choices_in(game.table, goal, scene)
    assert min(choices, key=lambda it: it.appeal * it.chance).id == "kill"


def test_once_the_odds_are_good_each_further_point_counts_for_half():
    game = Game()
    targets = [
        task(game.table, game.who, "", "difficult", "Int", dm, tapers=True).target for dm in range(2, 9)
    ]
    assert targets == [9, 10, 11, 11, 12, 12, 12]


def planned(game, dice):
    game.interrupt("plan.make").answer("apply", what="Take the door off", by="Mechanics", danger="safe")
    return game.answer("average", dice=dice).answer()


def test_a_plan_that_works_in_a_scene_can_stand_for_its_task():
    game = planned(at_the_lock(mechanic(1)), [1, 1])
    assert game.question.default == "by the plan"
    journal = game.answer("by the plan", way="mend").journal
    assert "It opened." in journal
    assert "mend it" not in journal
    assert "by the plan" not in at_the_lock(game).options


def test_not_one_that_failed_or_was_made_before_the_scene():
    assert [*planned(at_the_lock(mechanic(1)), [6, 6]).options][:2] == ["mend", "edit"]
    assert [*at_the_lock(planned(mechanic(1), [1, 1])).options][:2] == ["mend", "edit"]


def test_a_player_who_tells_the_story_is_only_offered_what_that_task_would_have_said():
    game = planned(at_the_lock(mechanic(1, teller="player")), [1, 1]).answer("by the plan")
    assert "It opened." not in game.journal
    assert game.answer("stock").journal.endswith("It opened.")


def at_the_game():
    game = mechanic(1).run("story.begin", story=to_json(Story(plot="wager", occasion="wager")))
    return planned(game, [1, 1])


def test_a_plan_does_not_win_a_stake_that_was_never_put_up():
    (option,) = (it for it in at_the_game().question.options if it.id == "by the plan")
    assert [*option.fields[0].choices] == ["watch"]


def test_a_plan_gets_a_line_where_the_task_has_only_a_telling():
    last = at_the_game().answer("by the plan", way="watch").entries[-1]
    assert (last.text, last.changes) == ("The plan had done what was needed.", ("+Cr100",))


def test_a_plan_made_in_one_scene_does_not_win_the_scene_that_it_interrupted():
    game = at_the_lock(mechanic(1))
    game.interrupt("story.begin", story=to_json(Story(plot="lock", occasion="lock")))
    assert planned(game, [1, 1]).answer("mend", dice=[6, 6, 6]).options[:2] == ["mend", "edit"]


def test_a_task_that_a_plan_wins_spends_the_edge():
    pack = PACK.replace('won.says = "It opened."', 'won.next = "start"')
    game = at_the_lock(Game(traveller(skills={"Mechanics": 2}), packs={"own": pack}))
    with game.arranging() as table:
        table.get(Story, playing(game).id).counts["edge"] = 2
    assert "edge" not in playing(planned(game, [1, 1]).answer("by the plan")).counts


@pytest.mark.parametrize("is_for_the_goal", [False, True])
def test_a_plan_that_wins_a_goals_scene_is_worth_one_pip(is_for_the_goal):
    game = mechanic(1).run("goal.choose", who_id="c1").answer("own", purpose="Win it")
    (goal,) = goals(game.table)
    lead = Story(plot="vault", occasion="lock", parent=goal.id)
    game.run("story.begin", story=to_json(lead)).interrupt("plan.make")
    game.answer(
        "apply", what="Cut", by="Mechanics", danger="safe", about=goal.id if is_for_the_goal else "none"
    )
    game.answer("average", dice=[1, 1])
    while "by the plan" not in game.options:
        game.answer()
    assert goals(game.answer("by the plan").table)[0].counts["progress"] == 1
