"""Holding the game to its word: the odds and sums that a player read are those thrown and paid.

It reads an option as a player does, and knows nothing of how the rules made it.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from offtime.engine.play_table import OWN_DICE
from offtime.engine.turn import ROLLS_KEPT
from offtime.model.dice import chance
from offtime.model.records import Movement
from offtime.rules.core.tasks import percent

ODDS = re.compile(r"(?:^| · )(\d+%)(?: for [^:]+)?: ")
PRICE = re.compile(r"(?:^| · )Costs Cr([\d,]+)( if [^·]*)?(?= · |$)")
PAYS = re.compile(r"(?:^| · )Pays Cr([\d,]+)")


def sums_in(text):
    return [int(it.replace(",", "")) for it in re.findall(r"Cr([\d,]*\d)", text)]


@dataclass
class Promise:
    words: str
    thrown_before: set
    odds: str = ""
    sums: list = field(default_factory=list)
    """Each with whether it holds only if the throw is made."""
    most: int = 1
    """How many may be sold at that price."""
    made: bool = True
    moved: list = field(default_factory=list)


class Promises:
    def __init__(self):
        self.open = {}
        """By the place of the step that made each."""
        self.kept = Counter()

    def note(self, progress, answer):
        question, place = progress.question, progress.agenda[0].place
        if question.id == OWN_DICE:
            return
        option = next(it for it in question.options if it.id == answer.option)
        promise = self.open[place] = Promise(f"{question.id}: {option}", {it.id for it in progress.rolls})
        promise.odds = "".join(ODDS.findall(option.hint)[:1])
        if question.step == "passage.choose" and answer.option.startswith("ship"):
            shown = [it.choices[answer.values[it.id]] for it in option.fields]
            costs = sums_in(" ".join([*shown, option.facts["Your goods"]]))
            promise.sums = [(-it, False) for it in costs]
        elif question.id == "ship.sell" and answer.option == "yes":
            promise.sums = [(sums_in(question.help)[-1], False)]
        elif answer.option.startswith("buy:"):
            promise.sums = [(-sums_in(option.hint)[0] * int(answer.values.get("quantity", 1)), False)]
        elif answer.option.startswith("sell:") and option.label.startswith("Sell"):
            promise.sums = [(it, False) for it in sums_in(option.hint)[:1]]
            promise.most = sums_in("Cr" + option.label.split()[1])[0] if "each" in option.hint else 1
        elif question.scene and "fight" not in option.hint.lower():
            promise.sums = [(-sums_in(it[0])[0], bool(it[2])) for it in PRICE.finditer(option.hint)]
            promise.sums += [(sums_in(it[0])[0], True) for it in PAYS.finditer(option.hint)]

    def check(self, progress, records):
        for place, promise in [*self.open.items()]:
            promise.moved += [it for it in records if isinstance(it, Movement)]
            self._check_odds(place, promise, progress.rolls)
            if all(it.place != place for it in progress.agenda):
                del self.open[place]
                assert not promise.odds or len(progress.rolls) == ROLLS_KEPT, f"never thrown: {promise.words}"
                self._check_sums(promise)
            elif progress.question.id != OWN_DICE and len(progress.agenda[0].answers) == 0:
                # Something changed before it could be kept, and the player has been asked again.
                del self.open[place]

    def _check_odds(self, place, promise, rolls):
        fresh = (it for it in rolls if it.id.startswith(f"{place}:") and it.id not in promise.thrown_before)
        if promise.odds and (roll := next((it for it in fresh if it.target is not None), None)) is not None:
            needed = roll.target - sum(dm.value for dm in roll.dms)
            assert percent(chance(needed, roll.dice, under=roll.under)) == promise.odds, (promise.words, roll)
            promise.odds, promise.made = "", bool(roll)
            self.kept["odds"] += 1

    def _check_sums(self, promise):
        """A sum may be shared among the party."""
        gains = [it.amount for it in promise.moved if it.amount > 0]
        shared = {sum(gains[a:b]) for a in range(len(gains)) for b in range(a, len(gains) + 1)}
        for amount, if_made in promise.sums:
            if amount and (promise.made or not if_made):
                paid = {*shared, *(it.amount for it in promise.moved)}
                assert paid & {amount * n for n in range(1, promise.most + 1)}, promise
                self.kept["sums"] += 1
