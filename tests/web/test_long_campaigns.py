"""Pages that show only the latest part of what a long campaign holds."""

import os
import re
import shutil

from offtime.campaign.campaign import Campaign
from offtime.model.calendar import YEAR
from offtime.model.person import Person
from offtime.model.records import Movement
from offtime.web.front import PAGE
from offtime.web.pages.world import PEOPLE_SHOWN
from tests.campaigns import arrange


def test_the_list_of_campaigns_turns_its_pages_and_misses_none(client, new_campaign):
    first = new_campaign().path
    for n in range(PAGE + 2):
        os.utime(shutil.copy(first, first.with_stem(f"copy-{n}")), (10**9 - n, 10**9 - n))
    pages = [client.get(f"/campaigns?page={n}").text for n in (1, 2, 99)]
    one, two, past_the_end = (re.findall('id="campaign-(.*?)"', it) for it in pages)
    assert one + two == ["test", *(f"copy-{n}" for n in range(PAGE + 2))]
    assert len(one) == PAGE
    assert past_the_end == two
    assert 'href="/campaigns?page=2"' in pages[0]


def test_a_world_lists_those_seen_last_and_the_rest_if_asked(client, new_campaign):
    made, many = new_campaign(), range(PEOPLE_SHOWN + 2)
    with Campaign.open(made.path) as campaign:
        day = campaign.look().now.day
        usual = {"pronoun": "she", "role": "clerk", "home": "1910", "seen_at": "1910"}
        arrange(campaign, *(Person(id=f"x{n}", name=f"Ann {n}", seen=day + 99 - n, **usual) for n in many))
    few, every = (client.get(f"{made.url}world/1910{it}").text for it in ("", "?everyone=1"))
    assert re.findall(">Ann ([0-9]+)<", few) == [*map(str, range(PEOPLE_SHOWN))]
    assert re.findall(">Ann ([0-9]+)<", every) == [*map(str, many)]
    assert "?everyone=1" in few


def test_the_ledgers_totals_are_for_five_years_unless_asked(client, new_campaign):
    made = new_campaign()
    assert "whole campaign" not in client.get(f"{made.url}ledger").text
    with Campaign.open(made.path) as campaign:
        now = campaign.look().now
        who, then = now.party[0], now.day
        now.day += 6 * YEAR
        now.balances[who] += 7_777
        moved = [
            Movement(then, who, 7_000, "salvage", "A wreck"),
            Movement(now.day, who, 777, "salvage", "Scrap"),
        ]
        arrange(campaign, now, records=moved)
    lately, whole = (client.get(f"{made.url}ledger{it}").text for it in ("", "?whole=1"))
    assert 'Salvage</td><td class="number">Cr777<' in lately
    assert 'ledger?whole=1">The whole campaign' in lately
    assert 'Salvage</td><td class="number">Cr7,777<' in whole
