"""Someone whom the player has brought along is known to be there, and turns up."""

import pytest

from offtime.model.person import Person
from offtime.model.story import TRAVELLING
from offtime.rules.core.cast import offer
from offtime.rules.overrides.noted import make
from offtime.rules.stories.subjects import about_open_business
from tests.playing import Game

JUMP = {"to": "1909", "berth": "passenger", "vessel": "Long Odds"}


def with_people(*names, along=(), **settings):
    game = Game(cash=50_000, **settings)
    with game.arranging() as table:
        ids = {name: make(table, "", f"{name} Qu{name.lower()}").id for name in names}
    game.run("note.heard", people=[*ids.values()], placed={ids[it]: TRAVELLING for it in along})
    return game, ids


def wait(game, days):
    with game.arranging() as table:
        table.now.day += days


def raised(game, occasion):
    """The words of the scene, if there is one."""
    before = len(game.entries)
    with game.arranging() as table:
        about_open_business(table, occasion)
        calls = [*table.queued]
    for call in calls:
        game.run(call.step, **call.args)
    while game.question:
        game.answer()
    return " ".join(it.text for it in game.entries[before:])


def test_a_list_says_that_they_are_travelling_until_they_are_left_somewhere():
    game, ids = with_people("Bix", along=["Bix"])
    wait(game, 49)
    game.run("travel.arrive", hex="1909")

    def hint():
        return offer(game.table, game.table.get(Person, ids["Bix"])).hint

    assert hint() == "Travelling with the party."
    assert game.table.get(Person, ids["Bix"]).seen_at == "1909"
    game.run("note.heard", people=[ids["Bix"]], placed={ids["Bix"]: "1909"})
    assert hint() == "Seen today: was travelling with the party. Is on this world."


@pytest.mark.parametrize("tone", ["serious", "light"])
def test_companions_share_the_jumps_and_whoever_stayed_behind_has_none(tone):
    game, ids = with_people("Bix", "Corvin", "Odile", along=["Bix", "Corvin"], tone=tone)
    game.run("note.heard", people=[])
    with game.arranging() as table:
        table.now.away = "jump"
    for _ in range(8):
        wait(game, 21)
        game.run("crew.jump_scene", **JUMP)
    scenes = {name: game.table.get(Person, id).meetings - 1 for name, id in ids.items()}
    assert min(scenes["Bix"], scenes["Corvin"]) >= 2
    assert scenes["Odile"] == 0


@pytest.mark.parametrize("seed", range(4))
def test_an_overdue_companion_takes_the_next_meeting_and_leaves_the_next_to_another(seed):
    game, ids = with_people("Odile", "Bix", along=["Bix"], seed=seed)
    wait(game, 21)
    assert "Bix" in raised(game, "meeting")
    assert game.table.get(Person, ids["Bix"]).met == game.table.now.day
    assert "Odile" in raised(game, "rumour")


def test_a_companion_sends_no_messages():
    game, ids = with_people("Bix", along=["Bix"])
    for _ in range(12):
        wait(game, 21)
        raised(game, "message")
        assert game.table.get(Person, ids["Bix"]).seen_for != "was heard from"


@pytest.mark.parametrize("seed", range(4))
def test_the_players_people_take_turns(seed):
    names = ["Odile", "Nessa", "Mungo"]
    game, _ = with_people(*names, seed=seed)
    turns = []
    for _ in range(6):
        wait(game, 21)
        words = raised(game, "rumour")
        turns += [it for it in names if it in words]
    assert turns == names * 2
