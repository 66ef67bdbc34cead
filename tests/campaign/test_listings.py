"""What the index gives must be what loading everything gives."""

from dataclasses import replace

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.listings import Sought
from offtime.campaign.storylines import ended_storylines, open_storylines, storyline_of, storylines
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.thread import Thread
from offtime.rules.core.cast import attitude
from tests.campaigns import arrange, played_campaign
from tests.released import released


def check(campaign):
    table, listings = campaign.look(), campaign.listings
    people = sorted(table.all(Person), key=lambda it: -it.seen)
    assert listings.cast(Sought(), 10**6) == [it.id for it in people if not it.joined]
    for hex in {it.seen_at or it.home for it in people}:
        there = {it.id for it in people if it.alive and (it.seen_at or it.home) == hex}
        assert set(listings.living_on(hex)) == there
    lines = storylines(table)
    waiting = {it.aim for it in table.all(Faction) if not it.near}
    assert open_storylines(table, listings) == [it for it in lines if {each.id for each in it.open} - waiting]
    ended = [*ended_storylines(table, listings)]
    assert sorted(it.root.id for it in ended) == sorted(it.root.id for it in lines if not it.open)
    days = [max(each.closed for each in it.threads) for it in ended]
    assert days == sorted(days, reverse=True)
    assert all(storyline_of(table, listings, each) == it for it in lines for each in it.threads)
    return len(people), len(ended)


def test_it_follows_play_undo_redo_and_notes(campaign):
    before = check(campaign)
    campaign.auto_weeks(8)
    after = check(campaign)
    assert after[0] > before[0]
    assert after[1] > before[1]
    for _ in range(8):
        campaign.undo()
    assert check(campaign) == before
    campaign.redo()
    people, _ = check(campaign)
    campaign.note("[[Quillon Zabriskie]] called.")
    assert check(campaign)[0] == people + 1
    campaign.delete_note(campaign.journal.search(kind="note")[-1].note)
    assert check(campaign)[0] == people


def test_an_upgrade_fills_it(tmp_path):
    with Campaign.open(released("seed-9.offtime", tmp_path)) as campaign:
        assert all(check(campaign))


def test_the_aim_of_a_faction_that_was_left_behind_is_not_open_business(campaign):
    faction = replace(campaign.look().all(Faction)[0], aim="aim")
    arrange(campaign, Thread(id="aim", kind="power", text="To rule"))
    for near in (True, False):
        arrange(campaign, replace(faction, near=near))
        lines = open_storylines(campaign.look(), campaign.listings)
        assert any(it.id == faction.aim for line in lines for it in line.open) == near


def test_threads_in_a_loop_are_one_storyline(campaign):
    arrange(campaign, Thread(id="a", text="A", parent="b"), Thread(id="b", text="B", parent="a"))
    table = campaign.look()
    assert [it.id for it in storyline_of(table, campaign.listings, table.get(Thread, "a")).threads] == [
        "a",
        "b",
    ]


@pytest.mark.parametrize("feelings", [(2, -1), (2, -2), (-1, 0), (0, 0), (0, 3)])
def test_friends_and_foes_are_as_the_rules_have_them(tmp_path, feelings):
    with Campaign.open(played_campaign(tmp_path / "two.offtime", weeks=0, party=2)) as campaign:
        party = campaign.look().now.party
        attitudes = {"gone": -3, **dict(zip(party, feelings, strict=True))}
        who = Person(id="x", name="Émile Zola", pronoun="he", role="clerk", home="0101", attitudes=attitudes)
        arrange(campaign, who)
        sought = Sought(words="ÉMILE clerk", present=party)
        for sign in (1, -1):
            found = campaign.listings.count(replace(sought, feeling=sign))
            assert found == (sign * attitude(campaign.look(), who) > 0)
