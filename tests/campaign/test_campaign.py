import pytest

from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign, Stale
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.file import transaction
from offtime.campaign.notes import LONGEST_NOTE
from offtime.engine.steps import STEPS, THROW_KINDS, Step
from offtime.engine.turn import FAULT
from offtime.model.deck import Deck
from offtime.model.errors import Refused
from offtime.model.now import Week
from offtime.model.settings import Settings
from tests.campaigns import answer_sensibly, exported, to_a_plain_week
from tests.playing import new_campaign


def notes(campaign):
    return [line.entry.text for line in campaign.journal.lines() if line.note]


def test_the_same_seed_gives_the_same_campaign_and_another_does_not(tmp_path):
    one, same, other = (exported(new_campaign(tmp_path / name, seed=len(name))) for name in ("a", "b", "cc"))
    assert one == same != other


def test_a_new_campaign_has_nothing_to_undo_or_redo(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "m")) as campaign:
        assert campaign.question.id == "week.assemble"
        for move in (campaign.undo, campaign.undo_week, campaign.redo):
            with pytest.raises(Refused, match="There is nothing"):
                move()


def test_undo_and_the_same_answer_bring_the_same_dice(campaign):
    before = as_json(campaign)
    campaign.auto_weeks(1)
    after = as_json(campaign)
    campaign.undo()
    assert as_json(campaign) == before != after
    campaign.auto_weeks(1)
    assert as_json(campaign) == after


def test_undoing_a_week_stops_at_its_first_question(campaign):
    answer_sensibly(campaign)
    first, week = campaign.turn, campaign.look().get(Week).number
    campaign.auto_weeks(1)
    campaign.undo_week()
    assert (campaign.turn, campaign.look().get(Week).number) == (first, week)


def test_a_turn_id_is_never_used_again(campaign):
    answer_sensibly(campaign)
    seen, option = campaign.turn, campaign.question.default
    campaign.undo()
    answer_sensibly(campaign)
    with pytest.raises(Stale):
        campaign.answer(seen, option)


def test_overruling_changes_the_throw_and_is_marked(campaign):
    answer_sensibly(to_a_plain_week(campaign))
    roll = next(roll for roll in campaign.progress.rolls if roll.dice == "1D")
    face = roll.faces[0] % 6 + 1
    with pytest.raises(Refused, match="cannot show 7"):
        campaign.overrule(None, roll.id, [7])
    campaign.overrule(None, roll.id, [face])
    assert [it.faces for it in campaign.progress.rolls if it.id == roll.id] == [[face]]
    assert "override" in [line.entry.kind for line in campaign.journal.lines(last=30)]


def test_an_overrule_holds_when_the_settings_have_changed_since_the_throw(campaign):
    while len(rolls := [it for it in campaign.progress.rolls if it.name.startswith("Leave box")]) < 2:
        answer_sensibly(campaign)
    campaign.configure(Settings(own_dice=[*THROW_KINDS], stops=[*range(1, 17)]))
    face = rolls[1].faces[0] % 6 + 1
    campaign.overrule(None, rolls[1].id, [face])
    assert [it.faces for it in campaign.progress.rolls if it.id == rolls[1].id] == [[face]]


def test_notes_outlive_the_turns_that_they_were_written_in(campaign):
    campaign.note("This week")
    campaign.undo()
    campaign.note("The week before")
    answer_sensibly(campaign)
    assert notes(campaign) == ["The week before", "This week"]


def test_a_note_keeps_its_text_but_not_its_controls(campaign):
    campaign.note("caf\udce9\0 'x'); DROP TABLE notes;\r\n星")
    assert notes(campaign) == ["caf\ufffd 'x'); DROP TABLE notes;\n星"]


@pytest.mark.parametrize(
    ("text", "cause"), [(" \0\n", "empty"), ("x" * (LONGEST_NOTE + 1), "at most")], ids=len
)
def test_a_note_has_limits(campaign, text, cause):
    with pytest.raises(Refused, match=cause):
        campaign.note(text)


def test_a_name_is_one_short_line(campaign):
    campaign.rename(" The\n\udce9\0 Reach ")
    assert campaign.name == "The \ufffd Reach"
    for name in ("", "x" * 201):
        with pytest.raises(Refused, match="needs a name"):
            campaign.rename(name)


def test_a_rule_that_raises_leaves_the_campaign_playable(path, monkeypatch):
    def broken(table):
        table.now.balances.clear()
        raise ZeroDivisionError("oops")

    before = exported(path)
    monkeypatch.setitem(STEPS, "bills.upkeep", Step("bills.upkeep", broken))
    with Campaign.open(path) as campaign:
        with pytest.raises(Refused, match=r"bills\.upkeep could not be finished .*oops"):
            campaign.auto_weeks(1)
        assert as_json(campaign) == before
        while campaign.question.id != FAULT and len(campaign.journal.weeks()) == 6:
            answer_sensibly(campaign)
    with Campaign.open(path) as campaign:
        assert campaign.question.id == FAULT
        assert campaign.look().now.balances
        campaign.answer(None, "skip")
        monkeypatch.undo()
        campaign.auto_weeks(1)
        assert len(campaign.journal.weeks()) > 6


def test_autoplaying_many_weeks_at_once_is_the_same_as_one_at_a_time(tmp_path):
    played = []
    for name, runs in (("once", [12]), ("apart", [1] * 12)):
        with Campaign.open(new_campaign(tmp_path / name, ship="free-trader")) as campaign:
            for weeks in runs:
                campaign.auto_weeks(weeks)
            played.append(([*campaign.history.everything()], campaign.journal.lines(), campaign.turn))
    assert played[0] == played[1]


@pytest.mark.parametrize("ship", ["", "free-trader"])
@pytest.mark.thorough
def test_leaving_autoplays_questions_unworded_changes_nothing_that_happens(tmp_path, ship):
    played = []
    for name in ("unworded", "worded"):
        with Campaign.open(new_campaign(tmp_path / name, ship=ship, party=2)) as campaign:
            if name == "unworded":
                campaign.auto_weeks(16)
            else:
                with transaction(campaign.db):
                    for _ in range(16):
                        campaign.perform(Act(mode="week"))
            things = [it for it in campaign.history.everything() if not it[0].startswith(Deck.KIND)]
            played.append((things, campaign.journal.lines(), campaign.question))
    assert played[0] == played[1]
