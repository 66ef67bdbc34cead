"""A note stays at its place in the story, whatever is undone or played again around it."""

import json
import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest

from offtime.campaign.audit import first_flaw
from offtime.campaign.campaign import Campaign
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.importing import import_campaign
from offtime.campaign.journal import with_waiting
from offtime.engine.questions import Option
from offtime.engine.steps import STEPS, Call, Step
from offtime.model.calendar import date
from offtime.model.errors import Refused
from tests.campaigns import answer_sensibly, arrange, to_a_plain_week
from tests.released import released


def story(campaign):
    return [line.entry.text for line in campaign.journal.lines()]


def is_in_date_order(campaign):
    days = [line.entry.day for line in campaign.journal.lines()]
    return days == sorted(days)


def on_screen(campaign):
    """From the scripted step's first line."""
    lines = [it.entry.text for it in with_waiting(campaign.journal.lines(), campaign.progress.lines)]
    return lines[lines.index("Start") + 1 :]


@pytest.fixture
def telling(campaign, monkeypatch):
    """Each answer is the lines to write. "?" pauses in mid-step, "#" is a heading, "!" a throw, "+" a day."""

    def ask(table, fields=()):
        return table.ask("scene.play", [Option(id="go", label="Go")], fields=fields, prompt="Well?")

    def tell(table):
        for word in ask(table, [table.field("spark.words", required=False)]).text("words").split():
            if word == "?":
                ask(table)
            elif word == "+":
                table.now.day += 1
            else:
                text = f"Threw {table.roll('Die')}" if word == "!" else word
                table.write("week" if word == "#" else "event", text)
        table.then_named("test.tell")

    def say(words=""):
        campaign.answer(None, "go", {"words": words})

    monkeypatch.setitem(STEPS, "test.tell", Step("test.tell", tell))
    progress = deepcopy(campaign.progress)
    progress.agenda.insert(1, Call("test.tell"))
    arrange(campaign, progress=progress)
    answer_sensibly(campaign)
    while campaign.question.step != "test.tell":
        answer_sensibly(campaign)
    say("+ Start")
    return say


def test_undone_weeks_played_again_put_every_note_back(campaign):
    for week in range(3):
        campaign.auto_weeks(1)
        campaign.note(f"End of {week}")
        campaign.note(f"Middle of {week}", campaign.journal.lines(last=3)[0].place)
    before = story(campaign)
    for _ in range(3):
        campaign.undo()
    for _ in range(3):
        campaign.auto_weeks(1)
        assert is_in_date_order(campaign)
    assert story(campaign) == before


def test_a_note_from_undone_weeks_waits_at_the_end_for_its_date(campaign):
    campaign.note("Late")
    for _ in range(3):
        campaign.undo()
    campaign.aside(None, "task.oracle")
    answer_sensibly(campaign)
    campaign.note("Early")
    early, late = campaign.journal.lines(last=1)[-2:]
    assert [(it.entry.text, it.undone) for it in (early, late)] == [("Early", False), ("Late", True)]
    campaign.auto_weeks(6)
    assert is_in_date_order(campaign)
    assert campaign.journal.search("Late", kind="note")[0].undone is False


def test_changing_the_dice_leaves_a_note_under_the_weeks_heading(campaign):
    answer_sensibly(to_a_plain_week(campaign))
    campaign.note("Mine")
    for face in range(1, 7):
        campaign.overrule(None, next(it.id for it in campaign.progress.rolls if it.dice == "1D"), [face])
        kinds = [line.entry.kind for line in campaign.journal.lines()]
        assert "week" not in kinds[kinds.index("note") :]


def test_changed_dice_keep_notes_after_their_lines_and_in_order(campaign, telling):
    telling("A ! B C")
    a, threw, b, _ = (line.place for line in campaign.journal.lines(last=4))
    for text, place in (("c", None), ("b", b), ("threw", threw), ("a", a)):
        campaign.note(text, place)
    (roll,) = campaign.progress.rolls
    face = roll.total % 6 + 1
    campaign.overrule(None, roll.id, [face])
    lines = [it for it in on_screen(campaign) if "Die" not in it]
    assert lines == ["A", "a", f"Threw {face}", "B", "threw", "b", "C", "c"]


@pytest.mark.parametrize(
    ("first", "again", "expected"),
    [
        (["A B"], ["X Y", "Z"], "X Y note Z"),
        (["A B"], ["A B C"], "A B note C"),
        (["A", "B"], ["X", "B", "C"], "X B note C"),
        (["A A"], ["A A A"], "A A note A"),
        (["A"], ["X + Y"], "X note Y"),
        (["# A"], ["X", "# Y", "Z"], "X # Y note Z"),
        (["A"], ["X # Y"], "X note # Y"),
        (["A + + B"], ["X", "+ Y", "+ Z", "W"], "X Y Z note W"),
        (["A +"], ["X", "Y + Z"], "X Y note Z"),
        (["A"], ["X ? Y", ""], "X note Y"),
    ],
)
def test_after_undo_and_other_answers(campaign, telling, first, again, expected):
    for words in first:
        telling(words)
    campaign.note("note")
    for _ in first:
        campaign.undo()
    for words in again:
        telling(words)
    assert on_screen(campaign) == expected.split()
    assert is_in_date_order(campaign)


def test_notes_follow_the_lines_on_show_in_mid_step(campaign, telling, tmp_path):
    telling("A ? + B ? C")
    campaign.note("a")
    telling()
    campaign.note("b")
    assert on_screen(campaign) == ["A", "a", "B", "b"]
    assert not any(line.undone for line in campaign.journal.lines())
    import_campaign(as_json(campaign).encode(), "m.json", tmp_path / "copy.offtime")
    with Campaign.open(tmp_path / "copy.offtime") as copy:
        for it in (campaign, copy):
            it.answer(None, "go")
            assert on_screen(it) == ["A", "a", "B", "b", "C"]


def test_a_note_from_an_old_window_follows_what_that_window_showed(campaign, telling):
    telling("A")
    seen = campaign.turn
    telling("+ B")
    campaign.note("a", seen=seen)
    assert on_screen(campaign) == ["A", "a", "B"]
    assert is_in_date_order(campaign)


def test_redo_puts_a_note_back_and_a_deleted_one_keeps_its_place(campaign, telling):
    telling("A")
    campaign.note("a")
    (note,) = (line.note for line in campaign.journal.lines(last=1) if line.note)
    campaign.undo()
    campaign.note("start")
    campaign.redo()
    assert on_screen(campaign) == ["start", "A", "a"]
    campaign.notes.delete(note)
    assert campaign.journal.search("a", kind="note")[-1].entry.text == "start"
    campaign.undo()
    telling("X A Y")
    assert on_screen(campaign) == ["start", "X", "A", "Y"]
    campaign.notes.bring_back(note)
    assert on_screen(campaign) == ["start", "X", "A", "a", "Y"]
    with pytest.raises(Refused, match="erased"):
        campaign.notes.bring_back(note + 99)


def test_an_export_with_a_misplaced_note_is_imported_in_order(campaign, tmp_path):
    whole, weeks = json.loads(as_json(campaign)), campaign.journal.weeks()
    for text, day in (("Week four", weeks[3].day), ("To come", weeks[-1].day + 300)):
        whole["journal"].insert(0, {"date": date(day), "kind": "note", "text": text})
    import_campaign(json.dumps(whole).encode(), "m.json", tmp_path / "copy.offtime")
    with Campaign.open(tmp_path / "copy.offtime") as copy:
        assert is_in_date_order(copy)
        assert "Week four" in story(copy)
        assert story(copy)[-1] == "To come"


def test_notes_that_format_1_misplaced_are_put_back(tmp_path):
    path = released("mid-step.offtime", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        weeks = db.execute("SELECT id, day FROM journal WHERE kind = 'week'").fetchall()
        # As that release left them: in the gap where erased lines were.
        gaps = [weeks[0][0] - 1, weeks[2][0] - 1]
        for gap in gaps:
            db.execute("DELETE FROM journal WHERE id = ?", (gap,))
        notes = [(gaps[0], weeks[4][1] + 1, "Undone"), (gaps[0], weeks[-1][1] + 90, "Ahead")]
        notes.append((gaps[1], weeks[2][1], "Overruled"))
        db.executemany("INSERT INTO notes VALUES (NULL, ?, ?, '', ?)", notes)
    with Campaign.open(path) as campaign:
        assert first_flaw(campaign.db) == ""
        entries = [line.entry for line in campaign.journal.lines()]
        week_of = {it.text: sum(each.kind == "week" for each in entries[:n]) for n, it in enumerate(entries)}
        assert (week_of["Overruled"], week_of["Undone"], entries[-1].text) == (3, 5, "Ahead")
        campaign.auto_weeks(16)
        assert is_in_date_order(campaign)
        assert story(campaign)[-1] != "Ahead"
