"""Proving a plot sound: every scene can be reached and can end, and all that it names exists."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, get_args

from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.model.settings import Tone
from offtime.rulebook.packs import Fault
from offtime.rulebook.prose import FORMS, NUMBER_FORMS, SLOT, slots_in, template_faults
from offtime.rulebook.references import Known, hint, step_given, world_word
from offtime.rulebook.schemas.plots import (
    FINDERS,
    GONE,
    LATE,
    MEASURES,
    Fight,
    Kind,
    Outcome,
    Plot,
    Role,
    Roles,
    Scene,
    Way,
)
from offtime.rulebook.schemas.sparks import Spark, read_term

Cast = dict[str, Kind | None]
"""The roles that are sure to be filled. None is for one whose kind cannot be told."""
_ALWAYS: Cast = {"who": "traveller", "world": "world", "here": "world", "party": "words", "matter": "words"}
_OF_PERSON: Cast = dict.fromkeys(("role", "want", "kin", "tie"), "words")
_PLAIN = {"", "a", "s", "first"}
_FORMS: dict[Kind | None, set[str]] = {
    "person": {*FORMS} - NUMBER_FORMS,
    "traveller": {*_PLAIN, "they", "them", "their", "was"},
    "sum": {*_PLAIN, *NUMBER_FORMS},
    None: {*FORMS, *NUMBER_FORMS},
}


def plot_faults(id: str, plot: Plot, known: Known, given: Cast | None = None) -> Iterator[Fault]:
    """`given` is for a plot that a rule begins itself, with these roles."""
    return _Proof(id, plot, known, given).faults()


def leads_of(scene: Scene) -> dict[str, str]:
    """The scenes that can come next, by the key that names each."""
    found = {}
    for key, outcome in scene.outcomes.items():
        for at, part in outcome.by_key(key):
            found[f"{at}.next"] = part.next
            found[f"{at}.fight.lost"] = part.fight.lost if part.fight else ""
    return {at: name for at, name in found.items() if name}


def _may_end(outcome: Outcome) -> bool:
    if outcome.end != "open":
        return True
    if outcome.next:
        return any(it.end != "open" for it in outcome.every())
    sure = [some for some in (outcome.cases, outcome.any) if any(not it.terms for it in some)]
    return all(any(map(_may_end, some)) for some in sure)


class _Proof:
    def __init__(self, id: str, plot: Plot, known: Known, given: Cast | None) -> None:
        self.id, self.plot, self.known, self.given = id, plot, known, given
        self.book = known.book
        self.occasions = [it for on in plot.on if (it := self.book.story.occasion(on))]

    def faults(self) -> Iterator[Fault]:
        plot, opening = self.plot, self._opening
        yield from self._occasion_faults()
        lent: Cast = {it.borrowed: it.kind for it in plot.cast.values() if it.borrowed}
        yield from self._conditions("needs", plot, {**lent, **self._handed})
        yield from self._roles("cast", plot.cast, self._handed)
        for key in ("aim", "pitch", "title", "offer"):
            yield from self._words(key, [getattr(plot, key)], self._casts.get(plot.first, opening))
        if plot.about and opening.get(plot.about, "") not in ("person", None):
            yield Fault("about", f"the cast has no person called {plot.about}")
        if plot.meanwhile:
            yield from self._words("meanwhile.label", [plot.meanwhile.label], opening)
            yield from self._sequel("meanwhile.on", plot.meanwhile.on, opening)
        yield from self._track_faults(opening)
        for name, scene in plot.scenes.items():
            at = "" if name == "start" == plot.first else f"scenes.{name}."
            if name not in self._casts:
                yield Fault(at.rstrip("."), "nothing leads to this scene")
                continue
            if name not in self._ending:
                yield Fault(at.rstrip("."), "the story can never end from this scene")
            yield from (Fault(at + key, cause) for key, cause in self._scene(name, scene))

    # What is in the cast

    @cached_property
    def _handed(self) -> Cast:
        """By every one of its occasions."""
        cast = dict(self.given or {})
        if self.occasions and len(self.occasions) == len(self.plot.on):
            first, *others = (it.roles for it in self.occasions)
            cast |= {role: kind for role, kind in first.items() if all(role in it for it in others)}
        if self.plot.pitch:
            cast |= {"patron": "person", "fee": "sum", "days": "sum"}
        return {**_ALWAYS, **cast}

    @cached_property
    def _opening(self) -> Cast:
        return self._with(self._handed, self.plot.cast)

    def _with(self, cast: Cast, roles: Roles) -> Cast:
        more = {name: role.kind or cast.get(name) for name, role in roles.items()}
        return {**(_OF_PERSON if "person" in {**cast, **more} else {}), **cast, **more}

    @cached_property
    def _casts(self) -> dict[str, Cast]:
        """For each scene that can be reached, the roles that are filled by whatever road."""
        scenes, casts = self.plot.scenes, dict[str, Cast]()
        first = self._with(self._opening, scenes[self.plot.first].cast)
        entries = [self.plot.first, LATE, GONE, *(it.full for it in self.plot.tracks.values())]
        pending = [(name, first) for name in entries]
        while pending:
            name, before = pending.pop()
            if name not in scenes:
                continue
            cast = self._with(before, scenes[name].cast)
            cast = {role: kind for role, kind in cast.items() if role in casts.get(name, cast)}
            if casts.get(name) != cast:
                casts[name] = cast
                pending += [(it, cast) for it in leads_of(scenes[name]).values()]
        return casts

    @cached_property
    def _ending(self) -> set[str]:
        """The scenes from which an end can be reached, if only by a track's filling."""
        scenes, ending = self.plot.scenes, set[str]()
        fulls = {it.full for it in self.plot.tracks.values()}

        def ends(scene: Scene) -> bool:
            outcomes = [it for way in scene.ways.values() for it in way.outcomes.values()] or [Outcome()]
            stops = _may_end(scene.does) and any(map(_may_end, outcomes))
            stops |= any(it.end != "open" for top in scene.outcomes.values() for it in top.every())
            return stops or not ending.isdisjoint({*leads_of(scene).values(), *(fulls if scene.wait else ())})

        while more := {name for name, scene in scenes.items() if name not in ending and ends(scene)}:
            ending |= more
        return ending

    # Its parts

    def _track_faults(self, opening: Cast) -> Iterator[Fault]:
        for name, track in self.plot.tracks.items():
            yield from self._words(f"tracks.{name}.name", [track.name], opening)
            yield from self._words(f"tracks.{name}.found_by", track.found_by, opening)
            if track.warning:
                yield from self._conditions(f"tracks.{name}.warning", track.warning, opening)
                yield from self._words(f"tracks.{name}.warning.note", [track.warning.note], opening)
            pips = {f"learnt.{pip}": it for pip, it in track.learnt.items()}
            late = {"overtaken": track.overtaken} if track.overtaken else {}
            for key, outcome in {"tick": track.tick, **late, **pips}.items():
                yield from self._outcome(f"tracks.{name}.{key}", outcome, opening)
                if any(it.next or it.fight for it in outcome.every()):
                    yield Fault(f"tracks.{name}.{key}", "a tick cannot have `next` or `fight`; use `begin`")
            for pip in track.learnt:
                if not (re.fullmatch(r"[1-9][0-9]{0,5}", pip) and int(pip) <= track.size):
                    yield Fault(f"tracks.{name}.learnt.{pip}", f"the pips are 1 to {track.size}")
            yield from self._scene_named(f"tracks.{name}.full", track.full)

    def _occasion_faults(self) -> Iterator[Fault]:
        begun = self.book.begun
        for on in self.plot.on:
            if on not in (*self.book.story.occasions, *begun) and not re.fullmatch(
                r"event\.[1-6]{2}|goal\.\w+", on
            ):
                yield Fault("on", f"there is no occasion called {on}{hint(on, self.book.story.occasions)}")
        if not (self.plot.on or self.id in begun or self.given is not None):
            yield Fault("on", "nothing begins this story; give it an occasion")
        for name in slots_in(self.plot.title + self.plot.offer) if self.plot.offer else ():
            role = self.plot.cast.get(name)
            if role and (role.role or role.kind == "place"):
                yield Fault(
                    "offer", f"an offer may be turned down, so it cannot name {name}, who would be new"
                )
        if self.plot.pitch and not self.plot.aim:
            yield Fault("aim", "a job needs one")
        circles = [*self.book.jobs.patrons.circles, *self.book.jobs.patrons.errand_roles]
        for circle in (it for it in self.plot.patrons if it not in circles):
            yield Fault("patrons", f"there is no circle of patrons called {circle}{hint(circle, circles)}")

    def _scene_named(self, at: str, name: str) -> Iterator[Fault]:
        if name not in self.plot.scenes:
            yield Fault(at, f"there is no scene called {name}{hint(name, self.plot.scenes)}")

    def _scene(self, name: str, scene: Scene) -> Iterator[Fault]:
        cast = self._casts[name]
        yield from self._roles("cast", scene.cast, cast)
        yield from self._words("text", [*scene.text, *scene.ask], cast)
        yield from self._named("meet", scene.meet, cast, "person")
        yield from self._named("offstage", [*scene.offstage], cast, "person")
        if wait := scene.wait:
            yield from self._words("wait", [wait.call, *wait.says], cast)
            yield from self._named("wait.at", [wait.at], cast)
            if (wait.call or wait.at) and not self._has_an_aim and self.given is None:
                yield Fault("wait", "a story that waits for the party needs an `aim`")
        for at, lead in leads_of(scene).items():
            yield from self._scene_named(at, lead)
        for at, outcome in scene.outcomes.items():
            yield from self._outcome(at, outcome, cast)
        for id, way in scene.ways.items():
            yield from self._way(f"ways.{id}", way, cast)
        if scene.ways and all(it.terms or it.price for it in scene.ways.values()):
            yield Fault("ways", "one way must be open to any party, with no `needs` and no `price`")

    @cached_property
    def _has_an_aim(self) -> bool:
        outcomes = (it for scene in self.plot.scenes.values() for it in scene.outcomes.values())
        return bool(self.plot.aim) or any(it.aim for top in outcomes for it in top.every())

    def _way(self, at: str, way: Way, cast: Cast) -> Iterator[Fault]:
        yield from self._conditions(f"{at}.needs", way, cast)
        yield from self._words(f"{at}.label", [way.label, way.hint], cast)
        yield from self._amount(f"{at}.price", way.price, cast)
        yield from self._fight(f"{at}.fight", way.fight, cast)
        yield from self._named(f"{at}.against", [*way.against], cast, "person")
        if "lost" in way.model_fields_set and not (way.by or way.fight):
            yield Fault(f"{at}.lost", "a way with no `by` and no `fight` cannot be lost")
        if not way.label.strip():
            yield Fault(f"{at}.label", "this cannot be empty")

    def _fight(self, at: str, fight: Fight | None, cast: Cast) -> Iterator[Fault]:
        if fight:
            yield from self._words(at, [fight.foes], cast)
            yield from self._named(at, [fight.leader], cast, "person")

    def _outcome(self, key: str, outcome: Outcome, cast: Cast) -> Iterator[Fault]:
        if any(it.pay or it.gain or it.loss for it in outcome.every()):
            cast = {**cast, "sum": "sum"}
        for at, it in outcome.by_key(key):
            whys = it.why.values() if isinstance(it.why, dict) else [it.why]
            names = [part.name for part in (it.give, it.deed, it.trouble) if part]
            places = [part.at for part in (it.deed, it.trouble) if part]
            yield from self._conditions(at, it, cast)
            phrases = [it.note, it.toll, it.aim, it.law, it.ending, *names]
            yield from self._words(at, [*it.says, *it.tell, *it.ask, *phrases], cast)
            yield from self._words(f"{at}.why", whys, {**cast, "them": "person"})
            people = [
                *it.feel,
                *it.fate,
                *it.meet,
                *it.move,
                it.favour,
                it.aid,
                it.enlist,
                it.dismiss,
                it.promote,
            ]
            yield from self._named(at, people, cast, "person")
            yield from self._named(at, [*it.move.values(), *places], cast)
            yield from self._fight(f"{at}.fight", it.fight, cast)
            of_a_deed = (it.deed.worth, it.deed.rent) if it.deed else ()
            for written in (it.gain, it.loss, it.give.worth if it.give else "", *of_a_deed):
                yield from self._amount(at, written, cast)
            if it.keep:
                yield from self._words(f"{at}.keep", [it.keep.hint], cast)
                yield from self._named(f"{at}.keep", [it.keep.role], cast, "words")
                if not it.ask:
                    yield Fault(f"{at}.keep", "there is no answer to keep without an `ask`")
            if it.pay and not self.plot.pitch:
                yield Fault(f"{at}.pay", "only a job has a fee to pay; use `gain`")
            if it.give and bool(it.give.name) == bool(it.give.ware):
                yield Fault(f"{at}.give", "this needs a `name` or a `ware`")
            if it.then:
                yield from (Fault(f"{at}.then", cause) for cause in step_given().causes(it.then, self.known))
            if it.begin:
                yield from self._words(f"{at}.begin.aim", [it.begin.aim], cast)
                yield from self._named(f"{at}.begin.at", [it.begin.at, it.begin.post], cast)
                yield from self._sequel(f"{at}.begin", it.begin.on, cast)

    def _sequel(self, at: str, on: str, cast: Cast) -> Iterator[Fault]:
        if not (plots := self.book.plots.on(on)):
            yield Fault(at, f"there is no story called {on}, and none is `on` it")
        borrowed = [it.borrowed for it in plots[on].cast.values()] if on in plots else []
        for role in filter(None, [*self.book.plots.roles_lent(on), *borrowed]):
            if role not in cast and role != "far":
                yield Fault(at, f"{on} needs the role {role}, which this story may not have here")

    def _roles(self, at: str, roles: Roles, cast: Cast) -> Iterator[Fault]:
        cast = dict(cast)
        for name, role in roles.items():
            yield from (Fault(f"{at}.{name}", cause) for cause in self._role(role, cast))
            cast = self._with(cast, {name: role})

    def _role(self, role: Role, cast: Cast) -> Iterator[str]:
        if not (role.kind or role.source):
            yield f"a role needs `role`, `one_of`, `table`, `dice`, or as `is` one of {', '.join(FINDERS)}"
        elif role.source and not role.borrowed and role.source.partition(".")[0] not in FINDERS:
            yield f"`is` cannot be {role.source}{hint(role.source, FINDERS)}"
        if role.table and role.table not in self.book.tables.by_id:
            yield f"there is no table called {role.table}{hint(role.table, self.book.tables.by_id)}"
        texts = role.one_of.values() if isinstance(role.one_of, dict) else role.one_of
        yield from (it.cause for it in (*self._words("", texts, cast), *self._named("", [role.at], cast)))
        yield from (cause for term in role.terms for cause in world_word().causes(term, self.known))

    def _words(self, at: str, templates: Iterable[str], cast: Cast) -> Iterator[Fault]:
        for template in templates:
            if "{" in template or "}" in template:
                forms = {role: _FORMS.get(kind, _PLAIN) for role, kind in cast.items()}
                yield from (Fault(at, cause) for cause in template_faults(template, forms))
                for name, form, _ in SLOT.findall(template):
                    if cast.get(name) == "traveller" and form in _FORMS["person"] - _FORMS["traveller"]:
                        yield Fault(at, f"the slot {{{name}}} cannot take the form {form}")

    def _named(self, at: str, roles: Iterable[str], cast: Cast, kind: Kind | None = None) -> Iterator[Fault]:
        for role in filter(None, roles):
            if role not in cast or (kind and cast[role] not in (kind, None)):
                yield Fault(at, f"the cast has no {kind or 'role'} called {role} here{hint(role, cast)}")

    def _amount(self, at: str, written: str, cast: Cast) -> Iterator[Fault]:
        if written and cast.get(written, "") not in ("sum", None):
            try:
                read_dice(written)
            except Refused:
                yield Fault(at, f"{written} is not a number, dice, or a sum in the cast")

    def _conditions(self, at: str, spark: Spark, cast: Cast) -> Iterator[Fault]:
        for text in spark.terms:
            yield from (Fault(at, cause) for cause in self._condition(text, cast))

    def _condition(self, text: str, cast: Cast) -> Iterator[str]:
        if not (term := read_term(text)):
            yield f"“{text}” is not a condition; write one as towns, law 8+, feel.patron 2+ or motive=debt"
        elif term.pick:
            yield from (it.cause for it in self._named("", [term.word], cast))
            role = self.plot.cast.get(term.word)
            story = self.book.story
            known: dict[str | None, Any] = {"person": story.people.callings, "faction": story.factions.kinds}
            among = known.get(cast.get(term.word)) or (role and role.one_of)
            if among and term.pick not in among:
                yield f"{term.word} cannot be {term.pick}{hint(term.pick, among)}"
        elif term.of and cast.get(term.word, "words") != "words":
            yield from world_word().causes(term.of, self.known)
        elif term.word in MEASURES:
            yield from self._measure(term.word, term.of, cast)
        else:
            cues = (cue for it in self.occasions for cue in it.cues)
            yield from world_word(*cues, *self.book.story.aliens, "edited", "latest").causes(text, self.known)

    def _measure(self, word: str, of: str, cast: Cast) -> Iterator[str]:
        takes = MEASURES[word]
        if takes != "any" and bool(takes) != bool(of):
            yield (
                f"write this condition as {word}.<{takes}>" if takes else f"{word} takes nothing after a dot"
            )
        elif takes in ("person", "role"):
            yield from (
                it.cause for it in self._named("", [of], cast, "person" if takes == "person" else None)
            )
        elif takes == "plot" and not self.book.plots.as_written(of):
            yield f"there is no story called {of}{hint(of, self.book.stories.by_id)}"
        elif takes == "tone" and of not in get_args(Tone):
            yield f"there is no tone called {of}{hint(of, get_args(Tone))}"
        elif takes == "skill" and of not in self.book.careers.skills.choices:
            yield f"there is no skill called {of}{hint(of, self.book.careers.skills.choices)}"
