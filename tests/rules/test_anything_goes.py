"""The rules under a player who does anything at any time."""

import pytest

from offtime.engine.entities import to_json
from offtime.engine.steps import THROW_KINDS, Call
from offtime.model.story import Cast, Story
from offtime.model.thread import Thread
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import open_thread
from tests.monkey import Monkey
from tests.playing import Game, traveller

ADA = {"id": "c2", "name": "Ada Quill", "pronoun": "they"}


@pytest.mark.parametrize(
    ("seed", "uwp", "cash", "own_dice"),
    [(1, "X000000-0", -500, []), (2, "A8879AF-F", 900_000, []), (3, "B200500-B", 0, [*THROW_KINDS])],
)
def test_no_answer_or_aside_breaks_a_week(seed, uwp, cash, own_dice):
    game = Game(traveller(), traveller(**ADA), cash=cash, uwp=uwp, seed=seed, own_dice=own_dice)
    Monkey(game, seed).play(weeks=4)


COLLIDING = """
[stories.bet]
on = "landfall"
needs = ["fact.never"]
aim = "Settle a bet with {person}"
cast.person = "gambler"
wait = { days = "9", within = "1", at = "here", call = "Settle up" }
ways.play = { label = "Play", by = ["Int"], price = 20, won.gain = 50, lost.days = "2D" }
ways.shrug = { label = "Shrug" }

[stories.feud]
on = "landfall"
needs = ["fact.never"]
aim = "Somebody wants {person} dead"
cast.person = "gambler"
wait.days = "16"
ways.warn = { label = "Warn them", by = ["Soc"], won.days = "1D+6", lost.fate.person = "dies" }
"""


class Harried(Monkey):
    """Every few weeks, four deadlines are made to fall on one day. One can kill whom the others need."""

    harried = 0

    def move(self):
        if self.week > self.harried:
            self.harried += 4
            self.collide()
        super().move()

    def collide(self):
        with self.game.arranging() as table:
            cast = Cast(keys={"person": stranger(table, "gambler").key})
            open_thread(table, Thread(text="Post a letter", due=table.now.day + 16))
        stories = (Story(plot=it, cast=cast) for it in ("bet", "feud", "bet"))
        self.game.progress.agenda[1:1] = [Call("story.begin", {"story": to_json(it)}) for it in stories]


@pytest.mark.parametrize(("seed", "ship"), [(1, False), (2, True)])
def test_half_a_year_of_colliding_deadlines_keeps_every_promise(seed, ship):
    game = Game(traveller(), traveller(**ADA), cash=60_000, seed=seed, packs={"p": COLLIDING})
    monkey = Harried(game.run("ship.start_with", design="free-trader") if ship else game, seed, asides=0.03)
    game.records.clear()
    monkey.play(weeks=26)
    assert min(monkey.promises.kept["odds"], monkey.promises.kept["sums"]) >= 3
    assert sum(it.plot in ("bet", "feud") for it in game.table.all(Story) if it.status != "open") >= 12


@pytest.mark.parametrize(
    ("step", "args"),
    [
        ("shop.buy", {}),
        ("shop.sell", {}),
        ("event.two_piles", {}),
        ("property.consider", {"place": "shed", "price": 10, "rent": 1}),
        ("healing.seek", {"drug_id": "slow_drug"}),
    ],
)
def test_a_traveller_who_has_left_does_not_act(step, args):
    game = Game(traveller(), traveller(**ADA)).run("party.retire").answer("apply", who="c2")
    before = game.journal
    assert (game.run(step, who_id="c2", **args).question, game.journal) == (None, before)


def test_an_aside_that_no_longer_applies_is_dropped():
    assert Game().run("scene.lose_item").question is None


def test_no_wording_comes_twice_in_a_week_while_there_is_another():
    with Game().arranging() as table:
        ways = table.rules.text("chance.patron.none")
        assert sorted(table.say("chance.patron.none") for _ in ways) == sorted(ways)
