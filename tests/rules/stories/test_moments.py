"""The stories of Chart D's open-ended events. `test_every_plot.py` plays each to its end."""

import re
from types import SimpleNamespace as Named

import pytest

from offtime.model.person import Person
from offtime.model.story import Story
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import SLOT, fill
from offtime.rules.stories.conditions import Truths
from tests.playing import Game, traveller
from tests.rules.stories.jobbing import after, begun, own_game, playing

STORY, PLOTS = rulebook().story, rulebook().plots
EVENTS = ("meet", "persons", "aliens", "mistaken", "message", "news", "information", "trouble", "sequel")
GROUPS = [it for it in STORY.occasions if "." in it and it.partition(".")[0] in EVENTS]
UWPS = ["A788855-C", "X000000-0", "E200100-8", "X867520-1", "B9C4ADE-F", "C560300-5", "X888000-0"]
BROKEN = re.compile(r"[{}]|\ba [aeio]|\ban [^aeiouh8]|\b[Tt]hey (was|is|has)\b|  |\.\.|[.!?] [a-z]|^[a-z]")


def lines_of(plot):
    for scene in plot.scenes.values():
        yield from scene.text
        parts = (it for outcome in scene.outcomes.values() for it in outcome.every())
        yield from (line for it in parts for line in (*it.says, *it.tell))


@pytest.mark.parametrize("pronoun", ["she", "they"])
def test_no_line_has_a_broken_slot_article_or_pronoun(pronoun):
    someone = Person(id="p1", name="Ilse Orr", pronoun=pronoun, role="engineer", home="1910", want="a home")
    someone.tags = ["tall", "shy"]
    people = {"who": Named(name="Ada Quill", pronoun=pronoun), "role": "engineer", "kin": "cousin"}
    templates = [it for group in GROUPS for plot in PLOTS.on(group).values() for it in lines_of(plot)]
    lines = []
    for template in templates:
        slots = {
            name: 200 if unit or form == "cr" else someone for name, form, unit in SLOT.findall(template)
        }
        lines.append(fill(template.removeprefix("[light] "), slots | people))
    assert len(lines) > 300
    assert [line for line in lines if BROKEN.search(line)] == []


def test_bands_and_callings_name_only_words_and_skills_that_exist():
    rules = rulebook()
    sparks = [*STORY.persons.bands.values(), *STORY.people.callings.values()]
    assert {term for it in sparks for term in it.terms} - {*rules.worlds.words, "alien"} == set()
    assert {*STORY.persons.avoiding.talk} - {*rules.careers.skill_stats} == set()


@pytest.mark.parametrize("uwp", UWPS)
def test_every_group_has_something_for_any_world(uwp):
    holds = Truths(Game(uwp=uwp).table, Story()).holds
    assert len(GROUPS) > 30
    assert [it for it in GROUPS if not any(plot.fits(holds) for plot in PLOTS.on(it).values())] == []


def test_there_is_enough_to_go_round():
    assert len({*STORY.traits.looks, *STORY.traits.manners}) >= 100
    events = ["meet.warm", "meet.favour", "message.death", "trouble.disorder", "trouble.planetary"]
    assert all(len(PLOTS.on(group)) >= 6 for group in events)
    assert len(STORY.lives.offers_to_join) >= 6
    for event in ("message", "news", "information", "mistaken", "aliens", "persons"):
        assert sum(len(PLOTS.on(it)) for it in GROUPS if it.startswith(event)) >= 6


def test_a_loan_is_paid_out_remembered_and_answered_for_on_its_day():
    game = begun("meet_warm_loan").answer("take", dice=[1, 1, 1])
    person = game.table.get(Person, "p1")
    assert (game.cash, person.attitudes) == (9_800, {"c1": 2})
    assert "Judson had lent her money" in person.memories[-1].why
    assert after(game, 7 * 7 - 1).question is None
    assert playing(after(game, 1)).occasion == "sequel.loan"
    assert game.entries[-1].changes[0].startswith(f"Follows from: {person.name} owes Judson Cr200")


@pytest.mark.parametrize(
    ("cash", "offered", "default"),
    [(199, False, "leave"), (200, True, "leave"), (1599, True, "leave"), (1600, True, "take")],
)
def test_an_offer_needs_the_money_and_is_the_default_only_when_it_can_be_spared(cash, offered, default):
    game = begun("meet_warm_loan", own_game(cash=cash))
    assert ("take" in game.options, game.question.default) == (offered, default)


@pytest.mark.parametrize(("dice", "cash"), [([4, 4, 3, 3], 10_120), ([4, 5, 3, 3], 9_940)])
def test_a_task_decides_between_two_outcomes_at_the_odds_shown(dice, cash):
    game = begun("meet_warm_game", own_game(traveller(skills={"Gambling": 2})))
    assert game.question.options[0].hint.startswith("72%: average Gambling")
    assert game.answer("take", dice=dice).cash == cash


def test_rolling_again_keeps_the_person_and_has_no_effect():
    game = begun("meet_favour_crate").answer("again")
    assert game.entries[1].kind == "override"
    assert playing(game).cast.keys["person"] == "person:p1"
    assert game.table.get(Person, "p1").memories == []
    assert game.question.scene


def test_every_role_takes_the_right_article():
    roles = [role for it in STORY.people.callings.values() for role in (*it.ladder, *it.also)]
    with_an = {role for role in roles if fill("be {role.a}", {"role": role}).startswith("be an ")}
    assert with_an == {role for role in roles if role[0] in "AaeéiOou"} - {"union organiser"}
