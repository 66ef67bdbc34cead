"""From what was found on a sheet to a reading of it."""

import re
from itertools import groupby

from offtime.model.career import Course
from offtime.model.character import STATS
from offtime.rules.sheets.careers import FIRST_AGE, TERM_YEARS, read_careers, read_name, read_title
from offtime.rules.sheets.facts import Fact, facts_in, scores_in
from offtime.rules.sheets.figures import by_kind, read_age, read_cash, read_dues, read_scores, read_wounds
from offtime.rules.sheets.kit import kept, read_kit, wares_of
from offtime.rules.sheets.lexicon import lexicon
from offtime.rules.sheets.parts import Part
from offtime.rules.sheets.reading import Reading
from offtime.rules.sheets.scanning import SENTENCE, Scan
from offtime.rules.sheets.skills import meanings, read_skills
from offtime.rules.sheets.things import Thing

MOST_ENTRIES = 600
LONGEST_WORDS = 200
ADULT_AGES = range(16, 100)
_COURSE = re.compile(r"([^(),]+) \((failed|graduated|honours)\)")


def settle(reading: Reading, scan: Scan, *, whole: bool, ours: bool) -> None:
    """A `whole` sheet is told what it lacks; the other kind is some changes to `reading.who`."""
    table, who, identity = reading.table, reading.who, scan.identity
    if (
        len([*scan.facts, *scan.skills, *scan.things, *scan.strays, *identity.names, *identity.stints])
        > MOST_ENTRIES
    ):
        table.refuse("sheet.too_much", most=MOST_ENTRIES)
    for part in scan.labelled:
        _read_labelled(reading, scan, part)
    labelled, reading.entries = reading.entries, []
    facts = by_kind(scan.facts)
    strays = [*read_name(reading, identity), *scan.strays]
    if whole and not who.name:
        reading.lacks["name"] = ""
    if whole or any(facts[kind] for kind in ("upp", "bad upp", *STATS)):
        read_scores(reading, facts)
    has_age = read_age(reading, facts) or (whole and _bare_age(reading, identity.figures))
    needed = bool(facts["pension"] or facts["income"] or facts["bounty"])
    read_careers(reading, identity, age=who.age if has_age else None, needed=needed)
    read_title(reading, identity)
    has_cash = read_cash(reading, facts) or (whole and _bare_cash(reading, identity.figures))
    reading.entries += labelled
    _read_lists(reading, scan, ours=ours)
    read_dues(reading, facts)
    if whole:
        _read_gaps(reading, scan, has_age=has_age, has_cash=has_cash)
    _read_notes(reading, scan, [*strays, *identity.figures])


def _bare_age(reading: Reading, figures: list[str]) -> bool:
    age = next((it for it in figures if re.fullmatch("[0-9]{2}", it) and int(it) in ADULT_AGES), None)
    if age:
        figures.remove(age)
        reading.who.age = int(age)
        reading.fact(age, "age", int(age), reading.table.say("sheet.why.bare_age"))
    return bool(age)


def _bare_cash(reading: Reading, figures: list[str]) -> bool:
    """Only a round sum, which is no year."""
    sums = [it for it in figures if re.fullmatch("[1-9][0-9,]{0,8}00", it)]
    if len(sums) == 1:
        figures.remove(sums[0])
        reading.who.cash = int(sums[0].replace(",", ""))
        reading.fact(sums[0], "cash", reading.who.cash, reading.table.say("sheet.why.bare_sum"))
    return len(sums) == 1


def _read_labelled(reading: Reading, scan: Scan, part: Part) -> None:
    lex, who, text = lexicon(reading.table.rules), reading.who, " ".join(part.text.split())
    match part.heading:
        case _ if len(text) > LONGEST_WORDS and part.heading != "halves":
            scan.strays.append(part.raw.strip())
        case "homeworld" if not who.homeworld:
            who.homeworld = text
            reading.fact(text, "homeworld", text)
        case "schooling" if not _COURSE.sub("", text).strip(", "):
            who.schooling = [Course(it[1].strip(), it[2]) for it in _COURSE.finditer(text)]  # type: ignore[arg-type]
            reading.fact(text, "schooling", text)
        case "surname" if scan.identity.names:
            max(scan.identity.names, key=lambda it: it.weight).words += f" {text}"
        case "title":
            scan.identity.title(text)
        case "branch" if not scan.identity.stint.career and lex.key(text) in lex.careers:
            scan.identity.career(text)
        case "branch" if not scan.identity.stint.branch:
            scan.identity.stint.branch = text
            scan.identity.stint.typed.append(text)
        case "pronoun" if pronoun := lex.pronouns.get(lex.key(re.split("[,/]", text)[0])):
            scan.identity.pronoun, scan.identity.said = pronoun, text
        case "tas" if lex.key(text) in lex.tas | lex.members:
            who.tas = True
            reading.fact(part.raw.strip(), "tas", "")
        case "ship":
            _read_ship(scan, text)
        case "halves" | "wounds":
            pass
        case _:
            scan.strays.append(part.raw.strip())


def _read_ship(scan: Scan, text: str) -> None:
    lex, found = scan.lex, facts_in(text)
    mortgage = [it for it in found if isinstance(it, Fact) and it.kind in ("paid", "unpaid")]
    for fact in mortgage:
        text = text.replace(fact.typed, "").replace("()", "").strip(" ,;")
    scan.facts += mortgage
    words = text.split()
    spans = [(start, start + n) for n in range(len(words), 0, -1) for start in range(len(words) - n + 1)]
    for start, end in spans:
        if lex.key(name := " ".join(words[start:end])) in lex.ships:
            rest = tuple(it for it in words[:start] + words[end:] if lex.key(it) not in lex.fillers)
            scan.things.append(Thing(text, name, asides=rest))
            return
    scan.things.append(Thing(text, text, is_ship=True))


def _read_lists(reading: Reading, scan: Scan, *, ours: bool) -> None:
    """Skills and kit each settle the other's cascades: a gun is likeliest to be one that they can use."""
    lex, who = scan.lex, reading.who
    wares = lex.rules.gear.wares
    halved = {lex.key(name) for it in scan.labelled if it.heading == "halves" for name in it.text.split(",")}
    skills = [
        it._replace(halves=1) if it.halves == 0 and lex.key(f"{it.name} {it.speciality}") in halved else it
        for it in scan.skills
    ]
    held = [
        *(among[0] for it in scan.things if len(among := wares_of(lex, it)) == 1),
        *(it.what for it in who.kit),
    ]
    read_skills(reading, skills, armed={wares[it].skill for it in held if it in wares}, t4=ours)
    trained = dict(who.skills)
    for skill in skills:
        named = (lex.wares.get(lex.key(skill.speciality or skill.name), ()), meanings(lex, skill)[0])
        trained |= {it[0]: max(skill.halves or 0, trained.get(it[0], 0)) for it in named if len(it) == 1}
    read_kit(reading, scan.things, trained=trained, guess=not ours)
    for part in (it for it in scan.labelled if it.heading == "wounds"):
        found = [it for it in scores_in(lex, part.text) if isinstance(it, Fact) and it.value.isdecimal()]
        read_wounds(
            reading, part.text, {stat: int(it.value) for it in found for stat in STATS if stat == it.kind}
        )
        scan.strays += [part.raw.strip()] * (not found)


def _read_gaps(reading: Reading, scan: Scan, *, has_age: bool, has_cash: bool) -> None:
    table, who, identity = reading.table, reading.who, scan.identity
    who.pronoun = identity.pronoun or identity.hinted
    if identity.pronoun:
        reading.fact(identity.said, "pronoun", table.say(f"sheet.pronouns.{who.pronoun}"))
    else:
        reading.lacks["pronoun"] = ""
    if not has_age:
        who.age = FIRST_AGE + TERM_YEARS * sum(it.terms for it in who.careers)
        reading.fact("", "age", who.age, table.say("sheet.why.no_age"))
    if not has_cash:
        reading.fact("", "cash", 0, table.say("sheet.why.no_cash"))
    if not scan.skills:
        reading.fact("", "no_skills", "", table.say("sheet.why.no_skills"))


def _read_notes(reading: Reading, scan: Scan, strays: list[str]) -> None:
    table = reading.table
    if scan.identity.unused:
        reading.add(", ".join(scan.identity.unused), reading.left_out)
    for stray in strays:
        may_be_kit = len(stray.split()) <= SENTENCE and not re.search(r"[:=]|^\W*[0-9]+\W*$", stray)
        kit = [kept(reading, Thing(stray, stray))] if may_be_kit else []
        reading.add(stray, reading.as_note(stray), *kit, note=table.say("sheet.why.stray"))
    for heading, run in groupby(scan.notes, lambda part: part.heading):
        is_own = heading == "notes"
        words = "\n".join(it.text if is_own and it.labelled else it.raw for it in run).strip("\n")
        if words.strip():
            note = "" if is_own else table.say("sheet.why.story")
            reading.add(" ".join(words.split()), reading.as_note(words), note=note)
