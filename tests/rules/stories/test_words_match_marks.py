"""What a story says must agree with what its effects mark, and be understood without the rest of the page."""

import re

import pytest

from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import slots_in

PLOTS = rulebook().stories.by_id
GOALS = rulebook().plots.on("goal")
each_goal = pytest.mark.parametrize("goal", GOALS.values(), ids=[*GOALS])


def test_every_offered_goal_sums_up_in_its_own_words():
    shared = PLOTS["own_revenge"].tracks["progress"].learnt["8"].says
    sums = [tuple(goal.tracks["progress"].learnt["8"].says) for goal in GOALS.values()]
    assert len({*sums, tuple(shared)}) == len(GOALS) + 1


@each_goal
def test_an_affair_can_be_spoken_of_by_the_hero_and_the_foe(goal):
    """Otherwise “Jessamy let slip something about Jessamy’s record”."""
    for words in goal.cast["affair"].one_of:
        assert not {"hero", "foe"} & {*slots_in(words)}, words


@each_goal
def test_each_ending_of_a_goal_says_what_was_won(goal):
    wins = [goal.scenes["won"].does, *(way.won for way in goal.scenes["face"].ways.values())]
    endings = [it.ending for it in wins if it.end != "open"]
    assert len({*endings}) == len(endings)
    assert [it for it in endings if re.match(r"(won|solved|found|freed|saved|cleared)?(,|$)", it)] == []


SCENES = [(id, scene) for id, plot in PLOTS.items() for scene in plot.scenes.values()]
PARTS = [
    (id, part)
    for id, scene in SCENES
    for outcome in (scene.does, *scene.outcomes.values())
    for part in outcome.every()
]


def said_of(role, words):
    """A pattern for a person's name followed, in the same clause, by these words."""
    return rf"\{{{role}(\.first|\.they)?\}} ([\w’]+ ){{0,3}}({words})"


@pytest.mark.parametrize(
    ("fate", "words"),
    [
        ("leaves", "seen again|found again|heard of again|vanished|out of the sector"),
        ("falls", "arrested|convicted|stand trial|indicted|to prison|resigned"),
    ],
)
def test_a_fate_is_not_marked_against_its_words(fate, words):
    """The mark would put the lost on the next world, and a prisoner in the soup queue."""
    faults = {
        id
        for id, part in PARTS
        for role, it in part.fate.items()
        if it == fate and re.search(said_of(role, words), " ".join(part.says))
    }
    assert faults == set()


def test_a_fight_over_a_gun_or_a_blade_is_not_fought_with_clubs():
    armed = re.compile(r"\b(pistol|revolver|gun|knife|blade|cutlass|shears)s?\b")
    faults = {
        id
        for id, scene in SCENES
        for way in scene.ways.values()
        for fight in (way.fight, way.lost.fight)
        if fight and fight.weapon == "club" and armed.search(" ".join([*scene.text, *way.lost.says]))
    }
    assert faults == set()


def test_a_reason_does_not_name_the_one_who_holds_it():
    """It is read as “Freya remembered that Hale had shown Freya up”."""
    for id, part in PARTS:
        for role in part.feel:
            why = part.why.get(role, "") if isinstance(part.why, dict) else part.why
            assert not re.search(rf"\{{{role}(\.first)?\}}", why), (id, why)


def test_word_of_someone_known_does_not_give_its_age():
    """They may have been met yesterday."""
    for id, plot in PLOTS.items():
        for text in plot.scenes[plot.first].text if plot.must_borrow else ():
            assert not re.search(r"(letter|note|message|report|bulletin)[^.]* weeks old", text), id
