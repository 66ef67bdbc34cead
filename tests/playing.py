"""Playing rules in tests, in memory, with scripted dice."""

from contextlib import contextmanager
from pathlib import Path

from offtime.campaign.create import create
from offtime.engine.entities import MemoryStore, from_json, to_json
from offtime.engine.steps import Call, Progress
from offtime.engine.turn import Turn, attentive
from offtime.model.calendar import read_date
from offtime.model.character import STATS, Character
from offtime.model.ehex import value_of
from offtime.model.now import Now, Week
from offtime.model.records import Entry, Movement
from offtime.model.settings import Settings
from offtime.model.world import Sector, World
from offtime.rules import game

SHARED = Path(__file__).parents[2] / "shared"
FIRST_DAY = read_date("002-1105")
EMPTY_JUMPS = {"empty-jumps.toml": "week.on_jump = []\nweek.with_time_in_jump = []"}
"""A pack for tests of what comes before and after a jump."""


def traveller(id="c1", name="Judson Deathdancer", upp="777777", **details):
    scores = {stat: value_of(digit) for stat, digit in zip(STATS, upp, strict=True)}
    details = {"pronoun": "he", "age": 30, "birthday": FIRST_DAY + 300, **details}
    return Character(id=id, name=name, scores=scores, **details)


def cluster(uwp="A788855-C"):
    """A made-up sector of five worlds. Play starts at 1910, which has this UWP."""
    return [
        Sector(name="Testing Reach"),
        World(id="1910", name="Neu Regari", uwp=uwp, pbg="703"),
        World(id="1909", name="Harrow", uwp="C566643-8", pbg="201"),
        World(id="2010", name="Cinder", uwp="B200577-B", pbg="410"),
        World(id="1911", name="Tallow", uwp="D674431-5", pbg="302"),
        World(id="2111", name="Far Anchor", uwp="A8879A9-D", pbg="114"),
    ]


def new_campaign(path, *, seed=1, party=1, **options):
    """A campaign file on the cluster, ready at box 1."""
    create(path, name="Test", seed=seed, entities=cluster(), start="1910", party=party, **options)
    return path


class Game:
    """A game that passes through JSON at every answer, as a campaign file does.

    `dice` are faces for the dice that the player sees, in order; once they run out, and for sparks and
    secret rolls, dice derive from the seed. A rule that raises fails the test.
    """

    def __init__(self, *party, cash=10_000, uwp="A788855-C", entities=(), seed=1, **settings):
        party = party or (traveller(),)
        now = Now(
            day=FIRST_DAY,
            hex="1910",
            party=[who.id for who in party],
            balances={who.id: cash for who in party},
            counters={"c": len(party)},
        )
        self.store = MemoryStore([now, Week(number=1), *cluster(uwp), *party, *entities])
        self.settings = Settings(**settings)
        self.seed = seed
        self.progress = Progress([])
        self.records = []
        self.dice = []
        """Scripted faces that no finished step has used yet."""

    def run(self, step, *, dice=(), policy=attentive, **args):
        """Run a step, by name, and what follows from it, until a question or the end of the agenda."""
        assert step in game.steps()
        self.progress = Progress([Call(step, args)], self.progress.week, self.progress.begun)
        self.dice = list(dice)
        return self._play(self._turn(), policy)

    def answer(self, option=None, *, dice=(), policy=attentive, **typed):
        """Take an option, or the default. `dice` are added to the script."""
        self.dice += dice
        turn = self._turn()
        typed = {name: str(value) for name, value in typed.items()}
        turn.answer(self.question.read(option or self.question.default, typed))
        return self._play(turn, policy)

    def interrupt(self, step, **args):
        """Start an aside, with the open question left waiting."""
        turn = self._turn()
        turn.interrupt(Call(step, args))
        return self._play(turn, attentive)

    def auto_weeks(self, weeks):
        for _ in range(weeks):
            if not self.progress.agenda:
                self.progress.agenda.append(Call("week.box", {"number": 1}))
            turn = self._turn()
            game.play_week(turn)
            self._save(turn)
        return self

    @contextmanager
    def arranging(self):
        """A Table whose changes are kept, for setting a test up or calling a rule that asks nothing."""
        turn = self._turn()
        table = turn.table()
        yield table
        turn._entities.keep()
        self.store.apply(turn.changes)
        self.records += table.records

    @property
    def table(self):
        """For reading."""
        return self._turn().table()

    @property
    def question(self):
        return self.progress.question

    @property
    def options(self):
        return [option.id for option in self.question.options]

    @property
    def who(self):
        return self.table.get(Character, "c1")

    @property
    def cash(self):
        return self.table.ledger.balance("c1")

    @property
    def entries(self):
        return [record for record in self.records if isinstance(record, Entry)] + self.progress.lines

    @property
    def journal(self):
        return "\n".join(entry.text for entry in self.entries)

    @property
    def ledger(self):
        return [record for record in self.records if isinstance(record, Movement)]

    def _turn(self):
        return Turn(self.store, self.progress, seed=self.seed, settings=self.settings, script=self.dice)

    def _play(self, turn, policy):
        turn.play(policy)
        self._save(turn)
        return self

    def _save(self, turn):
        if turn.fault:
            raise turn.fault
        self.store.apply(turn.changes)
        self.records += turn.records
        self.progress = from_json(Progress, to_json(turn.progress))
        self.dice = turn.script
