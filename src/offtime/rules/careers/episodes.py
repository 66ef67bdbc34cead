"""One year of a biography: what happened, what it came of, and what it led to."""

from collections.abc import Iterator
from itertools import pairwise

from offtime.model.career import OFFICER, Move, Service
from offtime.rules.careers.chapters import SETBACKS, Chapter, left_the_field
from offtime.rules.careers.narrator import Narrator, spelt
from offtime.rules.careers.service import branch_in_words, force_in_words
from offtime.rules.careers.turning_points import move_in


class Episode:
    def __init__(self, voice: Narrator, service: Service, chapter: Chapter, when: str) -> None:
        self.voice, self.service, self.when = voice, service, when
        _, self.year, self.kinds = chapter
        self.later = [it for it in service.years if it.age > self.year.age]
        voice.looked_ahead = False
        self.placed = False
        """The year's assignment has been named."""

    def sentences(self) -> Iterator[str]:
        """In the order of the year."""
        year, kinds = self.year, self.kinds
        if not kinds:
            skill = self.voice.new_skill(year.gains)
            yield self._say("course.taught" if skill else "course.other", school=year.duty, skill=skill)
        if kinds & {"new_force", "new_branch"} and (move := move_in(self.service, year)):
            yield self._new_line(move[1]) if "new_force" in kinds else self._new_branch(move[1])
        yield from self._assignment()
        if year.verdict:
            where = "" if self.placed else self.voice.words("where", year.assignment)
            conduct = self.voice.words("conduct", "other" if where else "in_it", where=where)
            yield self._say(f"tried.{year.verdict}", conduct=conduct)
            self.voice.rank = ""
        if "commission" in kinds:
            yield self._commission()
        elif kinds & SETBACKS:
            yield from self._setback()
        if "crisis" in kinds and self.service.ended != "aged":
            yield self._say("crisis")
        if "wound" in kinds and (more := sum(it.wounded for it in self.later)) > 1:
            yield self._looking_ahead("wounds", times=self.voice.times(more))

    def _looking_ahead(self, key: str, **slots: object) -> str:
        self.voice.looked_ahead = True
        return self.voice.sentence(f"sequel.{key}", **slots)

    def _say(self, key: str, **slots: object) -> str:
        when, self.when = self.when or self.voice.words("when", "same"), ""
        return self.voice.sentence(f"year.{key}", when=when, **slots)

    def _new_line(self, move: Move) -> str:
        """Several moves are told as one, by where they ended."""
        voice, forces = self.voice, [it.force for it in self.service.moves]
        ladder = list(voice.careers.career_of)
        first, last = (ladder.index(it) if it in ladder else 0 for it in (forces[0], move.force))
        force, changes = force_in_words(voice, move.force), sum(a != b for a, b in pairwise(forces))
        if changes == 1:
            return self._say("let_go" if last > first else "taken_on", force=force)
        way = "down" if last > first else "up" if last < first else "back"
        return self._say(f"drifted.{way}", force=force, times=voice.times(changes), age=move.age)

    def _new_branch(self, move: Move) -> str:
        service, year = self.service, self.year
        duties = self.voice.careers.corps[service.career].duties
        attended = [it.duty for it in service.years if it.age < year.age and it.duty in duties]
        school = next((it for it in attended if duties[it].qualifies == move.branch), "")
        if year.duty in duties and duties[year.duty].transfer == move.branch:
            how, school = "by_course", year.duty
        elif left_the_field(service, year):
            how = "from_the_field"
        elif school:
            how = "qualified"
        else:
            how = "back" if move.branch == service.moves[0].branch else "other"
        branch = branch_in_words(self.voice, service, move.branch)
        return self._say(f"new_branch.{how}", branch=branch, school=school)

    def _assignment(self) -> Iterator[str]:
        """One sentence for all that came of it, and a promotion that followed a medal."""
        voice, year, kinds = self.voice, self.year, self.kinds
        hurt = year.injured or "wound" in kinds or (year.wounded and "medal" in kinds)
        if hurt:
            how = voice.words("mishap", year.assignment, where=voice.words("where", year.assignment))
            key = "killed" if self.service.ended == "killed" else "casualty"
            key = key if year.injured else "wound" if year.combat else "hurt"
            if "medal" in kinds:
                yield self._say("wound_and_medal", mishap=how, medal=self._medal())
            else:
                yield self._say(key, mishap=how)
        elif "medal" in kinds:
            yield self._say("medal", medal=self._medal(), where=voice.words("where", year.assignment))
        else:
            others = ("piracy", "smuggling", "command", "action", "bonus", "failed_course", "attache")
            if not (kind := next((it for it in others if it in kinds), "")):
                return
            yield self._say(kind, where=voice.words("where", year.assignment), bonus=year.bonus)
        self.placed = True
        if "medal" in kinds and year.promoted and not year.commissioned:
            voice.rank = year.promoted
            yield voice.sentence("sequel.promoted", rank=year.promoted)

    def _medal(self) -> str:
        """The best of a career stands for the rest."""
        voice = self.voice
        won = [it for it in self.service.years if it.medal]
        medal = voice.careers.life.decorations.medals[self.year.medal].won
        if not voice.is_new(self.year.medal):
            medal = voice.words("medal", "again", medal=self.year.medal)
        if len(won) == 1:
            return medal
        which = "first" if won[0] is self.year else "best"
        return voice.words("medal", which, medal=medal, count=spelt(len(won)))

    def _commission(self) -> str:
        year = self.year
        self.voice.rank = year.promoted
        how = (
            "at_school" if year.duty.endswith("School") else "on_trial" if year.grade == OFFICER else "other"
        )
        return self._say(f"commission.{how}", school=year.duty, rank=year.promoted)

    def _setback(self) -> Iterator[str]:
        year, voice = self.year, self.voice
        rank = year.failed_exam or year.passed_over
        key = "failed_exam" if year.failed_exam else "passed_over"
        won = next((it for it in self.later if it.promoted == rank), None)
        yield self._say(f"{key}.{'rival' if year.rival else 'other'}", rank=rank, rival=year.rival)
        if won:
            voice.rank = rank
            yield self._looking_ahead("won_later" if won.age > year.age + 1 else "won_next", age=won.age)
        elif len(self.later) > 1 and self.service.ended and self.service.grade <= year.grade:
            yield self._looking_ahead("never_won")
