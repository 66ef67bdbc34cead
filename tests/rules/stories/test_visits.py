"""Whoever is visited is in the scene, and is the one who was called on."""

import re

import pytest

from offtime.model.person import Person
from offtime.rulebook.book import rulebook
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.strangers import stranger
from offtime.rules.stories import beginning
from tests.playing import Game
from tests.rules.stories.test_what_the_player_invents import with_ysolde

PLOTS = rulebook().plots
NOT_A_VISIT = re.compile(
    r"had come to say|had brought it along|walked past|walked off|was near by|saw \{who.first\} first"
    r"|queue|cloudburst|airlock stuck|same hut|in a shelter|same instant|turn had just come"
)


@pytest.fixture
def dealt(monkeypatch):
    """Each story that begins."""
    stories, note_played = [], beginning.note_played
    monkeypatch.setattr(beginning, "note_played", lambda *it: (stories.append(it[1]), note_played(*it)))
    return stories


@pytest.mark.parametrize("tone", ["serious", "mixed", "light"])
def test_every_visit_to_the_players_own_person_has_them_in_it(tone):
    game, ysolde = with_ysolde(tone=tone, teller="player")
    scenes = []
    for _ in range(40):
        game.run("contact.call_on", person_id=ysolde.id).answer("talk")
        scenes.append(game.entries[-1].text)
        assert game.question.to_write
        while game.question:
            game.answer()
    assert len({*scenes[:24]}) == 24
    assert [it for it in scenes if "Ysolde" not in it or re.search("stranger|had come to|note", it)] == []


def test_a_visit_scene_supposes_nothing_and_puts_one_question():
    assert len(PLOTS.on("visit")) >= 20
    for id, plot in PLOTS.on("visit").items():
        (scene,) = plot.scenes.values()
        assert not re.search(r"\.(want|looks|role|intro)\}", scene.text[0]), id
        assert re.fullmatch(r"[^?]+\?", scene.ask[0]), id
        assert not (", and " in scene.ask[0] or scene.ways or plot.needs), id


@pytest.mark.parametrize(("feeling", "dice"), [(0, 5), (0, 3), (0, 1), (2, 1), (-2, 2), (-1, 6)])
def test_a_visit_to_anyone_else_is_never_a_chance_meeting(feeling, dice, dealt):
    game = Game(tone="light")
    with game.arranging() as table:
        appear(table, person := stranger(table, "clerk"), "was met")
        remember(table, person, feeling, "of an old matter")
    for _ in range(16):
        game.run("contact.call_on", person_id=person.id).answer("talk", dice=[dice, dice])
    texts = {text for it in dealt if it.occasion.startswith("meet.") for text in _opening(it)}
    assert len(texts) >= 4
    assert [*filter(NOT_A_VISIT.search, texts)] == []


def _opening(story):
    plot = PLOTS[story.plot]
    return plot.scenes[plot.first].text


@pytest.mark.parametrize("wish", ["news", "work"])
def test_what_they_pass_on_is_not_hearsay_about_themselves(wish, dealt):
    for seed in range(8):
        game, ysolde = with_ysolde(seed=seed)
        with game.arranging() as table:
            table.now.day += 30
            appear(table, table.get(Person, ysolde.id), "had a visit")
        game.run("contact.call_on", person_id=ysolde.id).answer(wish, dice=[6, 6])
    assert [it.plot for it in dealt if ysolde.key in it.cast.keys.values()] == []
