"""Every authored moment, played every way."""

import re

import pytest
from offtime.rules.stories.happenings.moments import slots_of
from offtime.rules.stories.happenings.outcomes import befall

from offtime.model.person import Person
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import fill
from offtime.rules import game as whole_game
from offtime.rules.core.cast import stranger
from offtime.rules.core.sparks import fitting
from offtime.rules.core.threads import open_thread
from tests.playing import Game, traveller

STORY = rulebook().story
GROUPS = [f"{file}.{name}" for file, groups in STORY.moments.items() for name in groups]
OWN_WORDS = {"new", "known", "friend", "foe", "can_rise", "free", "civil", "official", "rough", "several"}
UWPS = ["A788855-C", "X000000-0", "E200100-8", "X867520-1", "B9C4ADE-F", "C560300-5", "X888000-0"]
BROKEN = re.compile(r"[{}]|\ba [aeio]|\ban [^aeiouh8]|\b[Tt]hey (was|is|has)\b|  |\.\.|[.!?] [a-z]|^[a-z]")


def moments():
    return [it for group in GROUPS for it in STORY.moments_in(group).values()]


def outcomes(moment):
    return [moment.taken, moment.failed, moment.left]


def cue_for(table, group, pronoun):
    """Only what the rule that opens this group supplies."""
    cue = {"who": "c1", "far": "1909"}
    if group not in ("news.world", "trouble.disorder", "trouble.planetary"):
        person = stranger(table, "engineer", pronoun=pronoun)
        person.tie, person.tied_to = "cousin", "c1"
        cue["person"] = person.id
    if group == "information.other":
        cue |= {"other": stranger(table, "spy", pronoun=pronoun).id, "other_want": "to go home"}
    if group == "information.thread":
        cue["thread"] = open_thread(table, "job", "Find the cat.", due=table.now.day + 9).id
    if group == "trouble.relief":
        cue["name"] = "the flood"
    return cue


@pytest.mark.parametrize("pronoun", ["she", "they"])
def test_no_line_has_a_broken_slot_article_or_pronoun(pronoun):
    lines = []
    for group in GROUPS:
        for moment in STORY.moments_in(group).values():
            table = Game(traveller(pronoun=pronoun, upp="FFF777")).table
            slots = slots_of(table, cue_for(table, group, pronoun))
            lines += [fill(moment.text, slots), fill(moment.offer, slots)]
            for outcome in outcomes(moment):
                befall(table, outcome, slots, "event")
            lines += [entry.text for entry in table.lines()]
    assert len(lines) > 500
    assert [line for line in lines if BROKEN.search(line)] == []


def test_moments_name_only_words_skills_steps_and_sequels_that_exist():
    rules = rulebook()
    sparks = [*moments(), *STORY.persons.bands.values(), *STORY.people.callings.values()]
    words = {word for it in sparks for need in (*it.needs, *it.unless) for word in need.split("|")}
    assert words - {*rules.worlds.words, *OWN_WORDS, *STORY.aliens, "alien"} == set()
    skills = {it.skill for it in moments() if it.skill} | {*STORY.persons.avoiding.talk}
    assert skills - {*rules.careers.skill_stats} == set()
    ends = [outcome for moment in moments() for outcome in outcomes(moment)]
    assert {it.then for it in ends if it.then} <= {*whole_game.steps()}
    assert {it.later.sequel for it in ends if it.later} == {*STORY.moments["sequel"]}


@pytest.mark.parametrize("uwp", UWPS)
def test_every_group_has_something_for_any_world(uwp):
    table, world = Game().table, World(id="0101", name="Anywhere", uwp=uwp)
    assert [group for group in GROUPS if not fitting(table, STORY.moments_in(group), world=world)] == []


def test_there_is_enough_to_go_round():
    assert len({*STORY.traits.looks, *STORY.traits.manners}) >= 100
    events = [
        "meet.warm",
        "meet.favour",
        "meet.newcomer",
        "message.death",
        "trouble.disorder",
        "trouble.planetary",
    ]
    assert all(len(STORY.moments_in(group)) >= 6 for group in events)
    for file in ("message", "news", "information", "mistaken", "aliens", "persons"):
        assert sum(map(len, STORY.moments[file].values())) >= 6


def at_moment(group, id, *, cash=10_000, **details):
    game = Game(traveller(**details), cash=cash)
    with game.arranging() as table:
        cue = cue_for(table, group, "she")
    return game.run("moment.scene", group=group, id=id, cue=cue, words=[], text="It happened.")


def test_a_loan_is_paid_out_remembered_and_answered_for_on_its_day():
    game = at_moment("meet.warm", "loan").answer("take", dice=[1, 1, 1])
    assert game.cash == 9_800
    assert game.table.get(Person, "p1").attitudes == {"c1": 2}
    with game.arranging() as table:
        table.now.day += 7 * 7 - 1
    assert game.run("thread.come_due").question is None
    with game.arranging() as table:
        table.now.day += 1
    assert game.run("thread.come_due").question.scene
    assert "Judson had lent her money" in game.journal
    assert "loan" in game.entries[-1].text


@pytest.mark.parametrize(
    ("cash", "offered", "default"), [(199, False, "done"), (200, True, "done"), (1600, True, "take")]
)
def test_an_offer_needs_the_money_and_is_the_default_only_when_it_can_be_spared(cash, offered, default):
    game = at_moment("meet.warm", "loan", cash=cash)
    assert ("take" in game.options, game.question.default) == (offered, default)


@pytest.mark.parametrize(("dice", "cash"), [([4, 4, 3, 3], 10_120), ([4, 5, 3, 3], 9_940)])
def test_a_task_decides_between_two_outcomes_at_the_odds_shown(dice, cash):
    game = at_moment("meet.warm", "game", skills={"Gambling": 2})
    assert game.question.options[0].hint == "Average Gambling: 72%"
    assert game.answer("take", dice=dice).cash == cash


def test_rolling_again_keeps_the_person_and_has_no_effect():
    game = at_moment("meet.favour", "crate").answer("again")
    assert game.entries[0].kind == "override"
    assert game.entries[1].mentions[0].key in ("person:p1", "character:c1")
    assert game.table.get(Person, "p1").memories == []
    assert game.question.scene


def test_every_role_takes_the_right_article():
    roles = [role for it in STORY.people.callings.values() for role in (*it.ladder, *it.also)]
    with_an = {role for role in roles if fill("be {role.a}", {"role": role}).startswith("be an ")}
    assert with_an == {role for role in roles if role[0] in "AaeéiOou"} - {"union organiser"}
