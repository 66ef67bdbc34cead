"""The jobs and questions that 0.1.0 left open go on as they were."""

import json
import sqlite3
import zlib
from contextlib import closing
from unittest.mock import patch

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.file import transaction
from offtime.campaign.history import History
from offtime.engine.steps import Progress
from offtime.engine.turn import autoplay
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.rules.core.party import party
from offtime.rules.game import steps
from offtime.rules.stories.settling import hidden_truths
from offtime.rules.week.options.calls import in_a_scene
from tests.playing import Game
from tests.released import CAMPAIGNS, released, rows, whole_rulebook
from tests.rules.stories.jobbing import BY_THE_BOOK, played_out, playing, twists_of

OLD_MISSIONS = {
    id: it for folio in whole_rulebook()["jobs"]["missions"].values() for id, it in folio["missions"].items()
}


def carried_on(campaign):
    """In memory, with a party that can do anything."""
    game = Game(packs=campaign.settings.packs, switches=BY_THE_BOOK)
    game.store.apply(dict(campaign.history.everything()))
    game.progress = Progress([])
    with game.arranging() as table:
        table.now.away = ""
        for who in party(table):
            who.scores, who.wounds, who.away_until = dict.fromkeys(who.scores, 15), {}, 0
    return game


def open_jobs(path):
    """Each at each of its scenes, with the turn that saved it so."""
    versions = rows(path, "SELECT turn, json FROM versions WHERE key GLOB 'thread:*' AND json IS NOT NULL")
    threads = ((turn, json.loads(zlib.decompress(data))) for turn, data in versions)
    jobs = ((turn, it) for turn, it in threads if it.get("facts", {}).get("mission") in OLD_MISSIONS)
    return {(it["id"], it["facts"]["scene"]): (turn, it) for turn, it in jobs if "status" not in it}.values()


def play_to_its_truth(game, old):
    facts = old["facts"]
    with game.arranging() as table:
        job = table.get(Story, old["id"])
        table.now.hex, (truth,) = job.hex, hidden_truths(table, job)
    twist = twists_of(job.plot)[job.cast.picks["twist"]]
    assert twist.kind == OLD_MISSIONS[facts["mission"]]["twists"][facts["twist"]]["kind"]
    assert (job.plot, job.cast.words["thing"]) == (facts["mission"], facts["thing"])
    game.run("story.take_up", thread_id=job.id)
    while game.question and not playing(game).scene.startswith("twist"):
        game.answer(dice=[1] * 4)
    if game.question:
        game.answer(policy=autoplay)
    assert game.table.get(Story, job.id).status in ("done", "failed")
    assert truth[1:] in game.journal


def test_open_jobs_keep_their_hidden_truths_and_play_to_them(tmp_path):
    played = 0
    for name in CAMPAIGNS:
        jobs = open_jobs(path := released(f"{name}.offtime", tmp_path))
        with Campaign.open(path) as campaign, transaction(campaign.db):
            for turn, old in jobs:
                campaign.history.move_to(turn)
                play_to_its_truth(carried_on(campaign), old)
                played += 1
    assert played >= 10


def paused_at(step, folder):
    """A copy of a campaign whose head is a turn that waits at this step of 0.1.0's."""
    for name in CAMPAIGNS:
        path = released(f"{name}.offtime", folder)
        with closing(sqlite3.connect(path)) as db, db:
            history = History(db)
            for id, data in db.execute("SELECT id, progress FROM turns").fetchall():
                if json.loads(zlib.decompress(data))["agenda"][0]["step"] == step:
                    # Format 1 has no listings to keep up.
                    with patch("offtime.campaign.history.LISTED", ()):
                        history.move_to(id)
                    return path
    raise AssertionError(f"no campaign waits at {step}")


@pytest.mark.parametrize("step", ["patron.offer", "job.scene", "job.twist", "moment.scene", "options.act"])
def test_the_first_answer_after_an_upgrade_is_taken(step, tmp_path):
    with Campaign.open(paused_at(step, tmp_path)) as campaign:
        asked = campaign.question
        assert campaign.history.after(campaign.turn)
        assert asked.step in steps()
        campaign.answer(None, asked.default)
        assert campaign.question != asked
        assert campaign.look().say("engine.asked_again") not in campaign.question.help


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_no_old_story_is_taken_for_a_scene_under_way(name, tmp_path):
    with Campaign.open(released(f"{name}.offtime", tmp_path)) as campaign:
        campaign.auto_weeks(1)
        assert not in_a_scene(campaign.look())


def test_a_project_that_is_taken_up_introduces_its_foe_and_asks_for_a_statement(tmp_path):
    with Campaign.open(released("seed-9.offtime", tmp_path)) as campaign:
        game = carried_on(campaign)
    game.run("story.take_up", thread_id="t93")
    while game.question.id != "story.keep":
        game.answer()
    goal = played_out(game.answer("own", words="It was my story to tell")).table.get(Story, "t93")
    foe = game.table.get(Person, goal.cast.id_of("foe", Person))
    assert foe.name in game.entries[0].text
    assert (foe.opposed, goal.foe_was) == (True, foe.role)
    assert [*goal.kept.values()] == ["It was my story to tell."]
