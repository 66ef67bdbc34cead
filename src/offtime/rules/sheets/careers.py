"""A sheet's name, title and careers, from the words that say who somebody is."""

from offtime.model.career import OFFICER, Service
from offtime.model.character import Character
from offtime.rulebook.prose import capital
from offtime.rules.careers.service import career_title
from offtime.rules.sheets.identity import UNDER_HEADING, Candidate, Identity, Stint, is_numbered
from offtime.rules.sheets.lexicon import OTHER, lexicon
from offtime.rules.sheets.reading import Reading, Way

FIRST_AGE, TERM_YEARS = 18, 4
MOST_TERMS = 100
MOST_NAMES = 4


def read_name(reading: Reading, identity: Identity) -> list[str]:
    """Returns the words that lost to a name under its heading. Any other rivals are left to the player."""

    def likelihood(it: Candidate) -> tuple[bool, bool, int]:
        words = it.words.split()
        return (
            it.weight == UNDER_HEADING,
            len(words) > 1 and words[0][0].isupper() and words[-1][0].isupper(),
            it.weight,
        )

    ranked = sorted(identity.names, key=likelihood, reverse=True)
    names = [*dict.fromkeys(it.words for it in ranked)]
    if not names:
        return []
    table, best = reading.table, ranked[0]
    among = names[:1] if best.weight == UNDER_HEADING else names[:MOST_NAMES]
    reading.who.name = best.words

    def way(name: str) -> Way:
        def call(who: Character) -> None:
            who.name = name
            reading.as_note("\n".join(it for it in among if it != name)).apply(who)

        return Way(table.say("sheet.became.name", value=name), call)

    notes = [table.say("sheet.why.turned")] * best.turned + [table.say("sheet.why.names")] * (len(among) > 1)
    reading.add("; ".join(among), *map(way, among), note=" ".join(notes))
    return names[len(among) :]


def read_title(reading: Reading, identity: Identity) -> None:
    """A rank beside the name is a title too, when the careers have ranks of their own."""
    titles = [*identity.titles, *(typed for typed, _ in identity.worn)]
    if titles:
        reading.who.title = " ".join(dict.fromkeys(filter(None, [reading.who.title, *titles])))
        reading.fact(" ".join(titles), "title", reading.who.title)


def read_careers(reading: Reading, identity: Identity, *, age: int | None, needed: bool) -> None:
    """Added to any that they have. `needed` says that there is a pension, which only a career can hold."""
    stints = _gathered(reading, identity.stints)
    if not stints and not reading.who.careers and (identity.worn or needed):
        stints = [Stint()]
    _give_ranks(reading, identity, stints)
    for stint in stints:
        notes = _filled_in(reading, stint, age if len(stints) == 1 else None)
        reading.who.careers.append(service := stint.service())
        among = [service.career] if stint.career else [*_with_rank(reading, stint.rank), OTHER]
        if len(among) == 2:
            service.career = among[0]
        if not stint.career:
            among.sort(key=lambda it: it != service.career)
            notes.append(reading.table.say("sheet.why.no_career"))
        elif service.career not in (*reading.table.rules.careers.services, OTHER):
            notes.append(reading.table.say("sheet.why.other_career"))
        place = len(reading.who.careers) - 1
        ways = [_serving(reading, service, place, career) for career in among]
        reading.add(" ".join(filter(None, stint.typed)), *ways, note=" ".join(notes))


def _gathered(reading: Reading, stints: list[Stint]) -> list[Stint]:
    """A total of terms, or a repeat of one, is no career."""
    played, has_list = reading.table.rules.careers.services, any(it.listed for it in stints)
    named = [
        it for it in stints if it.career and (it.listed or it.terms or it.career in played or not has_list)
    ]
    named = named or stints[:1]
    total = sum(it.terms or 0 for it in named)
    for stint in (it for it in stints if all(it is not other for other in named)):
        if stint.rank and not stint.career and not named[-1].rank:
            named[-1].rank, named[-1].grade = stint.rank, stint.grade
        elif stint.career or stint.rank or stint.terms not in (None, total, named[-1].terms):
            typed = " ".join(stint.typed)
            reading.add(typed, reading.as_note(typed), note=reading.table.say("sheet.why.again"))
    return named


def _give_ranks(reading: Reading, identity: Identity, stints: list[Stint]) -> None:
    """A rank beside the name belongs to the latest career that has such a rank, or else to the last."""
    held: list[Stint | Service] = [*reading.who.careers, *stints]
    for typed, rank in [*identity.worn]:
        fitting = [it for it in held if it.career in _with_rank(reading, rank)]
        holder = (fitting or held)[-1]
        if any(it.rank == rank for it in held):
            identity.worn.remove((typed, rank))
        elif is_numbered(holder.rank):
            holder.rank = rank
            identity.worn.remove((typed, rank))
            if isinstance(holder, Stint):
                holder.typed.insert(0, typed)
            else:
                reading.fact(typed, "rank", rank)


def _filled_in(reading: Reading, stint: Stint, age: int | None) -> list[str]:
    table, notes = reading.table, []
    career = table.rules.careers.services.get(stint.career)
    if career and stint.grade and not stint.rank:
        titles, nth = (
            (career.officers, stint.grade - OFFICER)
            if stint.grade > OFFICER
            else (career.enlisted, stint.grade)
        )
        stint.rank = "".join(titles[nth - 1 : nth])
    if stint.terms is None:
        stint.terms = max(0, (age or 0) - FIRST_AGE) // TERM_YEARS
        notes.append(table.say("sheet.why.terms_by_age" if age else "sheet.why.no_terms"))
    if stint.half_term or stint.terms > MOST_TERMS:
        stint.terms = min(stint.terms, MOST_TERMS)
        notes.append(table.say("sheet.why.whole_terms", most=MOST_TERMS))
    return notes


def _with_rank(reading: Reading, rank: str) -> list[str]:
    """The careers that have such a rank. With none, or an unknown one, it could be any."""
    rules, key = reading.table.rules.careers, lexicon(reading.table.rules).key
    merchants = [title for branch in rules.merchants.branches.values() for title in branch.ranks]
    having = [
        id
        for id, career in rules.services.items()
        for titles in [[*career.enlisted, *career.officers, *merchants * (career.corps == "merchants")]]
        if rank and any(key(it).endswith(key(rank)) or key(it).startswith(key(rank)) for it in titles)
    ]
    return having or [*rules.services]


def _serving(reading: Reading, service: Service, place: int, career: str) -> Way:
    def serve(who: Character) -> None:
        who.careers[place].career = career

    title = service.force or career_title(reading.table, Service(career=career))
    words = [
        title,
        service.branch,
        capital(service.rank),
        reading.table.say("record.terms", terms=service.terms),
    ]
    return Way(", ".join(filter(None, words)), serve)
