"""The episodes of a goal or a scheme read rightly in the journal, and do not end it by accident."""

import re

import pytest

from offtime.model.story import Cast, Story
from offtime.rulebook.book import rulebook
from offtime.rules.core.strangers import stranger
from offtime.rules.stories.conditions import Truths
from tests.playing import Game
from tests.rules.stories.test_acts import MADE, act, corvin, goal, plan, with_a_goal, with_corvin

BOOK = rulebook()
PLOTS = {id: BOOK.plots[id] for id in (*BOOK.stories.by_id, *BOOK.jobs.by_id)}
OF_A_GOAL = ("lead", "lead.undertaking", "halfway", "halfway.undertaking", "pressure", "blow")
OF_A_FEUD = ("scheme", "counter")
ACTS = [it for it in BOOK.story.occasions if it.startswith("act.")]


def scenes(*occasions):
    return [
        (id, scene)
        for occasion in occasions
        for id, plot in BOOK.plots.on(occasion).items()
        for scene in plot.scenes.values()
    ]


def outcomes(scene):
    return [part for it in scene.outcomes.values() for part in it.every()]


def texts(*occasions):
    for _, scene in scenes(*occasions):
        yield from (*scene.text, *scene.ask)
        yield from (text for it in outcomes(scene) for text in (*it.says, *it.tell, *it.ask))


def test_a_telling_is_never_all_that_is_said():
    """A player who tells the story may not take it."""
    bare = [
        id
        for id, scene in scenes(*OF_A_GOAL, *OF_A_FEUD)
        for it in outcomes(scene)
        if not it.says and (it.tell or it.count.get("progress"))
    ]
    assert bare == []


def test_every_episode_has_a_question_of_its_own():
    assert [id for id, scene in scenes(*OF_A_GOAL, *OF_A_FEUD) if scene.text and not scene.ask] == []


def test_a_label_names_whom_it_means_and_a_task_is_something_that_can_fail():
    ways = [way for _, scene in scenes(*OF_A_GOAL, *OF_A_FEUD, *ACTS) for way in scene.ways.values()]
    assert [it.label for it in ways if re.search(r"\b(he|she|they|him|her|them|his|their)\b", it.label)] == []
    assert [it.label for it in ways if it.by and re.match(r"(Ask|Demand|Let)\b", it.label)] == []


@pytest.mark.parametrize(
    ("slot", "frame", "occasions"),
    [
        # It may be a flask, a day or a vacant seat.
        ("{affair}", r"\b(about|on|touching|truth of) \{affair\}", OF_A_GOAL),
        # It is the foe's own grievance, and its pronouns are the foe's.
        ("{grudge}", r"had not forgotten that \{grudge\}\.", OF_A_FEUD),
    ],
)
def test_borrowed_words_stand_in_a_frame_that_suits_them_all(slot, frame, occasions):
    assert [it for it in texts(*occasions) if slot in re.sub(frame, "", it)] == []


def of_the_open_story(plot):
    """The roles that it may have from a goal or a scheme that is still going on."""
    borrowed = {name for name, it in plot.cast.items() if it.borrowed}
    if any(it.partition(".")[0] in (*OF_A_GOAL, "counter") for it in plot.on):
        return {"foe", *borrowed}
    if not any(it.startswith("about.") for it in plot.on):
        return set()
    needs = [{*it.split("|")} for it in plot.needs]
    over_or_other = {"succeeded", "miscarried", "personal", "about.job", "about.power", "about.trouble"}
    return set() if "ongoing" in plot.unless or any(it <= over_or_other for it in needs) else borrowed


def undoings(plot, roles):
    """Those whom an outcome ruins, jails or kills without settling the thread."""
    return {
        role
        for scene in plot.scenes.values()
        for whole in scene.outcomes.values()
        for it in whole.every()
        for role, fate in it.fate.items()
        if role in roles and fate in ("falls", "jailed", "dies") and whole.settle == it.settle == "open"
    }


def with_its_sequels(plot, roles):
    """Each story that it begins by name may borrow them in turn."""
    yield plot, roles
    for it in (it for scene in plot.scenes.values() for it in outcomes(scene)):
        if roles and it.begin and (sequel := PLOTS.get(it.begin.on)) and sequel is not plot:
            lent = {name for name, role in sequel.cast.items() if role.borrowed in roles}
            yield from with_its_sequels(sequel, lent)


def test_no_episode_undoes_the_people_of_an_open_goal_or_scheme():
    found = [
        id
        for id, plot in PLOTS.items()
        if any(undoings(*it) for it in with_its_sequels(plot, of_the_open_story(plot)))
    ]
    assert found == []


def test_an_act_ruins_only_someone_who_is_in_no_open_story():
    ruinous = [it for _, scene in scenes(*ACTS) for it in outcomes(scene) if it.fate]
    assert ruinous
    assert all("unconcerned" in it.needs for it in ruinous)


@pytest.mark.parametrize("uwp", ["E676126-7", "E888765-2", "A788899-C"])
@pytest.mark.parametrize("tone", ["light", "mixed", "serious"])
def test_each_tone_has_enough_to_draw_for_any_foe(tone, uwp):
    least = {
        "lead": 16,
        "lead.undertaking": 8,
        "pressure": 16,
        "halfway": 3,
        "halfway.undertaking": 3,
        "fork.undertaking": 4,
        "turn.early.undertaking": 3,
        "turn.late.undertaking": 3,
        "blow": 4,
        "scheme": 3,
        "counter": 4,
    }
    with Game(tone=tone, uwp=uwp).arranging() as table:
        holds = Truths(table, Story(cast=Cast(keys={"foe": stranger(table, "tourist").key}))).holds
        sizes = {it: len(BOOK.plots.fitting(it, holds)) for it in least}
    assert {it: size for it, size in sizes.items() if size < least[it]} == {}


def test_a_friend_is_simply_asked_how_things_have_been():
    game = act(with_corvin(feeling=2), "question", about="none")
    assert game.question.default == "talk"
    assert not {"press", "pay"} & {*game.options}
    assert "talked until late" in game.answer("talk").journal


def test_a_plan_that_works_against_someone_says_nothing_of_what_they_know():
    game = with_a_goal()
    written = len(game.entries)
    plan(game, MADE, about=goal(game).id, person=f"against:{corvin(game).id}")
    assert not any("Corvin" in it.text for it in game.entries[written:])


@pytest.mark.parametrize(
    ("occasion", "way"), [("lead", "leave_it"), ("counter", "leave"), ("counter", "buy_off")]
)
def test_a_way_round_the_scene_does_not_put_the_scenes_question(occasion, way):
    ways = [scene.ways[way] for _, scene in scenes(occasion) if way in scene.ways]
    assert ways
    assert all(it.won.ask for it in ways)


def test_a_call_for_help_or_a_letter_can_be_declined():
    cornered = [
        id
        for occasion in ("trouble.relief", "about.message")
        for id, plot in BOOK.plots.on(occasion).items()
        if (ways := plot.scenes[plot.first].ways.values())
        and all(it.by or it.price or it.fight for it in ways)
    ]
    assert cornered == []
