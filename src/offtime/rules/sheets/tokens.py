"""Cutting a part of a sheet into facts, skills, possessions, and words that are none of those."""

import re
from typing import NamedTuple

from offtime.model.character import STATS
from offtime.rules.sheets.facts import Fact, Found, facts_in, scores_in
from offtime.rules.sheets.identity import is_service
from offtime.rules.sheets.lexicon import Lexicon
from offtime.rules.sheets.skills import HIGHEST_LEVEL, Skill, meanings, skills_in
from offtime.rules.sheets.things import LONGEST_NAME, Thing, things_in

LONGEST_ENTRY = 1000
USUAL_LEVEL = 4
"""A higher figure after a thing, among kit, is its tech level."""
SCORES = ("upp", *STATS)
_ENTRY = re.compile(
    r"""(?:
        \([^()]*\) | \[[^][]*\]                           # nothing in brackets parts two entries,
        | (?<=[0-9]),(?=[0-9]{3}(?!\w))                   # nor the comma of a thousand,
        | [\t,;](?=[(x×+]?[0-9]{1,2}(?:\.5)?\)?(?:[\t,;]|$))(?<=[a-zA-Z)].)  # nor that before a lone figure
        | (?!\s/\s | \s-\s(?![0-9]{1,2}\b(?!\s[a-z]|,[0-9]{3})) | (?<=[0-9)])\.\s) [^,;\t·•]
    )+""",
    re.VERBOSE,
)
Token = Fact | Skill | Thing | str


class Setting(NamedTuple):
    """Where some words stand, which settles whether `Scout` is a career or a ship, and `Jack` a name."""

    heading: str
    is_head: bool = False
    """The characteristics are yet to come."""
    wants_career: bool = False


def tokens_in(lex: Lexicon, text: str, setting: Setting) -> list[Token]:
    found: Found = []
    for piece in [text] if setting.heading in ("kit", "cash") else scores_in(lex, text):
        found += [piece] if isinstance(piece, Fact) else _entries(lex, piece, setting.heading)
    if any(isinstance(it, Fact) and it.kind == "terms" for it in found):
        setting = setting._replace(wants_career=True)
    tokens: list[Token] = []
    for piece in found:
        if isinstance(piece, Fact):
            setting = setting._replace(is_head=setting.is_head and piece.kind not in SCORES)
        tokens += [piece] if isinstance(piece, Fact) else _words(lex, unquoted(piece), setting)
    return _counts_mended(lex, tokens, setting.heading) if setting.heading in ("", "kit") else tokens


def unquoted(text: str) -> str:
    """Without a spreadsheet's quotation marks, but with those round a nickname."""
    text = text.strip()
    inner = text.strip('" ')
    return text if inner.count('"') == 1 and text.count('"') == 2 else inner


def _entries(lex: Lexicon, text: str, heading: str) -> Found:
    found: Found = []
    for entry in (it.strip().removeprefix("- ") for it in _ENTRY.findall(text)):
        pieces = facts_in(entry) if len(entry) <= LONGEST_ENTRY else [entry]
        pieces = [it for it in pieces if isinstance(it, Fact) or re.search(r"\w", it)]
        found += [entry] if _is_priced(lex, entry, pieces, heading) else pieces
    return found


def _is_priced(lex: Lexicon, entry: str, pieces: Found, heading: str) -> bool:
    """An item's price is no purse, and its serial number no UPP."""
    kinds = {it.kind for it in pieces if isinstance(it, Fact)}
    if (
        heading not in ("", "kit")
        or not kinds & {"cash", "upp"}
        or all(isinstance(it, Fact) for it in pieces)
    ):
        return False
    if heading == "kit":
        return isinstance(pieces[0], str) or not any(
            isinstance(it, str) and things_in(lex, it)[0].known for it in pieces
        )
    return kinds == {"cash"} and entry.endswith(")") and lex.key(things_in(lex, entry)[0].name) in lex.wares


def _words(lex: Lexicon, text: str, setting: Setting) -> list[Token]:
    heading = setting.heading
    if heading in ("name", "career", "rank") or len(text) > LONGEST_ENTRY:
        return [text]
    # `2 Pilot`
    if heading == "skills" and (turned := re.fullmatch(r"([0-9]) (\D+)", text)):
        return [
            Skill(text, it.name, it.halves, it.speciality) for it in skills_in(turned.expand(r"\2 \1"))[0]
        ] or [text]
    things, (skills, rest) = things_in(lex, text.rstrip(".")), skills_in(text)
    if at := next((at for it in skills if (at := _run_into(lex, it, text, heading))), 0):
        return [*_words(lex, text[:at].strip(), setting), *_words(lex, text[at:], Setting(heading))]
    if _are_skills(lex, skills, things[0], heading):
        # In `Pilot-2 High Passage x2`, the count is no level.
        counted = next(
            (n for n, it in enumerate(skills) if n and not it.dashed and it.name.endswith((" x", " X", "×"))),
            0,
        )
        if counted:
            skills, rest = skills[:counted], " ".join([*(it.typed for it in skills[counted:]), rest]).strip()
        return [*skills, *(_words(lex, rest, Setting(heading)) if re.search(r"\w", rest) else [])]
    if heading == "skills" and lex.key(text) in lex.skills:
        return [Skill(text, text, None)]
    if not heading and (setting.is_head or (setting.wants_career and is_service(lex, text))):
        return [text]
    if things[0].known:
        return [*things]
    wide = re.split(r"\s{2,}", text)
    return [thing for it in wide for thing in things_in(lex, it)] if wide[1:] and heading == "kit" else [text]


def _run_into(lex: Lexicon, skill: Skill, text: str, heading: str) -> int:
    """Where a skill begins, if its name has run on from something else: `Navy Rifle-1`, `Admin Medic 0`."""
    words = skill.name.split()
    for n in range(1, min(len(words), LONGEST_NAME)) if not meanings(lex, skill)[0] else ():
        before, name = " ".join(words[:n]), " ".join(words[n:])
        is_known = lex.key(before) in lex.careers or lex.is_thing(before) or lex.key(before) in lex.skills
        gap = r"\s+" if is_known and not heading else r"\s{2,}"
        found = re.search(rf"{re.escape(words[n - 1])}{gap}(?={re.escape(words[n])})", text)
        if found and is_known and lex.key(name) in lex.skills:
            return found.end()
    return 0


def _are_skills(lex: Lexicon, skills: list[Skill], thing: Thing, heading: str) -> bool:
    known = [it for it in skills if meanings(lex, it)[0]]
    if any(it.dashed for it in known):
        return True
    is_kit = thing.known and (
        not known
        or re.search(r"(?i)[x×] ?[0-9]", thing.typed)
        or ("(" in thing.typed and thing.asides and not heading)
    )
    if heading == "kit" or not skills or is_kit:
        return False
    if heading == "skills":
        return True
    # `Navy-3` and `R2-4` are no skills.
    is_unlisted = skills[0].dashed and len(skills[0].name) > 2 and not is_service(lex, skills[0].name)
    return bool(known or is_unlisted) and all((it.halves or 0) // 2 <= HIGHEST_LEVEL for it in skills)


def _counts_mended(lex: Lexicon, tokens: list[Token], heading: str) -> list[Token]:
    """Among nothing but kit, `Dagger (2)` is two daggers. Under its heading, `Laser Pistol-13` is one gun."""
    skills = [it for it in tokens if isinstance(it, Skill)]
    is_rated = heading and all((it.halves or 0) // 2 > USUAL_LEVEL for it in skills)
    if (is_rated or any(isinstance(it, Thing) for it in tokens)) and all(
        lex.is_thing(it.name) and (heading or (not it.dashed and "(" in it.typed)) for it in skills
    ):
        return [things_in(lex, it.typed)[0] if isinstance(it, Skill) else it for it in tokens]
    return tokens
