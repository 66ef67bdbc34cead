"""Goals differ in shape: they fork, they turn, and they meet those whom the affair touched."""

import re

import pytest

from offtime.engine.entities import to_json
from offtime.model.calendar import WEEK
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.rulebook.book import rulebook
from offtime.rules.core.cast import remember
from offtime.rules.stories.conditions import Truths, quality
from offtime.rules.stories.goals import goals
from tests.playing import Game, traveller
from tests.plotting import play_plot
from tests.rules.stories.jobbing import played_out, playing
from tests.rules.stories.test_episodes import outcomes, scenes, texts

PLOTS = rulebook().plots
SHAPING = ("fork", "turn.early", "turn.late", "turn.last")
MIDDLE = (*SHAPING, *(f"{it}.undertaking" for it in SHAPING), "lead.affair")


def goal_in(game):
    return goals(game.table)[0]


def own(shape="revenge", **options):
    game = Game(traveller(upp="CCCCCC"), cash=50_000, **options).run("goal.choose", who_id="c1")
    return played_out(game.answer("own", purpose="Settle it", shape=shape, affair="Harrow Gap"))


def go_to(game, scene, **counts):
    """With its clock stopped, and every pip so far already told."""
    with game.arranging() as table:
        goal = goals(table)[0]
        goal.counts |= {**counts, "progress told": counts.get("progress", goal.counts.get("progress", 0))}
        goal.ticks = {}
    return game.run("story.go_on", thread_id=goal.id, next=scene)


def reaching(plot, scene, **counts):
    """At the first question of this fork or turn."""
    others = (id for on in PLOTS[plot].on for id in PLOTS.on(on) if id != plot)
    pack = "".join(f'stories.{id}.needs = ["in_jump"]\n' for id in others)
    game = go_to(own(packs={"only": pack}), scene, **counts)
    if wakes := goal_in(game).wakes:
        game.run("clock.run", days=wakes - game.table.now.day)
    assert playing(game).plot == plot
    return game


def times(game, occasion):
    return sum(quality(game.table, f"played.{id}") for id in PLOTS.on(occasion))


def test_all_is_said_and_asked_and_the_affair_stands_where_any_phrase_would_read():
    parts = [(id, it) for id, scene in scenes(*MIDDLE) for it in outcomes(scene)]
    assert [id for id, it in parts if it.tell or (it.count.get("progress") and not it.says)] == []
    assert [id for id, scene in scenes(*MIDDLE) if scene.text and not scene.ask] == []
    assert [it for it in texts(*MIDDLE) if re.search(r"(?<!about )\{affair\}", it)] == []
    assert [id for id, it in parts if "foe" in it.fate or it.settle != "open"] == []


@pytest.mark.parametrize("id", [*PLOTS.on("fork"), *PLOTS.on("fork.undertaking")])
def test_a_fork_is_two_leads_and_shows_what_each_risks(id):
    ways = PLOTS[id].scenes["start"].ways.values()
    assert len(ways) == 2
    assert all(it.hint or it.by for it in ways)


@pytest.mark.parametrize("shape", ["revenge", "find", "mystery"])
def test_a_goal_of_ones_own_opens_with_the_affair_and_has_leads_enough_for_two(shape):
    game = own(shape, tone="serious")
    goal = goal_in(game)
    assert goal.scene == "witness_here"
    leads = PLOTS.fitting("lead.affair", Truths(game.table, Story(parent=goal.id)).holds)
    assert len(leads) >= 8
    assert {term for it in leads.values() for term in it.needs} == {f"about.{shape}"}


def test_a_sequel_does_not_inherit_witnesses():
    game = own()
    game.run(
        "story.begin",
        story=to_json(
            Story(plot="rise_seat", parent=goal_in(game).id, cast=goal_in(game).cast.only(["hero"]))
        ),
    )
    (sequel,) = [it for it in goals(played_out(game).table) if it.plot == "rise_seat"]
    assert not sequel.counts.get("witnesses")


def test_the_far_lead_of_a_fork_is_the_person_who_was_offered():
    game = reaching("fork_watched", "two_leads", progress=1)
    offered = game.table.get(Person, playing(game).cast.id_of("contact", Person))
    goal = goal_in(played_out(game.answer("far")))
    assert (goal.call, goal.hex) == (f"Seek out {offered.name}", offered.at)


def test_an_ally_brings_leads_and_is_there_at_the_end():
    game = played_out(reaching("turn_ally", "early_turn", progress=2).answer("welcome"))
    ally = game.table.get(Person, goal_in(game).cast.id_of("newcomer", Person))
    assert goal_in(game).call == f"Hear what {ally.name} has found"
    assert playing(go_to(game, "eve")).plot == "turn_ally_at_the_end"
    assert goal_in(played_out(game)).scene == "finale"


def test_an_ally_who_is_wronged_brings_no_more():
    game = played_out(reaching("turn_ally", "early_turn", progress=2).answer("welcome"))
    with game.arranging() as table:
        remember(table, table.get(Person, goal_in(game).cast.id_of("newcomer", Person)), -3, "of a quarrel")
    assert goal_in(go_to(game, "ask_the_ally")).scene != "with_the_ally"


def test_a_truce_holds_the_trail_for_six_weeks():
    game = played_out(reaching("turn_truce", "late_turn", progress=5).answer("take"))
    assert (goal_in(game).call, goal_in(game).wakes) == ("", game.table.now.day + 6 * WEEK)
    assert goal_in(played_out(game.run("clock.run", days=6 * WEEK))).call


@pytest.mark.parametrize(("pips", "words"), [(2, "lost the race"), (6, "They were safe")])
def test_a_race_is_judged_by_the_pips(pips, words):
    game = played_out(reaching("turn_race", "early_turn", progress=2))
    go_to(game, "friend", progress=pips)
    for _ in range(3):
        played_out(game.run("clock.run", days=5 * WEEK))
    assert words in game.journal


def test_a_race_is_forgotten_when_its_goal_is_over():
    game = played_out(go_to(played_out(reaching("turn_race", "early_turn", progress=2)), "lost"))
    played_out(game.run("clock.run", days=11 * WEEK))
    assert not re.search("Five weeks were left|(won|lost) the race", game.journal)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("id", ["own_find", "abandoned_platoon"])
def test_a_full_trail_has_forked_and_turned_and_took_its_time(id, seed):
    game = play_plot(id, seed)
    (goal,) = game.table.all(Story, where=lambda it: it.plot == id)
    assert times(game, "fork") <= 2
    if goal.counts.get("progress") == 8:
        assert times(game, "fork")
        assert times(game, "turn.early") + times(game, "turn.late") in (1, 2)
        assert goal.counts["progress told"] == 8
        assert game.table.now.day - goal.opened >= 14 * WEEK
