from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign
from offtime.cli.terminal.keyboard import endings
from offtime.engine.steps import Call
from offtime.model.thread import Thread
from tests.campaigns import offtime
from tests.cli.test_terminal import journal, play


def test_the_note_command_says_whom_it_made(path):
    assert "person “Ysolde Varr”" in offtime("note", path, "Met [[Ysolde Varr]].").stderr


def test_a_note_is_found_edited_and_made_a_thread(path):
    shown = play(path, "n", "[[Ysolde Varr]] came.", "", "n", "Ysolde lied.", "Twice.", "Or not.", "")
    assert "It names Ysolde Varr." in shown
    play(path, "/", "Ysolde Varr", "2", "2", "", "Thrice.", "-", "Why?", "")
    assert journal(path, "note") == ["[[Ysolde Varr]] came.", "Ysolde lied.\nThrice.\nWhy?"]
    play(path, "/", "Ysolde Varr came", "1", "1", "", "", "", "")
    with Campaign.open(path) as campaign:
        assert "Ysolde Varr came." in [it.text for it in campaign.look().all(Thread, "open")]


def test_tab_finishes_a_name(path):
    with Campaign.open(path) as campaign:
        campaign.note("[[Ysolde Varr]] at [[the Brass Eel]] asked [[who paid the pilot]]")

        def after(before, word):
            return endings(before, word, lambda it: [name for _, name in campaign.names.beginning(it)])

        assert after("I met Ysol", "Ysol") == ["Ysolde Varr"]
        assert after("I met Ysolde V", "V") == ["Varr"]
        assert after("at the Brass E", "E") == ["Eel"]
        assert after("so [[who paid t", "t") == ["the pilot]]"]
        assert after("I met Zzz", "Zzz") == []


def test_one_key_asks_the_oracle(path):
    play(path, "i", "1", "Is the ship late?")
    assert any(it.startswith("“Is the ship late?” ") for it in journal(path, "event"))


def test_a_sentence_typed_at_a_form_fills_it_and_is_no_note(path):
    plan = "Swap the manifests at the night change"
    play(path, "a", "Try a plan of your own", plan, "", "", "", "", "")
    assert any(f"“{plan}”" in it for it in journal(path, "event"))
    assert journal(path, "note") == []


def test_a_sentence_typed_at_a_question_that_the_story_keeps_is_its_answer(path):
    with Campaign.open(path) as campaign:
        campaign.perform(Act(call=Call("goal.choose", {"who_id": campaign.look().now.party[0]})))
        campaign.answer(None, "own", {"purpose": "Win the Golden Ladle"})
        while campaign.question.id != "story.keep":
            campaign.answer(None, campaign.question.default)
    claim = "My porridge was fairly made that year"
    play(path, claim)
    assert journal(path, "note") == []
    assert any(claim in it for it in journal(path, "goal"))
