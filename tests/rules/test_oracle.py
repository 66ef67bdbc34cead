from dataclasses import replace

import pytest

from offtime.model.person import Memory, Milestone, Person
from offtime.model.place import Place
from offtime.model.story import Cast, Story
from offtime.model.thread import Thread
from offtime.rulebook.book import rulebook
from offtime.rules.overrides.oracle_results import WAYS
from offtime.rules.overrides.oracle_subjects import QUESTIONS
from tests.playing import FIRST_DAY, Game

TABLES = rulebook().tables.by_id
DARIO = Person(
    id="p90",
    name="Dario Hask",
    pronoun="he",
    role="broker",
    home="1909",
    want="to buy a ship",
    seen_as="broker",
    seen_at="1909",
    met=FIRST_DAY - 30,
    attitudes={"c1": -2},
    memories=[Memory(FIRST_DAY - 30, "1909", -2, "Judson cheated him")],
)
ERRAND = Thread(id="t90", kind="own", text="Find the pilot", hex="1909", person="p90", fee=500)


def rows(id):
    return [row.text for row in TABLES[id].keyed.values()]


def kept(text, way, id=""):
    return Game().run("oracle.roll", id=id, text=text, way=way)


def test_no_and_worse_offers_what_is_worse_and_a_plain_no_does_not():
    game = Game().run("task.oracle").answer("even", dice=[1, 1, 1])
    worse = game.question.prompt
    assert worse in rows("worse")
    assert game.answer("journal").entries[-1].text == f"What is worse: {worse}"
    assert Game().run("task.oracle").answer("even", dice=[3, 2, 2]).question is None


def test_a_thread_made_of_what_is_worse_keeps_the_question():
    game = Game().run("task.oracle").answer("even", dice=[1, 1, 1], question="Did he die naturally?")
    worse = game.answer("again").question.prompt
    assert [it.text for it in game.answer("thread").table.all(Thread)] == [f"Did he die naturally? {worse}"]
    assert game.journal.count("Did he die naturally?") == 1


def test_a_result_can_be_rolled_again_reworded_or_left():
    game = Game().run("task.oracle").answer("roll", question="Why?").answer("table.motive")
    first = game.question.prompt
    assert game.answer("again").question.prompt != first
    assert (
        game.answer("edit", words="to go {home}").answer("journal").journal == "“Why?” Motive: to go {home}."
    )
    assert Game().run("oracle.table", id="motive").answer("cancel").journal == ""


def test_a_table_with_dice_shows_them_and_takes_the_players_own():
    pack = 'tables.sky = { dice = "1D", rows = { 1-3 = "Fog", 4-6 = "Sleet" } }'
    game = Game(packs={"mine": pack}, own_dice=["tables"]).run("oracle.table", id="sky")
    game.answer("typed", faces=1).answer("again").answer("typed", faces=5).answer("journal")
    assert [(it.text, [roll.faces for roll in it.rolls]) for it in game.entries] == [("Sky: Sleet.", [[5]])]


def test_a_rolled_stranger_becomes_that_person():
    text = "Keiko Ogawa, a hull welder: freckled with welding burns, eager to teach"
    text += "; wanted to outlast a creditor"
    (it,) = kept(text, "person", "person").table.all(Person)
    assert (it.name, it.pronoun, it.role, it.notes) == ("Keiko Ogawa", "she", "hull welder", "")
    assert (it.tags, it.want) == (["freckled with welding burns", "eager to teach"], "to outlast a creditor")


def test_any_other_result_is_given_to_someone_new_and_nobody_is_made_twice():
    (it,) = kept("had ignored a distress call", "person", "secret").table.all(Person)
    assert it.notes == "Had ignored a distress call"
    game = kept("Zed Marr", "person").run("oracle.roll", text="Zed Marr", way="person")
    assert [(it.name, it.pronoun) for it in game.table.all(Person)] == [("Zed Marr", "they")]


def test_a_result_becomes_a_place_an_item_or_a_thread():
    (named,) = kept("the Cold Gate, a fuel depot", "place", "named_place").table.all(Place)
    assert (named.name, named.description, named.hex) == ("the Cold Gate", "a fuel depot", "1910")
    (kind,) = kept("air plant", "place", "place").table.all(Place)
    assert (kind.name in rows("place_name"), kind.description) == (True, "an air plant")
    assert [it.name for it in kept("water token", "item").who.kit] == ["water token"]
    game = kept("It was bait.", "thread", "worse")
    (thread,) = game.table.all(Thread, "open")
    assert (thread.text, game.entries[0].mentions[0].key) == ("It was bait.", thread.key)


@pytest.mark.parametrize("way", WAYS)
def test_a_result_of_every_table_can_be_kept_in_every_way(way):
    game = Game()
    for id in TABLES:
        text = game.run("oracle.table", id=id).question.prompt
        assert text[1:] in game.answer(way).entries[-1].text


def test_a_place_can_be_added_and_edited():
    game = Game().run("place.edit").answer("cancel")
    assert game.table.all(Place) == []
    game.run("place.edit").answer("save", name="the Pit").run("place.edit").answer("go")
    (place,) = game.answer("save", description="a bar", notes="Cash only.").table.all(Place)
    assert (place.name, place.description, place.notes) == ("the Pit", "a bar", "Cash only.")


def test_what_is_known_of_a_person_a_world_and_a_thread():
    game = Game(entities=[DARIO, ERRAND, Place(id="pl9", name="the Pit", hex="1909")])
    facts = {
        "person:p90": ["a broker", "Harrow, four weeks", "to buy a ship", "cheated him", "Find the pilot"],
        "world:1909": ["1 parsec away", "Dario Hask", "the Pit", "Find the pilot"],
        "thread:t90": ["Dario Hask, broker", "cheated him", "Harrow", "Cr500"],
    }
    for about, expected in facts.items():
        known = game.run("oracle.about", about=about).question.help
        assert [it for it in expected if it not in known] == []


def test_a_grudge_counts_against_help():
    game = Game(entities=[DARIO]).run("oracle.about").answer("person").answer("help", dice=[4, 4, 4])
    assert game.answer("journal").journal == "Would Dario help? No, but he would say who might."


def test_a_thread_made_from_an_answer_concerns_its_subject():
    game = Game(entities=[DARIO]).run("oracle.about", about="person:p90").answer("hiding").answer("thread")
    assert [it.person for it in game.table.all(Thread, "open")] == ["p90"]
    game = (
        Game(entities=[DARIO, ERRAND]).run("oracle.about", about="thread:t90").answer("cost").answer("thread")
    )
    assert "It grew from “Find the pilot”." in game.run("oracle.about", about="thread:t1").question.help


def every_answer(*entities):
    game, answers = Game(entities=entities), []
    for about in ("person:p90", "world:1909", "world:2010", "thread:t90"):
        for question in (*QUESTIONS[about.partition(":")[0]], "known"):
            for _ in range(4):
                answers.append(game.run("oracle.about", about=about).question)
                answers.append(game.answer(question).question)
    return answers


def test_no_answer_depends_on_a_hidden_truth():
    news = "became a spy"
    moved = replace(DARIO, at="2010", role="spy", news=news, milestones=[Milestone(FIRST_DAY, news)])
    job = Story(id="t90", text="Find the pilot", hex="1909", person="p90")
    twisted = replace(
        job, cast=Cast(keys={"traitor": "person:p90", "site": "world:2010"}, words={"why": "debt"})
    )
    answers = every_answer(DARIO, job)
    assert every_answer(moved, twisted) == answers
    assert every_answer(replace(DARIO, want="to retire"), job) != answers


@pytest.mark.parametrize("way", ["journal", "person", "place", "item", "thread"])
@pytest.mark.parametrize("id", ["person", "name", "named_place"])
def test_the_players_question_is_kept_whatever_is_made_of_the_answer(id, way):
    game = Game().run("task.oracle").answer("roll", question="Who reads the list?").answer(f"table.{id}")
    assert "Who reads the list?" in game.answer(way).journal


@pytest.mark.parametrize(
    ("kind", "words"), [("goal", "Its next lead would go cold on"), ("job", "It was due on")]
)
def test_a_goals_deadline_is_its_leads(kind, words):
    game = Game(entities=[Thread(id="t90", kind=kind, text="Find her", due=Game().table.now.day + 9)])
    assert words in game.run("oracle.about", about="thread:t90").question.help
