"""Packs come and go at any moment, and every page, export and command goes on working."""

import os
from dataclasses import replace
from random import Random

import pytest

from offtime.campaign.audit import first_flaw
from offtime.campaign.campaign import Campaign
from offtime.campaign.export.formats import FORMATS
from offtime.campaign.house_rules import with_packs
from offtime.campaign.pack_faults import faults_in
from offtime.cli.terminal.sheets import status_of
from offtime.engine.turn import FAULT
from offtime.model.errors import Refused
from offtime.rules import game
from tests.packs import PACKS
from tests.playing import cluster

PAGES = ("", "ship", "dice", "characters", "character/c1", "threads", "map", "world/1910", "settings")
ASIDES = ("fight.start", "animal.meet", "trade.look", "healing.take_drug", "ship.hiring", "party.recruit")
SEEDS = range(3 * int(os.environ.get("OFFTIME_FUZZ", "1")))


@pytest.mark.thorough
def test_the_packs_are_sound():
    assert faults_in(PACKS) == []


def move(campaign, random):
    """An aside, an undo, or an answer that favours what a pack has added."""
    question, offered = campaign.question, [it.step for it in game.asides(campaign.look())]
    own = [it for it in question.options if any(word in it.id for word in ("zap", "fur", "zing", "Ranger"))]
    try:
        if (luck := random.random()) < 0.1 and (aside := random.choice(ASIDES)) in offered:
            campaign.aside(None, aside)
        elif luck < 0.13:
            campaign.undo()
        elif luck < 0.6:
            campaign.answer(None, random.choice(own or question.options).id)
        else:
            raise Refused("Leave it to autoplay.")
    except Refused:
        campaign.answer(None, question.auto or question.default)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", SEEDS)
def test_no_change_of_packs_stops_play(client, new_campaign, seed):
    random = Random(seed)
    made = new_campaign(seed=seed, party=seed % 3, ship="free-trader" * (seed % 2), entities=cluster())
    with Campaign.open(made.path) as campaign:
        campaign.db.execute("PRAGMA synchronous = OFF")
        # A few sets, since a rulebook takes a while to load.
        sets = [PACKS, {}, dict(random.sample(sorted(PACKS.items()), 4))]
        for change in range(24):
            packs = random.choice(sets[1:]) if change % 2 else PACKS
            campaign.change_packs(lambda settings: replace(settings, packs=packs))  # noqa: B023
            status_of(campaign.look())
            for page in ("", random.choice(PAGES)):
                assert client.get(made.url + page).status_code in (200, 404), (page, campaign.question.id)
            for _ in range(random.randint(1, 4) if change % 2 else random.randint(1, 16)):
                move(campaign, random)
                assert campaign.question.id != FAULT, (campaign.question.step, campaign.question.help)
        assert all(it.make(campaign, True) for it in FORMATS.values())
        assert first_flaw(campaign.db) == ""
        campaign.auto_weeks(2)


def test_settings_names_what_was_set_aside_from_an_older_pack(client, new_campaign):
    made = new_campaign()
    with Campaign.open(made.path) as campaign:
        campaign.change_packs(lambda it: with_packs(it, [("old.toml", b"jobs.terms.note_honoured = 5")]))
    assert "kept in it as comments: jobs.terms.note_honoured." in client.get(made.url + "settings").text
