import pytest

from offtime.engine.steps import step
from offtime.model.calendar import WEEK, YEAR
from offtime.model.person import Person
from offtime.rules.core.cast import appear, attitude, remember, someone, stranger
from offtime.rules.core.circle import faces
from offtime.rules.core.reactions import react
from tests.playing import Game, traveller


@step("test.needs_someone")
def needs_someone(table, role, new=False):
    react(table, someone(table, role, "stopped the party", new=new))


def having_met(*roles, days=WEEK, hex="1910", feeling=0, **options):
    game = Game(**options)
    with game.arranging() as table:
        for role in roles:
            person = stranger(table, role)
            appear(table, person, "asked for papers")
            if feeling:
                remember(table, person, feeling, "Judson had shot an officer")
        table.now.day += days
        table.now.hex = hex
    return game


def test_nothing_is_asked_when_nobody_fits():
    game = having_met("doctor").run("test.needs_someone", role="police officer")
    assert game.question is None
    assert [person.role for person in game.table.all(Person)] == ["doctor", "police officer"]


def test_at_most_three_are_offered_beside_a_stranger_each_with_a_reason():
    game = having_met(*["clerk"] * 5).run("test.needs_someone", role="clerk")
    assert len(game.options) == 4
    assert game.options[-1] == "stranger"
    assert (
        game.question.options[0].hint == "Last seen on Neu Regari, 7 days ago: asked for papers. Lives here."
    )


def test_a_promotion_will_do_for_a_role_but_a_junior_will_not():
    game = having_met("police officer", "chief inspector", "doctor")
    assert sorted(game.run("test.needs_someone", role="police sergeant").options) == ["p2", "stranger"]
    assert sorted(game.run("test.needs_someone", role="").options) == ["p1", "p2", "p3", "stranger"]
    assert game.run("test.needs_someone", role="doctor", new=True).question is None


@pytest.mark.parametrize(
    ("role", "days", "feeling", "offered"),
    [
        ("merchant", WEEK, 0, False),
        ("merchant", 2 * WEEK, 0, True),
        ("clerk", YEAR, 0, False),
        ("clerk", 2 * WEEK, -2, False),
        ("clerk", YEAR, -2, True),
    ],
)
def test_to_be_two_parsecs_away_takes_time_and_a_reason(role, days, feeling, offered):
    game = having_met(role, days=days, hex="2111", feeling=feeling).run("test.needs_someone", role=role)
    assert bool(game.question) == offered


def test_a_grudge_is_recalled_once_and_sours_the_reaction():
    game = having_met("clerk", feeling=-2).run("test.needs_someone", role="clerk").answer("p1", dice=[4, 4])
    assert game.journal.count("Judson had shot an officer") == 1
    assert game.entries[-1].rolls[-1].total == 6
    assert game.table.get(Person, "p1").meetings == 2


def test_a_grudge_that_has_been_told_is_afterwards_only_noted_beside_a_line():
    game = having_met("clerk", feeling=-2).run("test.needs_someone", role="clerk").answer("p1", dice=[4, 4])
    with game.arranging() as table:
        table.now.day += 100
    game.run("test.needs_someone", role="clerk").answer("p1", dice=[4, 4])
    assert sum("had shot an officer" in it.text for it in game.entries) == 1
    assert any("had shot an officer" in mark for it in game.entries for mark in it.changes)


def test_a_grudge_is_against_whoever_earned_it():
    game = Game(traveller(), traveller("c2", "Mara Voss"))
    with game.arranging() as table:
        person = stranger(table, "clerk")
        for _ in range(2):
            remember(table, person, -2, "Judson had lied", game.who)
        assert attitude(table, person) == -3
        table.now.party.remove("c1")
        assert attitude(table, person) == 0


def test_names_stay_unique_and_the_circle_keeps_to_its_limit_and_to_those_who_matter():
    game = having_met("police officer", feeling=-3)
    with game.arranging() as table:
        names = {stranger(table, "clerk", family="Voss", pronoun="she").name for _ in range(200)}
        assert len(names) == 200
        assert len(faces(table)) == table.rules.story.people.returns.circle
        assert "p1" in faces(table)
