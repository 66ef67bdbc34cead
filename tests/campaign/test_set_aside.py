"""Nothing that the player has typed is lost to an undo, an edit, a deletion or a failing rule."""

import json
from dataclasses import replace

import pytest

from offtime.campaign import backups
from offtime.campaign.campaign import Campaign
from offtime.campaign.drafts import MOST_WORDLESS, Draft
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.importing import import_campaign
from offtime.campaign.set_aside import Words
from offtime.model.errors import Refused
from offtime.rules.overrides import cast
from tests.campaigns import answer_sensibly, exported, kept, offtime, to_a_spark

PARAGRAPH = "the clerk was *her brother*.\n\nNeither said so."
SOMEONE = {"name": "Ysolde Marr", "notes": "Owes the captain\na life."}


def notes(campaign):
    return [line.entry.text for line in campaign.journal.lines() if line.note]


def add_someone(campaign, typed=SOMEONE):
    campaign.aside(None, "edit.person", {"id": "new"})
    campaign.answer(None, "save", typed)


def test_an_undone_paragraph_stays_in_the_journal_where_it_was(campaign):
    to_a_spark(campaign)
    end = campaign.journal.end()
    campaign.answer(None, "edit", {"words": PARAGRAPH})
    campaign.undo()
    answer_sensibly(campaign)
    assert [(it.place, it.entry.text) for it in campaign.journal.lines() if it.note] == [(end, PARAGRAPH)]
    assert "stays in the journal" in campaign.news()[0]
    assert not kept(campaign)


@pytest.mark.parametrize(
    ("again", "set_aside"), [(PARAGRAPH, []), (f"{PARAGRAPH} Ever.", []), ("No, her son.", [PARAGRAPH])]
)
def test_a_paragraph_that_is_given_again_is_not_doubled(campaign, again, set_aside):
    to_a_spark(campaign)
    campaign.answer(None, "edit", {"words": PARAGRAPH})
    campaign.undo()
    campaign.answer(None, "edit", {"words": again})
    assert (notes(campaign), kept(campaign)) == ([], set_aside)


def test_undone_edits_to_people_and_threads_are_set_aside_and_exported(campaign, tmp_path):
    add_someone(campaign)
    campaign.aside(None, "edit.thread", {"id": "new"})
    campaign.answer(None, "save", {"text": "Find the Marr ledger"})
    for _ in range(4):
        campaign.undo()
    campaign.auto_weeks(1)
    words = ["Find the Marr ledger", SOMEONE["notes"], "Ysolde Marr"]
    assert kept(campaign) == words
    assert campaign.news() == ["What you typed in an answer that you undid is kept under Set aside."]
    import_campaign(as_json(campaign).encode(), "m.json", tmp_path / "copy.offtime")
    with Campaign.open(tmp_path / "copy.offtime") as copy:
        assert kept(copy) == words
        why, id, label, _ = copy.set_aside.scraps()[1]
        assert label.endswith("Notes")
        copy.put_in_journal(why, id)
        assert (notes(copy), kept(copy)) == ([SOMEONE["notes"]], words[::2])
        with pytest.raises(Refused, match="no longer"):
            copy.put_in_journal(why, id)


def test_changing_the_dice_keeps_an_answers_words_and_sets_nothing_aside(campaign):
    campaign.aside(None, "task.oracle")
    campaign.answer(None, "even", {"question": "Is the clerk crooked?"})
    campaign.overrule(None, campaign.progress.rolls[0].id)
    assert len(campaign.journal.search("clerk crooked")) == 1
    assert (kept(campaign), campaign.news()) == ([], [])


def test_words_given_to_a_rule_that_fails_are_set_aside(campaign, monkeypatch):
    monkeypatch.setattr(cast, "_apply_to_person", lambda *_: 1 / 0)
    add_someone(campaign)
    assert campaign.question.id == "engine.fault"
    assert kept(campaign) == [SOMEONE["notes"], "Ysolde Marr"]


def test_edited_and_deleted_notes_are_kept_but_not_exported(campaign):
    campaign.note("Rain")
    note = campaign.journal.lines(last=1)[-1].note
    for text in ("Rain all day", "A secret"):
        campaign.notes.edit(note, text)
    campaign.notes.delete(note)
    assert [(it.why, it.text) for it in campaign.set_aside.scraps()] == [
        ("deleted", "A secret"),
        ("edited", "Rain all day"),
    ]
    assert "A secret" not in as_json(campaign)
    assert json.loads(as_json(campaign))["set_aside"] == []
    for scrap in campaign.set_aside.scraps():
        campaign.set_aside.erase(scrap.why, scrap.id)
    assert (kept(campaign), campaign.notes.text(note)) == ([], None)


def test_a_late_copy_cannot_bring_back_a_draft_that_was_sent(campaign):
    draft = Draft("a", "note", "A note", "Half a thought", 5)
    sent, longer = replace(draft, text=None, label=""), replace(draft, text="Half a thought, and more", at=6)
    assert campaign.drafts.save([draft, sent]) == []
    assert campaign.drafts.save([draft]) == [sent]
    assert campaign.drafts.latest() == []
    campaign.drafts.save([longer, sent])
    assert campaign.drafts.latest() == [longer]


def test_only_drafts_with_no_words_are_ever_dropped(campaign):
    wordless = [Draft(str(n), "quantity", "", "3", n) for n in range(1, MOST_WORDLESS + 9)]
    campaign.drafts.save([Draft("old", "note", "A note", "Oldest of all", 0), *wordless])
    assert campaign.db.execute("SELECT count(*) FROM drafts").fetchone() == (MOST_WORDLESS + 1,)
    campaign.keep([Words("Elsewhere", "Oldest of all")])
    (scrap,) = campaign.set_aside.scraps()
    campaign.set_aside.erase(scrap.why, scrap.id)
    assert kept(campaign) == []


def test_replacing_undone_weeks_keeps_a_backup_first_and_says_so(path):
    before = exported(path)
    for _ in range(3):
        offtime("undo", path)
    result = offtime("auto", path, "--weeks", 1)
    assert "That replaced 3 weeks of play that you had undone. A backup was kept" in result.stderr
    offtime("backups", path, "--restore", 1)
    for _ in range(3):
        offtime("redo", path)
    assert exported(path) == before


def test_less_than_a_week_or_a_change_of_dice_makes_no_backup(campaign, path):
    campaign.overrule(None, campaign.progress.rolls[-1].id)
    weeks = len(campaign.journal.weeks())
    while len(campaign.journal.weeks()) == weeks:
        answer_sensibly(campaign)
    campaign.undo()
    answer_sensibly(campaign)
    assert (backups.backups(path), campaign.news()) == ([], [])


def test_with_nowhere_for_the_backup_the_undone_weeks_stay(campaign, path):
    before = as_json(campaign)
    campaign.undo()
    backups.folder_of(path).write_text("in the way")
    with pytest.raises(Refused, match="a week of play that you undid, and no backup could be made"):
        answer_sensibly(campaign)
    campaign.redo()
    assert (as_json(campaign), campaign.news()) == (before, [])
