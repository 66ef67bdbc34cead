"""Stock words that must fit the case at hand."""

from offtime.model.person import Person
from offtime.model.thread import Trouble
from offtime.rules.core.cast import appear
from tests.playing import Game

TODAY = Game().table.now.day


def test_a_trouble_that_ended_days_ago_is_not_said_to_have_waited():
    flood = Trouble(id="t90", text="A flood", name="the flood", hex="1910", due=TODAY - 3, needs_hands=True)
    game = Game(entities=[flood]).run("thread.come_due")
    assert len(game.entries) == 1
    assert "flood" in game.journal
    assert not game.entries[0].changes


def test_a_brawl_shows_no_count_of_those_who_stayed_out():
    entries = Game().run("fight.brawl").entries
    assert entries
    assert not any("join in" in roll.name for it in entries for roll in it.rolls)


def test_a_lone_traveller_leads_nobody():
    game = Game().run("plan.make").answer("apply", what="Swap the manifests", by="Stealth").answer()
    assert "Judson had a plan: “Swap the manifests”." in game.journal


def test_lending_a_hand_says_who_is_being_chosen():
    flood = Trouble(id="t90", name="the flood", hex="1910", word="disaster", needs_hands=True)
    greta = Person(id="p90", name="Greta Keel", pronoun="she", role="mercenary", home="1910")
    game = Game(entities=[flood, greta])
    with game.arranging() as table:
        appear(table, table.get(Person, "p90"), "was met")
        table.now.day += 100
    game.run("happening.relief", thread_id="t90")
    assert game.question.prompt == "Someone needed a hand because of the flood. Who was it?"
