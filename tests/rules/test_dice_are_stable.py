"""Neither a copy-edit nor a cancelled aside changes the future, and the player's own dice are theirs."""

import re

import pytest
import tomli_w

from offtime.engine.play_table import OWN_DICE
from offtime.engine.steps import Call
from offtime.rulebook.book import rulebook
from offtime.rulebook.files import published
from offtime.rules import game as whole_game
from tests.playing import Game, traveller


def reworded(text):
    if isinstance(text, dict):
        return {key: reworded(inner) for key, inner in text.items()}
    if isinstance(text, list):
        return [reworded(inner) for inner in text]
    return re.sub(r"\{.*?\}|^\[light\]|([a-z]+)", lambda it: it[0] + "x" * bool(it[1]), text)


def throws(game):
    return [(roll.dice, roll.faces) for entry in game.entries for roll in entry.rolls]


@pytest.mark.parametrize("seed", [1, 2])
def test_rewording_every_text_and_title_changes_no_dice(seed):
    pack = {"text": reworded(published("text"))}
    for path, table in rulebook().sourced().items():
        if getattr(table, "id", "") == path:
            place = pack
            for key in path.split("."):
                place = place.setdefault(key, {})
            place["title"] = "Another name"
    del pack["text"]["cast"]["numbers"]
    plain, edited = (
        Game(seed=seed, packs=packs).auto_weeks(12) for packs in ({}, {"edits": tomli_w.dumps(pack)})
    )
    assert plain.journal != edited.journal
    assert len(throws(plain)) > 30
    assert throws(plain) == throws(edited)


def test_no_cancelled_aside_changes_what_comes_next():
    plain, dithering = (Game(traveller(), traveller("c2", "Ada Voss")).auto_weeks(1) for _ in range(2))
    cancelled = 0
    for aside in whole_game.asides(dithering.table):
        turn = dithering._turn()
        turn.interrupt(Call(aside.step))
        turn.play()
        ways_out = {"cancel", "leave_it"}.intersection(it.id for it in turn.progress.question.options)
        if ways_out and not turn.records:
            dithering._save(turn)
            dithering.answer(ways_out.pop(), policy=lambda question, turn: None)
            cancelled += 1
    assert cancelled > 8
    assert dithering.auto_weeks(4).journal == plain.auto_weeks(4).journal


@pytest.mark.parametrize("typed", ["14", "1 4", "1,4"])
def test_a_d66_is_asked_for_by_name(typed):
    game = Game(own_dice=["tables"]).run("event.roll")
    assert (game.question.id, "D66" in game.question.prompt) == (OWN_DICE, True)
    assert "A win at the tables" in game.answer("typed", faces=typed).journal
