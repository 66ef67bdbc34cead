"""The voice of a biography. It remembers what it has said, so as not to say it twice."""

from collections import Counter
from collections.abc import Iterable

from offtime.engine.bulk import BulkTable
from offtime.engine.table import Table
from offtime.model.career import Gain
from offtime.model.character import Character
from offtime.model.settings import Settings
from offtime.rulebook.prose import plural
from offtime.rulebook.schemas.careers.skills import RAISES
from offtime.rules.careers.tally import gains_in_order

ENOUGH_SKILLS = 2
"""In a life, and one more for each career."""
_UNITS = (
    "no one two three four five six seven eight nine ten"
    " eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)


class Narrator(BulkTable):
    """Wordings are drawn on a stream of the traveller's own, so a life always reads the same."""

    one_of = Table.one_of

    def __init__(self, who: Character, settings: Settings) -> None:
        # Nothing here changes in play.
        super().__init__(f"{who.homeworld} {who.youth and sorted(who.youth.scores.items())}", settings)
        self.who = who
        self.learned = _by_skill(gains_in_order(who))
        """Half levels, over the whole record."""
        self.rank = ""
        """The last that was named."""
        self.looked_ahead = False
        """The last year told ended in what came of it later, so the next cannot be dated from it."""
        self._said: set[str] = set()

    def sentence(self, key: str, /, **slots: object) -> str:
        return self.say(f"biography.{key}", who=self.who, **slots)

    def words(self, group: str, name: str, /, **slots: object) -> str:
        """For mid-sentence. Whatever a house rule or another program has added gets the group's `other`."""
        key = name if self.has_words(group, name) else "other"
        return self.phrase(f"biography.{group}.{key}", who=self.who, name=name, **slots)

    def has_words(self, group: str, name: str) -> bool:
        return bool(self.rules.text(f"biography.{group}.{name}"))

    def times(self, number: int) -> str:
        return self.words("times", str(number), count=spelt(number))

    def is_new(self, subject: str) -> bool:
        """True the first time that it is asked."""
        new = subject not in self._said
        self._said.add(subject)
        return new

    @property
    def has_told_enough_skills(self) -> bool:
        return len(self._said & self.learned.keys()) >= ENOUGH_SKILLS + len(self.who.careers)

    def new_skill(self, gains: Iterable[Gain], least: int = 2) -> str:
        """Of those with `least` half levels here, the one that came to most, as something that one can do."""
        skills = [it for it, halves in _by_skill(gains).items() if halves >= least]
        skills.sort(key=self.learned.__getitem__, reverse=True)
        return next((self.words("skill", it) for it in skills if self.is_new(it)), "")


def _by_skill(gains: Iterable[Gain]) -> Counter[str]:
    halves: Counter[str] = Counter()
    for gain in gains:
        if gain.skill not in RAISES:
            halves[gain.skill] += gain.halves
    return halves


def spelt(number: int) -> str:
    units = _UNITS.split()
    if number < len(units):
        return units[number]
    return f"{units[20]}-{units[number - 20]}" if number < 30 else str(number)


def counted(number: int, noun: str) -> str:
    return f"{spelt(number)} {noun if number == 1 else plural(noun)}"
