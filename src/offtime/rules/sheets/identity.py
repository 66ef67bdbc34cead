"""Who somebody is: the name, title, careers and ranks among a sheet's opening words."""

import re
from dataclasses import dataclass, field

from offtime.model.career import OFFICER, Service, grade_of
from offtime.model.character import Pronoun
from offtime.rules.sheets.facts import Fact, number
from offtime.rules.sheets.lexicon import OTHER, Lexicon

LONGEST_CAREER = 4
LONGEST_NAME = 8
"""Both in words. A longer name needs its heading."""
UNDER_HEADING = 2
_GRADE = re.compile(r"(?<![\w-])(?:([EO])-?([0-9]|10)|IS-?(1[0-8]|[1-9]))(?![\w-])")
_RANK_NUMBER = re.compile(r"(?i)\brank:? ?([0-9])\b")
_NICKNAME = re.compile(r"(?<!\S)(\S*[a-z]) \(([A-Z][a-z]+)\)(?= [A-Z][a-z])")
_JOINED = re.compile(r"(?<=\b[Ee][Xx])-|(?<=[a-z]\.)(?=[A-Z][a-z])|(?<=[a-z])[-,;](?=[0-9]$)|:")


@dataclass
class Stint:
    """One career, as far as the sheet tells it."""

    career: str = ""
    force: str = ""
    branch: str = ""
    rank: str = ""
    grade: int = 0
    terms: int | None = None
    half_term: bool = False
    listed: bool = False
    """It stood under a heading for careers."""
    typed: list[str] = field(default_factory=list)

    def service(self) -> Service:
        details = {it: getattr(self, it) for it in ("force", "branch", "rank", "grade")}
        return Service(career=self.career or OTHER, terms=self.terms or 0, **details)


@dataclass
class Candidate:
    """Words that may be the name."""

    words: str
    line: int
    weight: int
    """`UNDER_HEADING`; 1 before a UPP or after a title or a rank; and otherwise 0."""
    turned: bool = False
    """It was written family name first."""


def is_service(lex: Lexicon, text: str) -> bool:
    """Whether the words are all careers, ranks and titles."""
    trial = Identity(lex)
    return len(text.split()) <= 2 * LONGEST_NAME and not (
        trial.read(text, 0, 0) or trial.names or trial.figures
    )


def is_numbered(rank: str) -> bool:
    """`Rank 3` gives way to a title."""
    return not rank or bool(_RANK_NUMBER.fullmatch(rank))


def without_grade(text: str) -> tuple[str, int]:
    """The words round a code such as `E4` or `(IS-12)`, and its grade. With none, that is 0."""
    found = _GRADE.search(text)
    if not found:
        return text, 0
    scouts = int(found[3] or 0)
    grade = scouts + (scouts >= OFFICER) if found[3] else grade_of(found[1] + found[2])
    return text.replace(f"({found[0]})", "").replace(found[0], " ").strip(), grade


class Identity:
    """The methods that take a sheet's words return those that could be nothing here."""

    def __init__(self, lex: Lexicon) -> None:
        self.stints: list[Stint] = []
        self.names: list[Candidate] = []
        self.titles: list[str] = []
        self.pronoun: Pronoun | None = None
        self.hinted: Pronoun = "they"
        """The pronoun that a title suggests."""
        self.worn: list[tuple[str, str]] = []
        """The ranks that stood with the name, each as typed and in full."""
        self.figures: list[str] = []
        """Bare numbers, of which one may be the age."""
        self.unused: list[str] = []
        """Words such as `retired`, which no sheet here has a place for."""
        self.said = ""
        """What gave the pronoun."""
        self._lex = lex
        self._stint: Stint | None = None

    @property
    def stint(self) -> Stint:
        """The one that is being told of."""
        return self._stint or self._begin()

    def read(self, text: str, line: int, weight: int, *, has_terms: bool = False) -> list[str]:
        """Words under no heading, or under that of the name. `has_terms` says that `3 terms` follows."""
        strays = []
        text = _NICKNAME.sub(self._nicknamed, text)
        # A wide gap before a career ends the name.
        text = re.sub(
            r"\s{2,}(?=(\w+)\s*$)", lambda it: ")" if self._lex.key(it[1]) in self._lex.careers else " ", text
        )
        for bracket, chunk in re.findall(r"([(\[]?)([^()\[\]]+)", text):
            words = _JOINED.sub(" ", self._after_codes(chunk)).strip(" -/,").split()
            if self._is_waiting and re.fullmatch(" [1-9] *", chunk):
                self.terms(Fact("terms", words[0], words[0]))
                continue
            # In `Scholar (Physician)`, the second is no career.
            is_branch = bracket and self._is_waiting and self._is_other_career(chunk)
            rest = words if is_branch else self._after_titles(words, has_terms=has_terms and not bracket)
            left = " ".join(rest)
            if not re.search(r"\w", left):
                continue
            if bracket and self._stint and self._stint.career and not self._stint.branch:
                self._stint.branch = left
                self._stint.typed.append(f"({left})")
            elif has_terms and not bracket and self._is_new_career(rest):
                self.career(left)
            elif bracket or not self._name(rest, line, max(weight, rest != words[: len(rest)])):
                strays.append(left)
        return strays

    def given(self, name: str) -> None:
        """Words that are known to be the name, with at most some titles and ranks before it."""
        words = name.split()
        while length := self._title_or_rank(words[:-1], is_worn=True):
            del words[:length]
        self.names.append(Candidate(" ".join(words), -1, UNDER_HEADING))

    def record(self, text: str) -> None:
        """The head of a career as we print it: `Imperial Navy, Gunnery: Lieutenant (O3), 4 terms`."""
        where, _, rest = text.partition(": ")
        career, _, branch = where.partition(", ")
        self._begin().branch = branch
        self.career(career)
        terms = re.search(r"(?:^|, )(([0-9]{1,3}) terms?)$", rest)
        self.rank(rest[: terms.start()] if terms else rest)
        self.terms(Fact("terms", terms[1], terms[2]) if terms else Fact("terms", "", "0"))

    def listed_career(self, text: str, line: int, *, has_terms: bool) -> list[str]:
        """Under its heading, a career may be anything: `Warden (Enforcer)`, `army (Major, 5 terms)`."""
        if terms := re.search(r"(?<=\)) ([0-9])$", text):
            text = text[: terms.start()]
        name, _, within = (it.strip(" )]:-") for it in text.replace("[", "(").partition("("))
        words = _JOINED.sub(" ", self._after_codes(name)).split()
        if self._lex.key(name) in self._lex.careers:
            self.career(name)
        elif rest := self._after_titles(words, has_terms=True):
            if rest != words and self._stint and self._stint.career:
                self._stint.branch = " ".join(rest)
            else:
                self.career(" ".join(rest))
        self.stint.listed = True
        if terms:
            self.terms(Fact("terms", terms[1], terms[1]))
        if has_terms and within.endswith(","):
            return self.rank(within)
        return self.read(f"({within.replace(', ', ') (')})", line, 0)

    def career(self, name: str) -> None:
        key = self._lex.key(name)
        career, force = self._lex.careers.get(key, name.lower()), self._lex.forces.get(key, "")
        same = (it for it in self.stints if it.career == career and (it.terms is None or it is self._stint))
        stint = self._stint if self._stint and not self._stint.career else next(same, None)
        self._stint = stint = stint or self._begin()
        stint.career, stint.force = career, stint.force or (force if force.lower() != career else "")
        stint.typed.append(name)

    def rank(self, typed: str) -> list[str]:
        """Under its heading, a rank may be anything: `Major`, `3 (Major)`, `Boss`."""
        stint = self.stint
        text = self._after_codes(re.sub(r"^[0-9]\b(?!\w)", r"Rank \g<0>", typed))
        words = re.sub(r"[()\[\]]", " ", text).strip(" ,-/").split()
        if words and self._lex.key(words[-1]) in self._lex.fillers:
            self.unused.append(words.pop())
        if words and not is_numbered(stint.rank):
            return [typed] * (self._lex.titles.rank_at(words)[1] != stint.rank)
        if words:
            length, rank = self._lex.titles.rank_at(words)
            stint.rank = rank if length == len(words) else " ".join(words)
            stint.typed.append(" ".join(words))
        return []

    def terms(self, fact: Fact) -> None:
        stint = self.stint if self.stint.terms is None else self._begin()
        stint.terms, stint.half_term = number(fact.value), bool(fact.more)
        stint.typed.append(fact.typed)

    def title(self, typed: str) -> None:
        self.titles.append(typed)
        pronoun = self._lex.titles.honour_at(typed.split()[:1])[1]
        self.hinted = self.hinted if pronoun == "they" else pronoun

    def _begin(self) -> Stint:
        self._stint = Stint()
        self.stints.append(self._stint)
        return self._stint

    def _nicknamed(self, found: re.Match[str]) -> str:
        """`Jo (Lucky) Marsh` has one, and `Army (Infantry) Major` has not."""
        is_career = self._lex.key(found[1]) in self._lex.careers or is_service(self._lex, found[2])
        return found[0] if is_career else f"{found[1]} “{found[2]}”"

    @property
    def _is_waiting(self) -> bool:
        """A career has been named, but not its terms."""
        return bool(self._stint and self._stint.career and self._stint.terms is None)

    def _is_other_career(self, text: str) -> bool:
        return self._lex.careers.get(self._lex.key(text)) not in (None, *self._lex.rules.careers.services)

    def _is_new_career(self, words: list[str]) -> bool:
        """`Smuggler (3 terms)` is one, if the name is known and no other career waits for its terms."""
        return not self._is_waiting and any(it.weight or not words[1:] for it in self.names)

    def _after_codes(self, text: str) -> str:
        if found := _GRADE.search(text):
            text, self.stint.grade = without_grade(text)
            self.stint.typed.append(found[0])
        if found := _RANK_NUMBER.search(text):
            self.stint.rank = self.stint.rank or f"Rank {found[1]}"
            self.stint.typed.append(found[0])
            text = text.replace(found[0], " ")
        return text

    def _after_titles(self, words: list[str], *, has_terms: bool) -> list[str]:
        """What is left between the words that stand before a name, and those straight after one."""
        lex = self._lex
        while words and (length := self._take(words, has_terms=has_terms)):
            words = words[length:]
        for start in range(1, min(len(words), LONGEST_NAME)):
            key, tail = lex.key(words[start]), " ".join(words[start:])
            # Jo Merchant and Ana Major have family names.
            is_career = lex.careers.get(key) in lex.rules.careers.services and (start > 1 or words[2:])
            is_said = len(key) > 3 and key in lex.pronouns and start > 1
            if (is_career or is_said or key in lex.fillers) and is_service(
                lex, re.sub(r" [0-9]{2}$", "", tail)
            ):
                return words[:start] + self._after_titles(words[start:], has_terms=has_terms)
        if words and words[-1].isdecimal() and len(words[-1]) == 2:
            self.figures.append(words[-1])
            return words[:-1]
        return words

    def _take(self, words: list[str], *, has_terms: bool) -> int:
        """How many of the first words were understood."""
        lex, first = self._lex, self._lex.key(words[0])
        if first in lex.pronouns and (not words[1:] or len(first) > 3):
            self.pronoun, self.said = lex.pronouns[first], words[0]
            return 1
        if words[0].replace(",", "").isdecimal():
            self.figures.append(words[0])
            return 1
        served = self._career_at(words)
        if served and (has_terms or not lex.titles.honour_at(words)[0]):
            self.career(" ".join(words[:served]))
            if re.fullmatch("[0-9]", terms := " ".join(words[served:])):
                self.terms(Fact("terms", terms, terms))
                return len(words)
            return served
        if first in lex.fillers and self._is_filler(words):
            self.unused.append(words[0])
            return 1
        return self._title_or_rank(words, is_worn=False)

    def _is_filler(self, words: list[str]) -> bool:
        """An Li is a name, where an army major is not."""
        rest = words[1:]
        if not rest or len(words[0]) > 3 or words[0].lower() == "ex":
            return True
        return (
            bool(self._career_at(rest) or self._lex.titles.rank_at(rest)[0])
            or self._lex.key(rest[0]) in self._lex.fillers
        )

    def _title_or_rank(self, words: list[str], *, is_worn: bool) -> int:
        """A rank straight after a career is that career's."""
        titles, stint = self._lex.titles, self._stint
        if length := titles.honour_at(words)[0]:
            self.title(" ".join(words[:length]))
            return length
        length, rank = titles.rank_at(words)
        typed = " ".join(words[:length])
        if length and not is_worn and stint and stint.career and is_numbered(stint.rank):
            stint.rank = rank
            stint.typed.append(typed)
        elif length:
            self.worn.append((typed, rank))
        return length

    def _career_at(self, words: list[str]) -> int:
        """Hunter Voss is no hunter, though Hunter Ana Voss is. A Scout Leader's career is already known."""
        lex = self._lex
        played = lex.rules.careers.services
        own = played.get(self._stint.career) if self._stint else None
        if own and lex.titles.rank_at(words)[1] in own.officers:
            return 0
        for length in range(min(len(words), LONGEST_CAREER), 0, -1):
            career, rest = lex.careers.get(lex.key(" ".join(words[:length]))), words[length:]
            is_surname = len(rest) == 1 and rest[0].isalpha() and not lex.titles.rank_at(rest)[0]
            if career and (career in played or not is_surname):
                return length
        return 0

    def _name(self, words: list[str], line: int, weight: int) -> bool:
        lex, text = self._lex, " ".join(words)
        last = self.names[-1] if self.names and self.names[-1].line == line else None
        if last and lex.titles.is_suffix(text):
            last.words += f", {text}"
            return True
        small = sum(word.islower() for word in words)
        is_label = len(words) > LONGEST_NAME or "=" in text or lex.not_names & {*map(lex.key, words)}
        if weight < UNDER_HEADING and (is_label or (not weight and (small > 2 or re.search("[0-9]", text)))):
            return False
        if last and " " not in last.words and not small and len(words) < 3:
            last.words, last.turned = f"{text} {last.words}", True
        else:
            self.names.append(
                Candidate(text if lex.titles.is_suffix(words[-1]) else text.rstrip(". "), line, weight)
            )
        return True
