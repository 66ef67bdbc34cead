"""A player who tells the story always has a question to answer, and the program's words read rightly."""

import re
from dataclasses import replace

import pytest

from offtime.engine.entities import to_json
from offtime.model.naming import without_brackets
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.rulebook.book import SECTIONS, rulebook
from offtime.rulebook.files import published
from offtime.rulebook.packs import leaves
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schemas.plots import Plot
from offtime.rules.stories.casting import can_borrow
from tests.playing import Game

BOOK = rulebook()
PLOTS = {id: BOOK.plots[id] for id in (*BOOK.stories.by_id, *BOOK.jobs.by_id)}
SCENES = [scene for plot in PLOTS.values() for scene in plot.scenes.values()]
GRETA = Person(id="p90", name="Greta Keel", pronoun="she", role="mercenary", home="1910")
PACK = """
[stories.cabin]
cast.person = "mercenary"
text = "{person} asked which cabin the old man was in."
ask = "What does {person.first} say afterwards?"
ways.name = { label = "Name the cabin", won.says = "He did not wake." }
ways.lie = { label = "Lie", won = { tell = "{person.first} went the wrong way.", says = "He lived." } }

[stories.doorway]
text = "A guard stood in the door."
ways.rush = { label = "Rush the door", fight = "guard", won.says = "It gave.", lost.says = "It held." }

[stories.yard]
text = "A guard paced the yard."
ways.creep = { label = "Creep past", by = ["Dex"], lost.fight = "guard" }

[stories.watches]
text = "The pilot was asleep."
ways.stand = { label = "Stand the watch", by = ["Int"], cost.says = "It was long." }

[stories.omen]
quiet = true
text = "A file had been drawn."

[stories.bulletin]
quiet = true
kind = "news"
text = "The port was shut."

[stories.unasked]
text = "A letter came."
ways.burn = { label = "Burn it", won.says = "It burned." }
"""


def playing(plot, teller="player", **story):
    story = Story(plot=plot, cast=Cast(keys={"person": GRETA.key, "far": "world:1909"}), **story)
    return Game(entities=[GRETA], packs={"mine": PACK}, teller=teller).run(
        "story.begin", story=to_json(story)
    )


def test_a_choice_with_no_throw_and_no_telling_still_puts_the_scenes_question():
    game = playing("cabin").answer("name")
    assert (game.question.prompt, game.options) == ("What does Greta say afterwards?", ["own"])
    assert playing("cabin", "offtime").answer("name").question is None
    assert playing("unasked").answer("burn").question.id == "story.tell"


def test_a_plan_to_fight_is_told_once_and_before_the_fight():
    game = playing("doorway", "offtime").answer("rush")
    assert "rush the door" in game.entries[1].text
    game.answer("yield")
    assert (game.entries[-1].text, game.journal.count("rush the door")) == ("It held.", 1)


def test_a_failure_that_leads_to_a_fight_is_asked_about_after_it():
    game = playing("yard").answer("creep", dice=[6, 6, 6])
    assert game.answer("yield").question.id == "story.tell"


def test_a_way_that_tells_only_its_cost_says_that_it_worked():
    game = playing("watches", "offtime").answer("stand", dice=[3, 3, 3])
    assert game.entries[-1].text.endswith("stand the watch. It worked, at a cost. It was long.")


def test_a_telling_that_is_taken_links_whom_it_names():
    game = playing("cabin").answer("lie")
    assert "wrong way" not in game.journal
    line = game.answer("stock").entries[-1]
    assert (line.text, [it.key for it in line.mentions]) == (
        "Greta went the wrong way.",
        [GRETA.key],
    )


def test_a_scene_with_no_question_of_its_own_takes_its_occasions():
    assert "Greta" in playing("message_death_crowd", occasion="message.death").question.prompt


def test_every_scene_that_only_stops_to_be_written_has_a_question_that_it_can_fill():
    for id, plot in BOOK.stories.by_id.items():
        scene = plot.scenes[plot.first]
        if scene.text and not (scene.ways or scene.ask or scene.does.ask or plot.quiet):
            for occasion in plot.on:
                asks = BOOK.text(f"telling.ask.{occasion}")
                assert asks, id
                named = {slot for it in asks for slot in slots_in(it)}
                assert named <= {"who", "here", *BOOK.story.occasion(occasion).roles}, occasion


PRESENT = re.compile(
    r"\b(you|your|is|are|has|does|can|cannot|(?<!the )(?<!signed )will|now|comes|knows|wants)\b"
    r"|(?<!{)\bhere\b"
)


@pytest.mark.parametrize("label", ["Find out what it is", "Keep your word", "Unload here", "See who comes"])
def test_the_present_tense_is_noticed(label):
    assert PRESENT.search(label)


def test_every_label_reads_after_tried_to():
    labels = {it.label for scene in SCENES for it in scene.ways.values() if it.retold or it.by}
    assert len(labels) > 1500
    assert [it for it in labels if PRESENT.search(it)] == []


def test_no_article_stands_before_a_slot_that_may_begin_with_a_vowel():
    texts = (it for part in (*SECTIONS, "text") for _, it in leaves(published(part)) if isinstance(it, str))
    # A berth is high, middle or low.
    assert [it for it in texts if re.search(r"\b[Aa]n? \{(?!berth\})[a-z_]+(\.role)?\}", it)] == []


def test_a_plain_choice_with_no_question_of_its_own_takes_its_occasions():
    assert "Greta" in playing("unasked", occasion="meet.warm").answer("burn").question.prompt
    assert playing("unasked", "offtime", occasion="meet.warm").answer("burn").question is None


def test_only_a_question_to_write_about_is_kept_with_its_line():
    scene = playing("message_death_crowd", occasion="message.death")
    assert scene.entries[-1].asked == scene.question.prompt
    lines = playing("cabin").answer("name").entries
    assert [it.asked for it in lines] == ["", "What does Greta say afterwards?"]


@pytest.mark.parametrize(("cash", "ways"), [(499, ["done"]), (500, ["pay"])])
def test_a_way_that_is_too_dear_is_named_with_its_price(cash, ways):
    pack = 'stories.toll = { text = "A gate.", ways.pay = { label = "Pay the toll", price = "500" } }'
    game = Game(cash=cash, packs={"mine": pack}).run("story.begin", story=to_json(Story(plot="toll")))
    assert game.options == [*ways, "edit", "again"]
    assert game.question.help == "“Pay the toll” is out of reach: it costs Cr500." * (cash < 500)


def test_only_news_passes_with_no_question_and_only_when_the_player_tells():
    assert playing("omen").question.to_write
    assert not playing("omen", teller="offtime").question
    assert not playing("bulletin").question


def test_a_pronoun_in_a_new_name_is_not_printed():
    assert (
        without_brackets("[[Oda Renn, a widow, she]], who works here") == "Oda Renn, a widow, who works here"
    )


def test_settling_a_story_stops_for_the_player_to_tell_how():
    game = Game(
        entities=[Story(id="t90", plot="cabin", text="The cabin")], packs={"mine": PACK}, teller="player"
    )
    assert game.run("job.settle", thread_id="t90").answer("quit").question.to_write


def test_someone_who_is_scheming_is_lent_only_to_stories_about_that():
    foe = replace(GRETA, attitudes={"c1": -2})
    scheme = Story(id="t90", kind="scheme", cast=Cast(keys={"foe": foe.key}))
    table, plot = Game(entities=[foe, scheme]).table, Plot(cast={"old": "@foe"}, text="{old} wrote.")
    assert [can_borrow(table, Story(parent=it), plot, scheme.cast) for it in ("t90", "t1")] == [True, False]


@pytest.mark.parametrize(("answer", "words"), [("no", "What saves Judson"), ("yes", "among Judson’s things")])
def test_a_death_puts_a_question_whether_or_not_it_stands(answer, words):
    game = Game(teller="player").run("passage.wake", dice=[1, 1], who_id="c1", medic=0)
    assert words in game.answer(answer).question.prompt
