"""Skills as sheets write them, and the T4 skills that they become."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from offtime.model.character import Character
from offtime.rules.sheets.lexicon import Lexicon, lexicon
from offtime.rules.sheets.reading import Entry, Reading, Way

HIGHEST_LEVEL = 15
UNTRAINED = " -3"
"""Mongoose's sheets give this DM beside each skill that somebody lacks."""
_SKILL = re.compile(
    r"(?i)[\s/&]*(?:(?:and|he|she|they|has|have|knows) ){0,3}"
    r"(?P<name>[^\W\d](?:[^\d()\[\]]|[(\[][^()\[\]\d]*[)\]]){0,200}?)"
    r"(?:\s*(?P<mark>[-:=+]+|\blevel|\blvl))?\s*"
    r"(?:[(\[](?P<bracketed>[0-9]{1,2})[)\]]|(?P<level>[0-9]{1,2}|(?=½))(?P<half>[.,]5|\.0| ?½| 1/2)?)"
    r"(?![\w.,]?[0-9]|\w)"
    r"(?:\s*\((?P<after>[^()]*)\))?"
)
_WITHIN = re.compile(r"\s*([^\W\d][^()\d]*)\(([^()]*[0-9][^()]*)\)")


class Skill(NamedTuple):
    typed: str
    name: str
    halves: int | None
    """None if no level is given."""
    speciality: str = ""
    dashed: bool = False
    """Written as `Rifle-2`, which can be nothing but a skill."""


def skills_in(text: str) -> tuple[list[Skill], str]:
    """Those that the words begin with, and the rest of the words."""
    skills: list[Skill] = []
    while True:
        if found := _SKILL.match(text):
            skills += _skills(found)
        elif (found := _WITHIN.match(text)) and (within := _specialities(found[1].strip(), found[2])):
            skills += within
        else:
            return skills, text.strip(" .")
        text = text[found.end() :]


def _skills(found: re.Match[str]) -> list[Skill]:
    """The article's `Rifle-(1)` is a level and a half (ruling B16), but `Rifle (1)` is one."""
    dashed = "-" in (found["mark"] or "")
    half = bool(found["bracketed"] and dashed) or found["half"] not in (None, ".0")
    halves = 2 * int(found["bracketed"] or found["level"] or 0) + half
    name, _, speciality = re.sub(r"[\[:]", "(", found["name"]).partition("(")
    within = _specialities(name.strip(), found["after"] or "")
    typed = " ".join(found.string[found.start("name") : found.end()].split())
    speciality = speciality.strip(" )]") or ("" if within else found["after"] or "")
    return [Skill(typed, " ".join(name.split()), halves, speciality, dashed), *within]


def _specialities(name: str, listed: str) -> list[Skill]:
    """From `Gun Combat (Pistol-2, Rifle-1)`."""
    found = [skills_in(it) for it in re.split("[,;]", listed)]
    if any(rest for _, rest in found) or re.search(r"\bTL", listed):
        return []
    inner = (skill for skills, _ in found for skill in skills)
    return [Skill(f"{name} ({it.typed})", name, it.halves, it.name, it.dashed) for it in inner]


def meanings(lex: Lexicon, skill: Skill) -> tuple[tuple[str, ...], bool]:
    """The T4 skills that it may be, and whether its speciality is accounted for."""
    name, speciality = skill.name, skill.speciality
    if whole := lex.skills.get(lex.key(f"{name} {speciality}")):
        return whole, True
    if not speciality:
        name, _, speciality = re.sub(" ?- ?", "/", name, count=1).partition("/")
        if not {lex.key(name), lex.key(speciality)} <= lex.skills.keys():
            return (), True
    wide, narrow = (lex.skills.get(lex.key(it), ()) for it in (name, speciality))
    if both := tuple(it for it in narrow if it in wide):
        return both, True
    return (narrow, True) if narrow and len(wide) != 1 else (wide, False)


def label(skill: str, halves: int) -> str:
    """With a half as a decimal, because `Rifle-0` would not say whether one lies behind it."""
    return f"{skill}-{halves / 2:g}"


def read_skills(reading: Reading, skills: list[Skill], *, armed: Collection[str], t4: bool) -> None:
    """`armed` are the skills of the weapons that they own. `t4` says that the sheet is one of ours."""
    lex = lexicon(reading.table.rules)
    sure = {among[0] for it in skills if len(among := meanings(lex, it)[0]) == 1}
    navigation = _navigation(lex, skills, t4=t4)
    placed: defaultdict[str, list[tuple[int, Entry]]] = defaultdict(list)
    for name, halves in reading.who.skills.items():
        placed[name].append((halves, Entry(label(name, halves), [])))
    for skill in skills:
        among, note = _among(reading, skill, navigation, t4=t4)
        if among != navigation:
            # The likeliest member of a cascade fits their weapon, or adds to what they have.
            among = tuple(sorted(among, key=lambda it: (it not in armed, it in sure)))
        if not t4 and (skill.halves or 0) // 2 > HIGHEST_LEVEL:
            skill = skill._replace(halves=None)
        if skill.typed.endswith(UNTRAINED) and not all(it.dashed for it in skills):
            ways = (_learn(it, skill.halves or 0) for it in among[:1])
            reading.add(skill.typed, reading.left_out, *ways, note=reading.table.say("sheet.why.untrained"))
            continue
        entry = _entry(reading, skill, among, note, has_levels=any(it.halves is not None for it in skills))
        if among and skill.halves is not None:
            placed[among[0]].append((skill.halves, entry))
    for name, rivals in placed.items():
        best, kept = max(rivals, key=lambda it: it[0])
        for _, entry in rivals:
            if entry is not kept:
                merged = reading.table.say("sheet.why.merged", best=label(name, best), kept=kept.typed)
                entry.note = f"{entry.note} {merged}".strip()


def _navigation(lex: Lexicon, skills: list[Skill], *, t4: bool) -> tuple[str, ...]:
    """On a Classic sheet it is Astrogation (ruling B45)."""
    rule = lex.rules.sheets.skills.navigation
    names = {lex.key(it.name) for it in skills}
    space, surface = (len(names & {*map(lex.key, it)}) for it in (rule.space_signs, rule.surface_signs))
    if lex.key(rule.in_space) in names or (t4 and space <= surface):
        return (rule.skill,)
    return (rule.skill, rule.in_space) if surface > space else (rule.in_space, rule.skill)


def _among(
    reading: Reading, skill: Skill, navigation: tuple[str, ...], *, t4: bool
) -> tuple[tuple[str, ...], str]:
    table, lex = reading.table, lexicon(reading.table.rules)
    among, whole = meanings(lex, skill)
    if among == (lex.rules.sheets.skills.navigation.skill,):
        return navigation, table.say("sheet.why.navigation") if navigation[1:] else ""
    if among[1:]:
        return among, table.say("sheet.why.cascade", among=", ".join(among))
    if among:
        return among, "" if whole else table.say("sheet.why.speciality", speciality=skill.speciality)
    if not t4 and (near := lex.nearest(skill.name, lex.skills)):
        return near, table.say("sheet.near_skill", typed=f"“{skill.name}”", near=near[0])
    return (), table.say("sheet.why.unknown_skill")


def _entry(reading: Reading, skill: Skill, among: tuple[str, ...], note: str, *, has_levels: bool) -> Entry:
    """Where others have levels, a skill with none is likelier to be a blank on a form than a level."""
    table, lex = reading.table, lexicon(reading.table.rules)
    own = f"{skill.name} ({skill.speciality})" if skill.speciality else skill.name
    known = bool(meanings(lex, skill)[0])
    names = list(among) if known else [*among, own]
    if skill.halves is None:
        levels = [_learn(name, halves) for name in names for halves in ((0, 2) if has_levels else (2, 0))]
        others = [reading.as_note(skill.typed), reading.left_out]
        ways = [*levels, *others] if known else [*others, *levels]
        return reading.add(skill.typed, *ways, note=table.say("sheet.why.no_level", most=HIGHEST_LEVEL))
    ways = [_learn(name, skill.halves) for name in names] + [reading.left_out] * (not known)
    return reading.add(skill.typed, *ways, note=note, renamed=names[0].casefold() != own.casefold())


def _learn(skill: str, halves: int) -> Way:
    def learn(who: Character) -> None:
        """Of several that become one skill, the best counts (ruling B45)."""
        who.skills[skill] = max(halves, who.skills.get(skill, 0))

    return Way(label(skill, halves), learn)
