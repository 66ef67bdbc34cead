"""Whatever is done in whatever order, a turn always reads as it did when it was made."""

import json
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.whole_json import as_json
from offtime.engine.turn import FAULT
from offtime.model.calendar import read_date
from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.rules import game
from tests.campaigns import played_campaign
from tests.fuzzing import quickly

PICK = st.integers(0, 200)
TYPED = st.sampled_from([None, None, "3", "Cr50", "Ada\0\ud800 {who}", "", "-1", "1910", "999999999999"])


def nth(things, pick):
    return things[pick % len(things)]


class Playing(RuleBasedStateMachine):
    """The model is a list of exports, one for each turn, and a place in it."""

    def __init__(self):
        super().__init__()
        self.folder, self.files = tempfile.TemporaryDirectory(), ExitStack()
        self.path = played_campaign(Path(self.folder.name, "m.offtime"), weeks=0, party=2)
        self.reopen()
        self.turns, self.at, self.notes = [self.read()[0]], 0, []

    def teardown(self):
        self.files.close()
        self.folder.cleanup()

    def read(self):
        whole = json.loads(as_json(self.campaign))
        days = [read_date(line["date"]) for line in whole["journal"]]
        assert days == sorted(days)
        del whole["set_aside"]
        notes = sorted(line["text"] for line in whole["journal"] if line["text"].startswith("Note "))
        whole["journal"] = [line for line in whole["journal"] if line["kind"] != "note"]
        return whole, notes

    def made_a_turn(self):
        self.at += 1
        self.turns[self.at :] = [self.read()[0]]

    @rule(pick=PICK, typed=TYPED)
    def answer(self, pick, typed):
        question = self.campaign.question
        option = nth(question.options, pick)
        values = {} if typed is None else {it.id: typed for it in (*question.fields, *option.fields)[-1:]}
        with suppress(Refused):
            self.campaign.answer(self.campaign.turn, option.id, values)
            self.made_a_turn()

    @rule()
    def run_on(self):
        with suppress(Refused):
            self.campaign.run_on(self.campaign.turn)
            self.made_a_turn()

    @rule(pick=PICK, then=PICK, typed=TYPED)
    def aside_or_edit(self, pick, then, typed):
        if asides := game.asides(self.campaign.look()):
            with suppress(Refused):
                self.campaign.aside(self.campaign.turn, nth(asides, pick).step)
                self.made_a_turn()
                self.answer(then, typed)

    @rule(pick=PICK, again=st.booleans())
    def overrule(self, pick, again):
        if rolls := self.campaign.progress.rolls:
            roll = nth(rolls, pick)
            faces = () if again else [pick % most + 1 for most in read_dice(roll.dice).sides]
            with suppress(Refused):
                self.campaign.overrule(self.campaign.turn, roll.id, faces)
                self.at -= 1
                self.made_a_turn()

    @rule()
    def note(self):
        self.notes.append(f"Note {len(self.notes)}")
        self.campaign.note(self.notes[-1])

    @rule(pick=PICK)
    def note_after_an_earlier_line(self, pick):
        self.notes.append(f"Note {len(self.notes)}")
        self.campaign.note(self.notes[-1], nth(self.campaign.journal.lines(last=10), pick).place)

    @rule()
    def undo(self):
        self.at = max(0, self.at - 1)
        with suppress(Refused):
            self.campaign.undo()

    @rule()
    def redo(self):
        self.at = min(len(self.turns) - 1, self.at + 1)
        with suppress(Refused):
            self.campaign.redo()

    @rule()
    def reopen(self):
        self.files.close()
        self.campaign = self.files.enter_context(Campaign.open(self.path))

    @invariant()
    def reads_as_it_did(self):
        whole, notes = self.read()
        assert (whole, notes) == (self.turns[self.at], sorted(self.notes))
        sums = Counter()
        for movement in whole["ledger"]:
            sums[movement["account"]] += movement["amount"]
        assert sums == Counter(whole["accounts"])
        assert self.campaign.question.id != FAULT, self.campaign.question.help


TestPlaying = Playing.TestCase
TestPlaying.settings = quickly(5, stateful_step_count=25)
