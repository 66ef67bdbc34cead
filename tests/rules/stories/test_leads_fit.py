"""An investigation turns up papers and witnesses. An undertaking needs backers, permits and means."""

import re

import pytest

from offtime.engine.entities import to_json
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import fill
from offtime.rules.stories.beginning import deal
from offtime.rules.stories.goals import goals
from tests.rules.stories.jobbing import played_out, playing
from tests.rules.stories.test_episodes import texts
from tests.rules.stories.test_goal_prizes import begun
from tests.rules.stories.test_goal_shapes import go_to, goal_in, own

PLOTS = rulebook().plots
UNDERTAKINGS = {"ship", "debt", "rise", "settlement", "homecoming", "rescue"}
KINDS = {on.removeprefix("goal."): id for id, it in PLOTS.on("goal").items() for on in it.on if on != "goal"}
MIDDLE = ("fork", "turn.early", "turn.late", "halfway")
DETECTIVE_WORK = re.compile(r"\b(informants?|evidence|trail|clues?|witnesses|questions|inquiry)\b")


def leads_drawn(game, number=8, occasion="lead"):
    with game.arranging() as table:
        (goal,) = goals(table)
        leads = [Story(occasion=occasion, parent=goal.id) for _ in range(number)]
        for lead in leads:
            deal(table, lead, goal.cast)
    return {it.plot for it in leads}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_goal_draws_leads_that_fit_it_and_none_twice(kind):
    drawn = leads_drawn(begun(KINDS[kind]))
    assert len(drawn) == 8
    assert drawn <= {*PLOTS.on("lead.undertaking" if kind in UNDERTAKINGS else "lead")}


@pytest.mark.parametrize(("shape", "occasion"), [("other", "lead.undertaking"), ("mystery", "lead")])
def test_so_does_a_goal_of_the_players_own(shape, occasion):
    assert leads_drawn(own(shape)) <= {*PLOTS.on(occasion)}


def test_an_investigation_that_grew_from_an_undertaking_has_its_own_leads():
    game = begun("name_warrant")
    with game.arranging() as table:
        goals(table)[0].parent = table.add(Story(id="t0", kind="goal", plot="debt_surety", status="done")).id
    assert leads_drawn(game) <= {*PLOTS.on("lead")}


@pytest.mark.parametrize("id", PLOTS.on("goal"))
def test_a_goal_is_an_undertaking_by_its_kind_and_then_names_its_cause(id):
    is_one = any(on.removeprefix("goal.") in UNDERTAKINGS for on in PLOTS[id].on)
    assert (PLOTS[id].sort == "undertaking") == ("cause" in PLOTS[id].cast) == is_one


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_goal_forks_turns_and_meets_its_foe_as_fits_it(kind):
    game, suffix = begun(KINDS[kind]), ".undertaking" * (kind in UNDERTAKINGS)
    for occasion in MIDDLE:
        assert leads_drawn(game, 1, occasion) <= {*PLOTS.on(occasion + suffix)}


def test_an_undertaking_is_not_told_as_detective_work():
    told = [*texts(*(f"{it}.undertaking" for it in (*MIDDLE, "turn.last")))]
    for name in ("here", "friend", "away", "with_the_ally", "again", "fork", "lull", "late", "biding"):
        for id in ("ship_laid_up", "debt_surety", "own_goal"):
            told.append(PLOTS[id].scenes[name].model_dump_json(exclude_unset=True))
    assert [it for it in told if DETECTIVE_WORK.search(it)] == []


def test_a_discovery_in_an_undertaking_comes_of_getting_on():
    game = own("other", packs={"one": 'stories.own_goal.tracks.progress.found_by = ["On went {cause}."]'})
    with game.arranging() as table:
        goals(table)[0].counts["progress"] = 1
    game.run("story.tracks", thread_id=goal_in(game).id)
    assert re.search(r"On went the venture\. \w", game.journal)


@pytest.mark.parametrize(
    ("plot", "way"), [("turn_partner", "welcome"), ("turn_easy_money", "take"), ("turn_same_road", "yield")]
)
def test_an_early_turn_of_an_undertaking_comes_back_on_the_eve(plot, way):
    others = (id for id in PLOTS.on("turn.early.undertaking") if id != plot)
    pack = "".join(f'stories.{id}.needs = ["in_jump"]\n' for id in others)
    game = go_to(own("other", packs={"only": pack}), "early_turn", progress=2)
    game.run("clock.run", days=goal_in(game).wakes - game.table.now.day)
    played_out(game.answer(way))
    assert playing(go_to(game, "eve")).plot == f"{plot}_at_the_end"


def test_an_undertaking_saved_without_a_cause_is_given_one():
    game = own("other")
    with game.arranging() as table:
        (goal,) = goals(table)
        goal.cast = goal.cast.only([it for it in goal.cast.roles if it != "cause"])
    assert playing(go_to(game, "two_leads", progress=1)).occasion == "fork.undertaking"


def test_a_cause_can_stand_beside_the_travellers_name():
    plots = (*PLOTS.on("goal").values(), *PLOTS.on("goal.own").values())
    causes = [words for it in plots if "cause" in it.cast for words in it.cast["cause"].one_of]
    assert [it for it in causes if "{hero" in it] == []


def test_no_pronoun_in_a_step_can_be_taken_for_the_contact():
    doubtful = re.compile(r"\{contact\}[^.]*\. (She|He|Her|His)\b")
    assert [it for it in texts("lead.undertaking") if doubtful.search(it)] == []


def test_a_foe_who_comes_in_person_is_seen_to_leave():
    game = own("other")
    cast = goal_in(game).cast
    story = Story(plot="halfway_what_it_costs_others", occasion="halfway", parent=goal_in(game).id)
    game.run("story.begin", story=to_json(story), source=to_json(cast)).answer("on")
    foe = game.table.get(Person, cast.id_of("foe", Person))
    left = fill("{foe.first} has left for {world}", {"foe": foe, "world": game.table.get(World, foe.at)})
    assert foe.at != game.table.now.hex
    assert left in [mark for it in game.entries for mark in it.changes]
