"""A player who takes any option, types any valid value, and starts asides at the worst moments."""

from collections import Counter
from contextlib import suppress
from random import Random

from offtime.model.calendar import date
from offtime.model.character import Character
from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.model.now import Week
from offtime.model.records import Entry, Movement
from offtime.model.thread import Thread
from offtime.rules import game
from tests.promises import Promises

MOST_ANSWERS_A_WEEK = 3000


class Monkey:
    def __init__(self, played, seed, *, asides=0.1):
        self.game, self.random, self.asides = played, Random(seed), asides
        self.purses = Counter(played.table.now.balances)
        self.gone = set()
        self.day, self.closed, self.promises = 0, {}, Promises()

    def play(self, weeks):
        self.check(self.game.run("week.box", number=1).records)
        for week in range(weeks):
            for _ in range(MOST_ANSWERS_A_WEEK):
                if self.week > week + 1:
                    break
                self.move()
            else:
                raise AssertionError(f"the week never ends, at {self.game.question.id}")

    def move(self):
        played, before = self.game, len(self.game.records)
        asides = game.asides(played.table) if self.random.random() < self.asides else []
        if asides and len(played.progress.agenda) < 12:
            played.interrupt(self.random.choice(asides).step)
        else:
            self.answer(played.question)
        self.check(played.records[before:])

    def answer(self, question):
        """An answer of its own may be refused, but the default may not."""
        # Left to it, the monkey would spend its time on careers for a party of twelve.
        if self.random.random() < (0.1 if question.id == "week.assemble" else 0.7):
            option = self.random.choice(question.options)
            typed = {field.id: self.value(field) for field in (*question.fields, *option.fields)}
            with suppress(Refused):
                return self.give(question.read(option.id, typed))
        return self.give(
            question.read(self.random.choice([question.default, question.auto or question.default]))
        )

    def give(self, answer):
        turn, was = self.game._turn(), self.game.progress
        turn.answer(answer)
        self.game._play(turn, game.attentive)
        self.promises.note(was, answer)

    def value(self, field):
        pick, now = self.random.choice, self.now
        match field.kind:
            case "select":
                return pick([*field.choices])
            case "number" | "credits":
                least = field.least or 0
                most = least + 5000 if field.most is None else field.most
                return str(pick([field.default, least, min(least + 2, most), min(most, 400)]))
            case "dice":
                return " ".join(str(self.random.randint(1, most)) for most in read_dice(field.dice).sides)
            case "date":
                return date(now.day + pick([-9, 0, 1, 30]))
            case "hex":
                return pick([now.hex, "1909", "0101"])
        return pick([field.default, field.default, "rifle", "Zoë {who}"])

    def check(self, records):
        table = self.game.table
        self.now, self.week = table.now, table.get(Week).number
        for movement in (it for it in records if isinstance(it, Movement)):
            assert movement.account not in self.gone, movement
            self.purses[movement.account] += movement.amount
        assert self.purses == Counter(table.now.balances)
        self.promises.check(self.game.progress, records)
        self.check_time(table, records)
        everyone = table.all(Character)
        for who in everyone:
            assert all(item.quantity > 0 for item in who.kit), who.kit
            assert who.alive or who.id not in table.now.party
        self.gone = {it.id for it in everyone if it.id in self.purses and it.id not in table.now.party}

    def check_time(self, table, records):
        """Dates never go back, and only the player opens a closed thread again."""
        days = [self.day, *(it.day for it in records if isinstance(it, Entry | Movement)), table.now.day]
        assert days == sorted(days), records
        self.day = table.now.day
        closed = {it.id: (it.status, it.closed) for it in table.peek_all(Thread, "done", "failed", "dropped")}
        overruled = {
            it.key for line in records if getattr(line, "kind", "") == "override" for it in line.mentions
        }
        for id, was in self.closed.items():
            assert closed.get(id) == was or f"thread:{id}" in overruled, table.find(Thread, id)
        self.closed = closed
