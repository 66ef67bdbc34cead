"""What can be told by its shape wherever it stands: characteristics, an age, terms and sums of money."""

import re
from collections.abc import Callable
from typing import NamedTuple

from offtime.model.ehex import value_of
from offtime.model.errors import Refused
from offtime.model.money import read_credits
from offtime.rules.sheets.lexicon import Lexicon

COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
COUNT = f"(?:[0-9]{{1,3}}|{'|'.join(COUNTS)})"
_IS = r"\s*[:=]?\s*"
_GROUPED = r"[0-9]{1,3}(?:[,.' ][0-9]{3}(?![0-9]))+(?:\.[0-9]{1,2}(?![0-9]))?"
_DIGITS = rf"(?:{_GROUPED}|[0-9]{{1,13}}(?:\.[0-9]{{1,6}})?)"
_FIGURE = rf"{_DIGITS}(?:[km]\b)?(?![0-9a-z]|,[0-9]{{3}})"
_UNIT_FIRST = rf"-?(?:\b[km]?cr\.?|\$)\s?-?{_FIGURE}"
_UNIT_LAST = rf"(?<![\w.,])(?<!\w-)-?{_DIGITS}k?\s?(?:[km]?cr|credits?)\b(?!\.?\s?:?\s?[0-9])"
_CREDITS = f"(?:{_UNIT_FIRST}|{_UNIT_LAST})"
_SUM = rf"(?P<value>{_CREDITS}|-?(?<![\w.]){_FIGURE})"
_BIG_SUM = rf"(?![0-9]{{1,2}} \D){_SUM}"
_PER = r"\s*(?P<more>(?:/|\ba |\bper )\s?(?:year|yr|annum|month|mo)\b|annual(?:ly)?|yearly|monthly|p\.a\.?)"
_PENSION = r"(?:annual )?(?:(?:retirement )?pension|retire(?:ment|d) pay|annuity|stipend)"
_MORTGAGE = rf"(?:with )?\b(?P<value>{COUNT}) (?:years?|yrs?) (?:(?:of )?(?:the )?(?:mortgage|payments) )?"
_HALF = r"(?P<more>\.5| ?½| 1/2)?"
_NOT_A_PART = r"(?<![\w.-])(?<![0-9],)(?<!rank )(?<!cr )"
_STAT = "(?:str|dex|end|int|edu|soc)"
_SCORE = r"(?:[0-9]{1,2}|(?-i:[A-HJ]))"
_SHAPES = [
    ("paid", rf"{_MORTGAGE}paid(?: off)?"),
    ("unpaid", rf"{_MORTGAGE}(?:remaining|left|to go|to pay)"),
    ("unpaid", r"\b(?:paid off|fully paid|owned outright|free and clear)(?P<value>)"),
    ("died", r"\bdied at (?P<value>[0-9]{1,3})\b"),
    ("died", r"\b(?:age )?(?P<value>[0-9]{1,3}) at death\b"),
    ("died", r"(?:†|\bdeceased\b)(?P<value>)"),
    (
        "age",
        r"\baged?[\s:=-]*(?P<value>[0-9]{1,3})(?:\.0+)?\b(?!\.[0-9])(?: ?(?:years?|yrs?)\b\.?(?: old)?)?",
    ),
    ("age", r"\b(?P<value>[0-9]{1,3})[ -]?(?:(?:years?|yrs?\.?)[ -](?:old|of age)\b|y/?o\b)"),
    ("terms", r"\b(?:under|less than) (?:a|one) term\b(?P<value>)"),
    ("terms", rf"{_NOT_A_PART}(?P<value>{COUNT}){_HALF}[ -]?terms?\b(?! ?[:=])(?: served| of service)?"),
    ("terms", rf"\bterms?(?: served)?{_IS}(?P<value>{COUNT})\b{_HALF}"),
    ("pension", rf"{_BIG_SUM}{_PER}\s*\(?(?:in )?{_PENSION}\)?"),
    ("pension", rf"\b{_PENSION}\s*(?:of|[:=(-])?\s*{_SUM}(?:{_PER})?\)?"),
    ("pension", rf"{_BIG_SUM}\s*\(?{_PENSION}(?:{_PER})?\)?"),
    ("income", rf"{_BIG_SUM}{_PER}"),
    ("debt", rf"\b(?:(?:medical )?debts?|owes){_IS}{_SUM}"),
    ("debt", rf"(?P<value>{_CREDITS}) (?:in |of )?(?:medical )?debts?"),
    ("bounty", rf"\bbounty{_IS}{_SUM}"),
    ("cash", rf"\b(?:cash|money|funds|purse|savings){_IS}{_SUM}(?: credits?\b)?"),
    ("cash", rf"\b(?:credits|cr(?= ?:)){_IS}{_SUM}"),
    ("cash", rf"(?P<value>{_CREDITS})(?: (?:in )?cash\b)?"),
    ("psi", rf"\bpsi(?:onic strength)?[\s:=-]*(?P<value>{_SCORE})\b(?: ?\([-+]?[0-3]\))?"),
    ("rise", rf"(?P<value>\+[1-3] ?{_STAT}[a-z]*|\b{_STAT} ?\+[1-3])"),
]
"""In the order that they are looked for, since `Age 38 500 Cr` and `Cr6,000 pension` hold no other sum."""
_PROFILE = re.compile(
    rf"(?P<label>\b(?i:upp){_IS})?(?<![\w.,#$-])(?P<value>[0-9A-Fa-f]{{6}}|[0-9A-HJ]{{6}})"
    r"(?:-(?P<more>[0-9A-Za-z]{1,2}))?(?![\w-])(?: \[[0-9.]+\])?"
)
_HEADINGS = re.compile(r"(?i)\bstr\s+dex\s+end\s+int\s+edu\s+soc\b")
_SCORE_FIRST = rf"\b([0-9]{{1,2}}) ({_STAT}[a-z]*)\b"
_SCORES_FIRST = re.compile(rf"(?i)(?:{_SCORE_FIRST}[\s,;]*+){{6}}(?![\s:=]*[0-9])")
_NO_LABEL = "(?i:(?<!rank )(?<!age )(?<!terms: ))"
_SIX = re.compile(rf"(?<![\w,.-]){_NO_LABEL}(?:(?![2-9][0-9]){_SCORE}[\s,/-]+){{5}}{_SCORE}(?![\w,.-]?\w)")
_DM_AFTER = (
    rf"\s*[(\[](?:DM{_IS})?[-+]?\w{{1,2}}[)\]]|[\s/]+(?:DM{_IS})?(?:[-+][0-3]\b|[0-3](?=\s*(?:$|{_STAT})))"
)
_NAMED = re.compile(
    r"(?i)(?<!\w)(?<!(?<![0-9][\s/])\+[0-9] )(?P<name>[a-z]{2,12}(?:[ _]?sta[a-z]+)?)"
    r"(?: \([a-z]{3}\))?\.?\s*+"
    rf"(?:(?P<dm>:?\s*+[-+][0-3] \()|[:=-]\s*|[,;])?(?P<value>{_SCORE})(?!\w|\.[0-9])"
    rf"(?(dm)\)|(?:(?: of |/)(?P<full>[0-9]{{1,2}})\b)?(?:{_DM_AFTER})?)"
)


class Fact(NamedTuple):
    kind: str
    typed: str
    value: str
    more: str = ""
    """A UPP's seventh digit, half a term, how often a pension is paid, or a wounded score when whole."""


Found = list[Fact | str]
"""Facts, and the words between them, in order."""


def scores_in(lex: Lexicon, text: str) -> Found:
    """`Str 7`, `DEX: A (+1)` and `End 4 of 8`; or six figures in a row."""

    def named(found: re.Match[str]) -> Fact | None:
        stat = lex.stats.get(lex.key(found["name"]))
        # In `9/1`, the second is a DM.
        full = found["full"] if score(found["full"] or "0") >= score(found["value"]) else ""
        return Fact(stat, found[0], found["value"], full or "") if stat else None

    text = _HEADINGS.sub("", text)
    text = _SCORES_FIRST.sub(lambda it: re.sub(f"(?i){_SCORE_FIRST}", r"\2 \1", it[0]), text)
    found = _cut([re.sub(r"(?i)(upp:? *\w{3})[ -](\w{3})\b", r"\1\2", text)], _NAMED, named)
    return _cut(found, _SIX, lambda it: Fact("upp", it[0], " ".join(re.findall(r"\w+", it[0]))))


def facts_in(text: str) -> Found:
    found: Found = [text]
    for kind, pattern in _SHAPES:
        # Compiling them all on import would slow every command. `re` remembers them.
        shape = re.compile(pattern, re.IGNORECASE)
        found = _cut(found, shape, _as(kind))
    return _cut(found, _PROFILE, lambda it: _as("upp")(it) if _is_profile(it) else None)


def has_profile(text: str) -> bool:
    """Whether there is a UPP in it."""
    if not any(map(_is_profile, _PROFILE.finditer(text))):
        return False
    return any(isinstance(it, Fact) and it.kind == "upp" for it in facts_in(text[:1000]))


def number(typed: str) -> int:
    return COUNTS.index(typed.lower()) + 1 if typed.lower() in COUNTS else int(typed or 0)


def score(typed: str) -> int:
    return int(typed) if typed.isdecimal() else value_of(typed.upper()) or 0


def profile(typed: str) -> list[int]:
    return [score(it) for it in (typed.split() if " " in typed else typed)]


def credits(typed: str) -> int | None:
    """Credits are whole, so `12.000` is twelve thousand."""
    typed = re.sub(r"(?i)\$|cr\.", "Cr", re.sub(r"(?i)k\s?(?=cr)", "k", typed).replace("'", ","))
    if not re.search(r"(?i)[km]", typed):
        typed = re.sub(r"\.(?=[0-9]{3}(?![0-9]))", ",", typed)
    try:
        return read_credits(re.sub(r"(?i)(?<![km])cr(?:edits?)?|edits?", "", typed))
    except Refused:
        return None


def _is_profile(found: re.Match[str]) -> bool:
    """Not a word such as `facade`, nor a round sum."""
    upp = found["value"]
    figures = sum(map(str.isdecimal, upp))
    if found["label"]:
        return True
    return "00" not in upp if figures else upp.isupper() and max(upp) <= "F"


def _as(kind: str) -> Callable[[re.Match[str]], Fact]:
    def fact(found: re.Match[str]) -> Fact:
        parts = found.groupdict("")
        return Fact(kind, found[0].strip(), parts["value"], parts.get("more", ""))

    return fact


def _cut(found: Found, shape: re.Pattern[str], read: Callable[[re.Match[str]], Fact | None]) -> Found:
    pieces: Found = []
    for text in found:
        start = 0
        for match in shape.finditer(text) if isinstance(text, str) else ():
            if fact := read(match):
                pieces += [match.string[start : match.start()], fact]
                start = match.end()
        pieces.append(text[start:] if isinstance(text, str) else text)
    return [it for it in pieces if it != ""]
