"""Sorting a sheet's parts into facts, skills, possessions, a name and notes, in whatever order they come."""

import re

from offtime.rules.sheets.facts import Fact, has_profile, scores_in
from offtime.rules.sheets.identity import Identity, is_service
from offtime.rules.sheets.lexicon import Lexicon
from offtime.rules.sheets.parts import LISTS, PROSE, Part
from offtime.rules.sheets.skills import Skill, meanings, skills_in
from offtime.rules.sheets.things import Thing, things_in
from offtime.rules.sheets.tokens import LONGEST_ENTRY, SCORES, Setting, Token, tokens_in, unquoted

FIGURES = ("upp", "age", "terms", "cash", "pension", "debt", "bounty")
"""The headings whose own word, put before the value, makes a fact of it."""
TAKEN_WHOLE = (
    "surname",
    "homeworld",
    "schooling",
    "halves",
    "wounds",
    "tas",
    "ship",
    "title",
    "pronoun",
    "branch",
)
SENTENCE = 4
"""This many small words that we do not know make one."""

_NO_ENTRY = re.compile(r"[^():]+: \D|(?i:no) ")


class Scan:
    """What a sheet holds, as yet unjudged."""

    def __init__(self, lex: Lexicon, parts: list[Part]) -> None:
        self.lex = lex
        self.identity = Identity(lex)
        self.facts: list[Fact] = []
        self.skills: list[Skill] = []
        self.things: list[Thing] = []
        self.labelled: list[Part] = []
        """Those under a heading that is `TAKEN_WHOLE`."""
        self.notes: list[Part] = []
        self.strays: list[str] = []
        head = next((line for line, part in enumerate(parts) if _gives_scores(lex, part)), -1)
        for line, part in enumerate(parts):
            self._read(part, line, is_head=line <= head and not self.skills)

    def _read(self, part: Part, line: int, *, is_head: bool) -> None:
        heading, text = part.heading, unquoted(part.text.strip(" \t,;"))
        if heading in (*PROSE, "other"):
            self.notes.append(part)
        elif heading == "given name":
            self.identity.given(part.text)
        elif heading == "record":
            self.identity.record(text)
        elif not text or (heading and self.lex.key(text) in self.lex.nothing):
            return
        elif heading in TAKEN_WHOLE:
            self.labelled.append(part._replace(text=text))
        elif heading in FIGURES:
            self._figure(part._replace(text=text), line)
        else:
            wants_career = not self.skills and not any(it.career for it in self.identity.stints)
            tokens = tokens_in(self.lex, text, Setting(heading, is_head, wants_career))
            if (not heading and _is_prose(self.lex, tokens)) or (
                heading and _is_foreign(self.lex, part, tokens)
            ):
                self.strays.append(part.raw.strip())
            else:
                self._keep(tokens, heading, line)

    def _figure(self, part: Part, line: int) -> None:
        heading = part.heading
        tokens = tokens_in(self.lex, f"{heading} {part.text}", Setting(heading))
        tokens = tokens[1:] if tokens[:1] == [heading] else tokens
        if tokens and isinstance(tokens[0], Fact):
            self._keep(tokens, "", line)
        elif part.labelled or not any(isinstance(it, Fact) and it.kind in SCORES for it in self.facts):
            self.facts.append(Fact(f"bad {heading}", part.raw.strip(), part.text))
        else:
            self._read(part._replace(heading=""), line, is_head=False)

    def _keep(self, tokens: list[Token], heading: str, line: int) -> None:
        kinds = {it.kind for it in tokens if isinstance(it, Fact)}
        is_kit = any(isinstance(it, Thing) for it in tokens) and kinds <= {"cash", "pension", "income"}
        is_list = heading in ("skills", "kit") or is_kit
        for place, token in enumerate(tokens):
            ahead = [it.kind if isinstance(it, Fact) else "" for it in tokens[place + 1 : place + 8]]
            if isinstance(token, Fact):
                self._fact(token, heading)
            elif isinstance(token, Skill) and _is_none(self.lex, token):
                self.strays.append(token.typed)
            elif isinstance(token, Skill):
                self.skills.append(token)
            elif isinstance(token, Thing):
                self.things.append(token)
            elif is_list and (
                heading or not _is_career(self.lex, token, tokens[max(0, place - 1) : place + 2])
            ):
                self._unlisted(token, heading)
            else:
                self._who(token, heading, line, ahead)
            is_list |= isinstance(token, Skill | Thing)

    def _fact(self, fact: Fact, heading: str) -> None:
        if fact.kind == "terms":
            self.identity.terms(fact)
        else:
            self.facts.append(
                fact._replace(kind="benefit") if (fact.kind, heading) == ("cash", "kit") else fact
            )

    def _unlisted(self, text: str, heading: str) -> None:
        """Words that we do not know, among skills or kit that we do."""
        skills, rest = skills_in(text[:LONGEST_ENTRY])
        is_denied = _NO_ENTRY.match(text) or (skills and _is_none(self.lex, skills[0]))
        if len(text) > LONGEST_ENTRY or not re.search(r"[^\W\d]", text) or is_denied:
            self.strays.append(text)
        elif heading != "kit" and skills and not rest and (heading or self.skills):
            self.skills += skills
        elif heading == "skills" or (not heading and self.lex.key(text) in self.lex.skills):
            self.skills.append(Skill(text, text.rstrip("."), None))
        else:
            self.things += things_in(self.lex, text.rstrip("."))

    def _who(self, text: str, heading: str, line: int, ahead: list[str]) -> None:
        """`ahead` are the kinds of fact that follow on the line."""
        identity, has_terms = self.identity, ahead[:1] == ["terms"]
        has_scores = any(it in SCORES for it in ahead)
        if len(text) > LONGEST_ENTRY:
            self.strays.append(text)
        elif heading == "rank":
            self.strays += identity.rank(text)
        elif heading == "career":
            self.strays += identity.listed_career(text, line, has_terms=has_terms)
        elif heading == "name":
            self.strays += identity.read(text, line, 2)
        elif has_scores or has_terms or not (self.skills or self.things) or is_service(self.lex, text):
            self.strays += identity.read(text, line, has_scores, has_terms=has_terms)
        else:
            self.strays.append(text)


def _gives_scores(lex: Lexicon, part: Part) -> bool:
    if part.heading not in ("", "name"):
        return part.heading == "upp"
    return has_profile(part.text) or any(isinstance(it, Fact) for it in scores_in(lex, part.text))


def _is_career(lex: Lexicon, text: str, around: list[Token]) -> bool:
    """Among skills or kit, `Pilot` is a rank only beside some terms."""
    has_terms = any(isinstance(it, Fact) and it.kind == "terms" for it in around)
    return is_service(lex, text) and (has_terms or any(lex.key(it) in lex.careers for it in text.split()))


def _is_none(lex: Lexicon, skill: Skill) -> bool:
    """`Middle Passage: 0` is neither a skill nor a ticket."""
    return skill.halves == 0 and lex.is_thing(skill.name) and not meanings(lex, skill)[0]


def _is_foreign(lex: Lexicon, part: Part, tokens: list[Token]) -> bool:
    """A line under a list, with a heading of its own that we do not know: `Eyes: grey`."""
    known = (it for it in tokens if isinstance(it, Thing) or (isinstance(it, Skill) and meanings(lex, it)[0]))
    is_labelled = re.match(r"[^:(),]+:(?!\s*[0-9]{1,2}\s*(?:,|$))", part.text)
    return part.heading in LISTS and not part.labelled and bool(is_labelled) and not any(known)


def _is_prose(lex: Lexicon, tokens: list[Token]) -> bool:
    """A sentence that speaks of a sum or an age gives neither, and nor does a heading that we do not know."""
    words = [it for it in tokens if isinstance(it, str) and not is_service(lex, it)]
    kinds = {it.kind for it in tokens if isinstance(it, Fact)}
    if (
        not words
        or [type(it) for it in tokens[:2]] == [Fact, Fact]
        or sum(isinstance(it, Skill | Thing) for it in tokens) > len(words)
    ):
        return False
    if tokens[0] is words[0] and re.match(r"[^:()]+:(?!\s*[0-9]$)", words[0]) and len(kinds) < 2:
        label = words[0].partition(":")[0]
        # A name may have a colon after it too.
        return not is_service(lex, label) and not (
            "upp" in kinds and label.istitle() and "seed" not in label.lower()
        )
    small = sum(word.islower() for it in words for word in it.split())
    is_wordy = small >= SENTENCE and any(len(it.split()) >= SENTENCE for it in words)
    return is_wordy and not kinds & {*SCORES} and not any(isinstance(it, Skill) for it in tokens)
