import io
import json
import os
import pty
import re
import select
import signal
import subprocess
import time
from copy import deepcopy

import pytest

from offtime.campaign.campaign import Campaign
from offtime.cli.terminal.asking import ask
from offtime.cli.terminal.screen import Screen
from offtime.cli.terminal.sheets import show_party
from offtime.engine.questions import Answer, Field, Option, Question
from offtime.engine.steps import Call
from offtime.model.person import Person
from offtime.model.records import Entry, Roll
from offtime.rules.ship.crew import hired_hands
from tests.campaigns import (
    answer_sensibly,
    arrange,
    exported,
    kept,
    offtime,
    played_campaign,
    to_a_plain_week,
)
from tests.playing import Game
from tests.sailing import aboard
from tests.serving import OFFTIME, environment


def play(path, *lines):
    result = offtime("terminal", path, typed="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0
    return result.stdout


def journal(path, kind):
    return [line["text"] for line in json.loads(exported(path))["journal"] if line["kind"] == kind]


@pytest.fixture
def put(monkeypatch, capsys):
    def put(options, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        question = Question(id="q", step="", prompt="Well?", options=tuple(options), default=options[0].id)
        return ask(Screen(), question), capsys.readouterr().out

    return put


def test_fields_are_asked_until_they_make_sense(put):
    fields = (
        Field(id="who", label="Who", kind="select", choices={"c1": "Ada", "c2": "Bo"}, default="c1"),
        Field(id="sum", label="Sum", kind="credits"),
        Field(id="days", label="Days", kind="number", default="7"),
        Field(id="memo", label="Memo", default="gift", required=False),
        Field(id="why", label="Why", kind="lines"),
    )
    options = [Option(id="no", label="No"), Option(id="pay", label="Pay", fields=fields)]
    answer, out = put(options, "3", "pay", "2", "lots", "1.5k", "", "-", "one", "two", "")
    assert answer == Answer("pay", {"who": "c2", "sum": 1500, "days": 7, "memo": "", "why": "one\ntwo"})
    assert "Type a number from 1 to 2" in out
    assert "not a sum of money" in out


def test_a_long_list_is_folded_and_keeps_its_numbers(put):
    goods = [
        Option(id=f"{kind}{n}", label=f"Item {n}", group=kind) for kind in ("Guns", "Hats") for n in range(20)
    ]
    answer, out = put([Option(id="leave", label="Leave"), *goods], "hats", "22")
    folded, opened = out.split("> hats")
    assert "Guns (20) · Hats (20)" in folded
    assert "Item" not in folded
    assert opened.count("Item") == 20
    assert answer.option == "Hats0"


def test_facts_are_a_table_and_text_is_never_markup(put):
    label = "[bold]Ada[/] :rocket: \x1b[2J"
    options = [
        Option(id=id, label=label, facts={"[red]Fare": fare}) for id, fare in (("a", "Cr8"), ("b", "Cr100"))
    ]
    _, out = put(options, "")
    heading, first, second = (line.rstrip() for line in out.splitlines()[2:5])
    assert (heading[-9:], first[-3:], second[-5:]) == ("[red]Fare", "Cr8", "Cr100")
    assert len(heading) == len(first) == len(second)
    assert "[bold]Ada[/] :rocket: [2J" in out
    assert "\x1b" not in out


def test_lines_shown_in_mid_step_are_not_shown_again(capsys):
    screen, roll = Screen(), Roll("Haggle", "2D", [3, 4], 7, 7, id="1")
    screen.journal([], [Entry(0, "", "shop", "Asked."), Entry(0, "", "dice", "", (roll,))])
    screen.journal([Entry(0, "", "shop", "Asked."), Entry(0, "", "shop", "Sold.", (roll,))])
    screen.journal([Entry(0, "", "shop", "Asked.")])
    lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert lines == ["Asked.", "Haggle [3][4] = 7", "Sold.", "Asked."]


def test_enter_plays_as_the_defaults_would_and_shows_every_line(path, tmp_path):
    out = "".join(play(path, "", "q").split())
    with Campaign.open(played_campaign(tmp_path / "twin")) as twin:
        before = len(twin.journal.lines())
        twin.answer(None, twin.question.default)
        new = [line.entry.text for line in twin.journal.lines()[before:]]
    assert exported(path) == exported(tmp_path / "twin")
    assert new
    assert [text for text in new if "".join(text.split()) not in out] == []


def test_undo_redo_and_the_end_of_input(path):
    start = exported(path)
    play(path, "r")
    later = exported(path)
    play(path, "u")
    assert exported(path) == start != later
    assert "nothing to redo" in play(path, "y", "y")
    assert exported(path) == later


def test_a_note_is_kept_even_if_input_ends_in_it(path):
    play(path, "n", "One", "Two")
    assert journal(path, "note") == ["One\nTwo"]


def test_a_sentence_at_any_question_is_a_note_and_an_indent_is_kept(path):
    play(path, "It rained for most of that week.", "n", "- ships", "  - hers", "", "q")
    assert journal(path, "note") == ["It rained for most of that week.", "- ships\n  - hers"]


def adding_someone(path):
    """Returns the name of somebody already in the cast."""
    with Campaign.open(path) as campaign:
        campaign.aside(None, "edit.person", {"id": "new"})
        return campaign.look().all(Person)[0].name


def test_a_refused_form_offers_what_was_typed(path):
    rest = [""] * 7
    play(path, "1", adding_someone(path), *rest, "Owes a life.", "", "1", "Ysolde Marr", *rest, "", "q")
    with Campaign.open(path) as campaign:
        person = campaign.look().all(Person)[-1]
        assert (person.name, person.notes, kept(campaign)) == ("Ysolde Marr", "Owes a life.", [])


def test_words_left_in_a_form_are_set_aside_and_can_be_used(path):
    adding_someone(path)
    long = "word " * 500 + "end"
    out = play(path, "1", "Ysolde Marr", *[""] * 7, long, "", "1", "Ysolde Vane")
    assert "kept under Set aside (key k)" in out
    with Campaign.open(path) as campaign:
        assert kept(campaign) == ["Ysolde Vane", long, "Ysolde Marr"]
    play(path, "k", "2", "1", "k", "1", "2", "q")
    assert journal(path, "note") == [long]
    with Campaign.open(path) as campaign:
        assert kept(campaign) == ["Ysolde Marr"]


def test_it_says_when_undone_weeks_are_replaced(path):
    assert "That replaced 2 weeks of play" in play(path, "u", "u", "", "q")


def test_a_real_terminal_keeps_a_paste_a_long_line_and_a_note_cut_short(path, tmp_path):
    keyboard, terminal = pty.openpty()
    command, long = [*OFFTIME, "terminal", path], "word " * 1000 + "end"
    with subprocess.Popen(
        command,
        stdin=terminal,
        stdout=terminal,
        env=environment(tmp_path),
        # A suite that is run in the background would pass on its deafness to Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as sitting:

        def after(words, typed=""):
            shown = b""
            while not re.search(words.encode() + b".*> $", shown, re.S):
                assert select.select([keyboard], [], [], 30)[0], shown
                shown += os.read(keyboard, 2**16)
            os.write(keyboard, typed.encode())

        try:
            after("q quit", "n\n")
            after("ends it", "One\n\nq\n")
            after("One.*q", f"{long}\n")
            after("end", "\n")
            after("in the journal", "n\n")
            after("ends it", "Cut short\n")
            after("Cut short")
            # Python notices a signal only while its line editor is waiting.
            for _ in range(10):
                time.sleep(0.2)
                sitting.send_signal(signal.SIGINT)
                if select.select([keyboard], [], [], 3)[0]:
                    break
            after("Set aside", "q\n")
            assert sitting.wait(30) == 0
        finally:
            sitting.kill()
            for end in (keyboard, terminal):
                os.close(end)
    with Campaign.open(path) as campaign:
        assert (journal(path, "note"), kept(campaign)) == ([f"One\n\nq\n{long}"], ["Cut short"])


def test_what_is_typed_in_a_scene_is_a_note(path):
    with Campaign.open(path) as campaign:
        progress = deepcopy(campaign.progress)
        progress.agenda.insert(1, Call("scene.play", {"prompt": "A knock at the door."}))
        arrange(campaign, progress=progress)
    assert "A knock at the door." in play(path, "", "a man came in", "q")
    assert journal(path, "note") == ["a man came in"]


def test_stops_own_dice_and_overruling(path):
    with Campaign.open(path) as campaign:
        to_a_plain_week(campaign)
    out = play(path, "s", "99", "s", "3, 4", "o", "1", "", "7", "2", "d", "1", "5")
    assert "Type numbers from 1 to 16" in out
    assert "cannot show 7" in out
    with Campaign.open(path) as campaign:
        assert (campaign.settings.stops, campaign.settings.own_dice) == ([3, 4], ["flowchart"])
        assert (campaign.progress.rolls[0].faces, campaign.progress.rolls[0].mark) == ([5], "typed in")


def test_the_party_sheet_and_an_aside(path):
    with Campaign.open(path) as campaign:
        answer_sensibly(campaign)
        turn = campaign.turn
    out = play(path, "p", "t", "j", "?", "a", "1")
    assert "UPP: " in out
    with Campaign.open(path) as campaign:
        assert campaign.turn == turn + 1
        assert json.loads(campaign.history.act())["call"]


def test_facts_too_wide_for_columns_stand_under_their_option_with_no_sum_broken(put):
    facts = {"Freight": "Cr106,800 (82 t)", "Passengers": "Cr68,000 (4 high, 2 middle, 12 low)", "Mail": "—"}
    facts["Gamble"] = "Cr50,000 to Cr227,000, staking Cr404,000"
    _, out = put([Option(id=id, label=id, facts=facts) for id in ("Ruie", "Jenghe")], "")
    assert [out.count(f"{heading}: {fact}") for heading, fact in facts.items()] == [2, 2, 0, 2]


def test_the_party_sheet_has_each_hand_with_post_want_tie_and_loyalty(capsys):
    table = aboard().run("crew.get_acquainted").table
    show_party(Screen(), table)
    out = " ".join(capsys.readouterr().out.split())
    for hand, who in hired_hands(table):
        assert f"{hand.post.capitalize()}: {who.name}, level {hand.level}" in out
        assert f"Loyalty 0. Wants {who.want}. With " in out
        assert hand.tie in out


def test_leaving_the_market_asks_for_no_quantity(monkeypatch):
    question = Game().run("shop.market", shown=[]).question
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert ([it.id for it in question.fields], ask(Screen(), question)) == (["quantity"], Answer("leave"))


def test_a_choice_in_a_field_is_taken_by_a_part_of_its_label_that_fits_no_other(put):
    berths = {"a": "Low, by ticket", "b": "Middle, by ticket", "c": "Working, as gunner"}
    fields = (Field(id="berth", label="Berth", kind="select", choices=berths, default="a"),)
    answer, out = put([Option(id="go", label="Go", fields=fields)], "go", "ticket", "working")
    assert (answer, out.count("not one of the choices")) == (Answer("go", {"berth": "c"}), 1)
