"""Packs written for 0.1.0 load unchanged, from disk or from a campaign."""

import json
import tomllib
from copy import deepcopy

import pytest
import tomli_w

from offtime.campaign.campaign import Campaign
from offtime.campaign.house_rules import with_packs
from offtime.campaign.older_packs import set_aside_in
from offtime.campaign.pack_faults import faults_in
from offtime.campaign.upgrades import packs
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.rulebook.book import rulebook
from offtime.rulebook.packs import laid_over
from tests.campaigns import offtime, tamper
from tests.playing import Game
from tests.released import released, whole_rulebook
from tests.rules.stories.jobbing import after, begun

LOAN = "story.moments.meet.warm.loan"
GONE = "jobs.terms.note_honoured = 5\ntext.event.mend.pay = 'Cough up {cost.cr}'"
CHANGES = f"""
    jobs.missions.underworld.missions.ledger.fee = 9000
    jobs.twists.kinds.conscience.choices.turn.won.pay = 60
    text.week.heading = "Semaine {{number}}"
    {LOAN}.cost = 150
    {LOAN}.left.says = "{{who.first}} said no."
"""


def loaded(text):
    return with_packs(Settings(), [("old.toml", text.encode())])


def holding(text, folder):
    """A campaign from 0.1.0 with this pack."""
    path = released("mid-step.offtime", folder)
    tamper(path, "UPDATE campaign SET settings = ?", json.dumps({"packs": {"old.toml": text}}))
    return path


@pytest.mark.thorough
def test_the_whole_old_rulebook_loads_from_disk_as_its_changes_alone():
    settings = loaded(tomli_w.dumps(laid_over(deepcopy(whole_rulebook()), tomllib.loads(CHANGES))))
    book, pack = rulebook(settings), settings.packs["old.toml"]
    assert (book.gear.wares["tent"].cr, book.plots["ledger"].fee) == (175, 9000)
    assert book.text("week.heading") == ["Semaine {number}"]
    turn = book.jobs.twists.kinds["conscience"].choices["turn"].won
    assert turn == rulebook().jobs.twists.kinds["conscience"].choices["turn"].won.model_copy(
        update={"pay": 60}
    )
    assert (len(pack) < 1000, set_aside_in("", pack)) == (True, "")
    for way, cash in (("take", 9850), ("leave", 10_000)):
        game = begun("meet_warm_loan", Game(packs=settings.packs)).answer(way)
        assert (game.cash, "said no" in game.journal) == (cash, way == "leave")


def test_a_moment_of_ones_own_plays_with_its_own_sequel():
    pack = """
        [story.moments.meet.warm.bet]
        text = "{person.first} proposed a bet."
        offer = "Take it"
        cost = 30
        taken = { says = "They shook on it.", later = { sequel = "bet", text = "A bet", weeks = "1" } }
        [story.moments.sequel.bet.won]
        text = "{person.first} had lost the bet."
        left = { gain = "60", feeling = -1, why = "{who.first} had won" }
        [story.moments.meet.newcomer.mine]
        text = "{person.first} had a map."
    """
    game = begun("meet_warm_bet", Game(packs=loaded(pack).packs)).answer("take")
    assert (game.cash, "had lost the bet" in after(game, 7).journal) == (9970, True)
    assert game.answer().cash == 10_030
    assert game.table.rules.story.lives.offers_to_join[-1].text == "{person.first} had a map."


def test_an_exported_week_from_disk_still_lets_a_ship_dock():
    week = deepcopy(whole_rulebook()["week"]) | {"first_date": "001-1110"}
    now, book = rulebook().week, rulebook(loaded(tomli_w.dumps({"week": week}))).week
    assert (book.first_date, book.on_arrival, book.boxes) == ("001-1110", now.on_arrival, now.boxes)


def test_a_box_of_ones_own_from_disk_still_moves_the_story():
    week = rulebook(loaded('week.boxes.1.does = ["week.assemble", "week.open", "rumour.hear"]')).week
    assert week.boxes[1].does[2:] == ["story.week", "crew.get_acquainted", "rumour.hear"]


def test_a_stored_packs_own_lists_of_steps_gain_the_new_ones_and_keep_their_changes(tmp_path):
    pack = """
        week.on_arrival = ["cargo.land", "job.on_arrival", "law.check"]
        week.boxes.1.does = ["week.assemble", "edit.move", "week.open", "rumour.hear"]
        week.boxes.16.does = ["week.close"]
    """
    with Campaign.open(holding(pack, tmp_path)) as campaign:
        week, usual = campaign.look().rules.week, rulebook().week
    assert week.on_arrival == [*(it for it in usual.on_arrival if it != "lives.on_arrival"), "law.check"]
    assert week.boxes[1].does == [*usual.boxes[1].does[:-1], "rumour.hear"]
    assert week.boxes[16].does == ["call.last_chance", "week.close"]


def test_what_has_no_place_is_kept_as_comments_and_named(tmp_path):
    (file := tmp_path / "old.toml").write_text(f"# Mine\n{GONE}\nweek.upkeep.per_soc_squared = 5", "utf-8")
    made = offtime("new", tmp_path / "c.offtime", "--rules", file, "--seed", 1)
    assert "kept in it as comments: jobs.terms.note_honoured, text.event.mend.pay." in made.stderr
    with Campaign.open(tmp_path / "c.offtime") as campaign:
        pack = campaign.settings.packs["old.toml"]
    assert tomllib.loads(pack) == {"week": {"upkeep": {"per_soc_squared": 5}}}
    assert all(it in pack for it in ("# Mine", "# note_honoured = 5", '# pay = "Cough up {cost.cr}"'))
    assert loaded(pack).packs["old.toml"] == pack


@pytest.mark.parametrize(
    ("slip", "key"),
    [
        ("week.upkeep.per_soc = 1", "week.upkeep.per_soc"),
        ("week.expenses.dice = '99D'", "week.expenses"),
        ("text.week.heading = '{nobody}'", "text.week.heading"),
        ("text.week.heading = '{number.they}'", "text.week.heading"),
        ("jobs.twists.kinds.plain.choices.paid.won.py = 1", "jobs.twists.kinds.plain.choices.paid.won.py"),
        ("stories.meet_warm_loan.txt = 'x'", "stories.meet_warm_loan.txt"),
    ],
)
@pytest.mark.parametrize("beside", ["", GONE])
@pytest.mark.thorough
def test_a_slip_of_the_pen_is_still_refused_and_is_all_that_is_reported(slip, key, beside):
    with pytest.raises(Refused) as refused:
        loaded(f"{slip}\n{beside}")
    assert {line.split(": ")[1].removesuffix(".dice") for line in str(refused.value).splitlines()} == {key}


@pytest.mark.parametrize("value", ["3", "{ taken = 3 }", "{ left.later = 3 }", "{ trouble = 1979-05-27 }"])
@pytest.mark.thorough
def test_a_moment_of_the_wrong_shape_is_reported_or_named(value):
    try:
        words = set_aside_in("old.toml", loaded(f"{LOAN} = {value}").packs["old.toml"])
    except Refused as refused:
        words = str(refused)
    assert "story.moments" in words or "stories.meet_warm_loan" in words


def test_a_stored_pack_loses_only_what_has_no_place_and_the_player_is_told(tmp_path):
    row_77 = "events.chart.rows.77 = { title = 'x', scenes = ['x'] }"
    path = holding(f"{GONE}\n{row_77}\nstory.moments.meet.cool.replace = true", tmp_path)
    played = offtime("auto", path, "--weeks", 2)
    assert (played.exit_code, "jobs.terms.note_honoured, story.moments" in played.stderr) == (0, True)
    assert "text.event.mend.pay" in offtime("rules", "list", "--campaign", path).stderr
    with Campaign.open(path) as campaign:
        assert tomllib.loads(campaign.settings.packs["old.toml"]) == tomllib.loads(row_77)
        assert sum("no place in this Offtime" in it.entry.text for it in campaign.journal.lines()) == 1


@pytest.mark.thorough
def test_the_old_rulebook_with_every_entry_taken_as_changed_opens_and_plays(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "had_entry", lambda *_: False)
    text = tomli_w.dumps(whole_rulebook())
    with Campaign.open(holding(text, tmp_path)) as campaign:
        stored, weeks = campaign.settings.packs, len(campaign.journal.weeks())
        campaign.auto_weeks(20)
        assert len(campaign.journal.weeks()) == weeks + 20
    assert faults_in(stored) == []
    kept = tomllib.loads(stored["old.toml"])
    assert len([*packs.entries(kept)]) > 0.9 * len([*packs.entries(whole_rulebook())])
    assert loaded(text).packs == stored
