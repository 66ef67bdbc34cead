"""A premise of the player's own is not overruled, is answered, and is never won for nothing."""

import re
import tomllib
from importlib.resources import files

import pytest

from offtime.engine.entities import to_json
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.rulebook.book import rulebook
from offtime.rulebook.packs import leaves
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schemas.plots import Outcome, Way
from offtime.rules.core.cast import remember
from offtime.rules.stories.talents import enlist
from tests.playing import Game
from tests.rules.stories.jobbing import played_out
from tests.rules.stories.test_goal_shapes import go_to, goal_in, own

PLOTS = rulebook().plots
OWN = PLOTS.on("goal.own")
WINS = {
    f"{id}.{name}.{way_id}": way
    for id, plot in OWN.items()
    for name, scene in plot.scenes.items()
    for way_id, way in scene.ways.items()
    if way.won.end == "done"
}


def written_in(name):
    return tomllib.loads((files("offtime.rulebook") / f"data/stories/goals/{name}.toml").read_text("utf-8"))


def has_a_lasting_cost(way: Way) -> bool:
    won: Outcome = way.won
    others = {fate for role, fate in won.fate.items() if role != "foe"}
    falls = won.soc < 0 or any(it < 0 for it in won.standing.values())
    return bool(way.price or won.loss or won.wound or won.law or falls or others - {"rises", "leaves"})


@pytest.mark.parametrize("id", OWN)
def test_a_clue_is_only_offered_and_has_a_question(id):
    learnt = OWN[id].tracks["progress"].learnt
    assert [pip for pip in "123567" if learnt[pip].says or not (learnt[pip].tell and learnt[pip].ask)] == []


@pytest.mark.parametrize("id", OWN)
def test_no_scene_states_a_hidden_truth_that_the_player_may_have_replaced(id):
    scenes = OWN[id].scenes.values()
    said = [it for scene in scenes for top in scene.outcomes.values() for of in top.every() for it in of.says]
    said += [it for scene in scenes for it in scene.text]
    assert [it for it in said if {"first", "second", "third"} & {*slots_in(it)}] == []


def test_the_last_clue_and_every_ending_name_the_premise():
    lines = [it.tracks["progress"].learnt["8"].says for it in OWN.values()]
    lines += [it.scenes[name].text for it in OWN.values() for name in ("lost", "gone")]
    lines += [way.won.says for way in WINS.values()]
    assert [it for it in lines if not {"affair", "purpose", "missing"} & {*slots_in(it[0])}] == []


def test_no_way_to_win_is_free_but_the_hardest():
    free = {id: way.difficulty for id, way in WINS.items() if not has_a_lasting_cost(way)}
    assert free == {"own_goal.price.backers": "staggering"}


@pytest.mark.parametrize("id", OWN)
def test_only_a_last_chance_can_lose_a_full_case(id):
    scenes = OWN[id].scenes
    afters = {name: [it.lost.next for it in scene.ways.values()] for name, scene in scenes.items()}
    fatal = {name for name, after in afters.items() if "lost" in after} - {"last_stand"}
    assert fatal in ({"last_word"}, {"sirens"}, {"last_boat"}, {"furnace"})


@pytest.mark.parametrize("name", ["pattern", "own", "aftermaths"])
def test_the_affair_stands_only_where_any_phrase_would_read(name):
    texts = (it for _, it in leaves(written_in(name)) if isinstance(it, str))
    nouns = "(truth|account|story|record|version) of|(file|report) on"
    frames = rf"(about|behind|touched|quarrel over|{nouns}) \{{affair\}}"
    assert [it for it in texts if "{affair}" in re.sub(frames, "", it)] == []


def test_a_sequel_is_the_very_goal_that_was_described_and_is_not_played_twice():
    for id in (*written_in("aftermaths"), *written_in("aftermaths_of_an_undertaking")):
        for way in (it for scene in PLOTS[id].scenes.values() for it in scene.ways.values() if it.won.begin):
            assert PLOTS[way.won.begin.on].kind == "goal"
            assert f"played.{way.won.begin.on}" in (*PLOTS[id].unless, *way.unless), id


@pytest.mark.parametrize(
    ("joined", "relative", "words"),
    [
        (False, False, "had a message from Kenji"),
        (True, False, "found Kenji sitting up"),
        (False, True, "would not hold Kenji Marrow’s homecoming"),
        (True, True, "Go in ahead of me"),
    ],
)
def test_an_aftermath_knows_who_was_found(joined, relative, words):
    kenji = Person(id="p90", name="Kenji Marrow", pronoun="he", role="surveyor", home="1910")
    kenji.tie, kenji.tied_to, kenji.relative = ("brother", "c1", True) if relative else ("", "", False)
    cast = Cast(keys={"hero": "character:c1", "missing": kenji.key}, words={"affair": "Team Nine"})
    found = Story(id="t0", plot="own_find", kind="goal", cues=["find"], status="done", cast=cast)
    game = Game(entities=[kenji, found], seed=1)
    with game.arranging() as table:
        remember(table, table.get(Person, "p90"), 3, "he had been found")
        if joined:
            enlist(table, table.get(Person, "p90"))
    story = Story(occasion="aftermath.won", parent="t0")
    assert words in game.run("story.begin", story=to_json(story), source=to_json(cast)).journal


def test_a_foe_who_is_sent_for_trial_is_sentenced_by_name():
    game = go_to(own(), "finale", progress=8)
    foe = game.table.get(Person, goal_in(game).cast.id_of("foe", Person))
    go_to(game, "face").answer("confess", dice=[1, 1, 1])
    for _ in range(5):
        played_out(game).run("clock.run", days=14)
    assert f"The verdict on {foe.name}" in game.journal
