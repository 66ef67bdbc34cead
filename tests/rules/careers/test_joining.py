"""What a saved character brings into a campaign."""

import json

import pytest

from offtime.engine.turn import autoplay
from offtime.model.character import Character
from offtime.model.thread import Thread
from tests.playing import Game


def arrive(**details):
    saved = {"name": "Jo Marsh", "age": 30, "upp": "777777", "skills": {}, **details}
    return Game().run("career.arrive", saved=json.dumps(saved))


def hunted(cash):
    game = arrive(cash=cash, careers=[{"career": "army", "ended": "condemned", "bounty": 10_000}])
    (thread,) = game.table.all(Thread)
    with game.arranging() as table:
        table.now.day = thread.due
    return game.run("thread.come_due")


def test_older_skill_names_become_t4s_and_the_best_counts():
    skills = {"vacc suit": 1, "SMG": 1, "Ship’s Boat": 1, "Carbine": 0.5, "Rifle": 1, "Cookery": 0}
    expected = {"Vac Suit": 2, "Submachinegun": 2, "Ship's Boat": 2, "Rifle": 2, "Cookery": 0}
    assert arrive(skills=skills).table.get(Character, "c2").skills == expected


@pytest.mark.parametrize(("cash", "option"), [(12_000, "pay"), (0, "owe")])
def test_bounty_hunters_can_be_bought_off_for_good(cash, option):
    table = hunted(cash).answer(option).table
    assert (table.ledger.balance("c2"), table.all(Thread)[0].status) == (cash - 10_000, "done")
    assert table.get(Character, "c2").careers[0].bounty == 0


@pytest.mark.parametrize(("outcome", "balance", "status"), [("won", 0, "open"), ("lost", -10_000, "done")])
def test_beaten_hunters_are_followed_by_others_and_winners_are_paid(outcome, balance, status):
    game = hunted(0).answer("fight")
    assert game.question.id.startswith("fight.")
    (thread,) = game.table.all(Thread)
    assert thread.due > game.table.now.day
    table = game.run("law.after_hunters", thread_id=thread.id, outcome=outcome).table
    assert (table.ledger.balance("c2"), table.get(Thread, thread.id).status) == (balance, status)


def test_a_fight_with_hunters_plays_to_its_end():
    assert hunted(0).answer("fight", policy=autoplay).question is None
