"""Putting a character in the middle of a career, for tests with scripted dice."""

from offtime.engine.turn import autoplay
from offtime.model.career import Service, Year, grade_of
from offtime.model.life import Life, Posting, Term
from tests.playing import Game, traveller

FORCES = {
    "army": ("Army", "Infantry"),
    "marines": ("Marines", "Marine"),
    "navy": ("Imperial Navy", "Gunnery"),
    "scouts": ("Scout Service", "Survey"),
    "merchants": ("Interface Line", "Purser"),
}


def answering(**answers):
    """Takes the named option for `career.<name>`, stops at re-enlistment, and otherwise autoplays."""

    def policy(question, turn):
        name = question.id.removeprefix("career.").replace(".", "_")
        if name in answers:
            return answers[name] and question.read(answers[name])
        return None if name in ("wish", "later") else autoplay(question, turn)

    return policy


class Serving(Game):
    """In the last year of a term, so that one year is played and then the term ends."""

    def __init__(self, career="army", grade="E1", *, upp="777777", switches=(), life=(), **details):
        force, branch = FORCES[career]
        terms = details.pop("terms", 1)
        earlier, skills = details.pop("earlier", []), details.pop("skills", {})
        details = {
            "force": force,
            "branch": branch,
            "years": [Year(term=terms + 1, assignment="")],
            **details,
        }
        service = Service(career=career, terms=terms, grade=grade_of(grade), **details)
        who = traveller("c2", upp=upp, age=21, skills=skills, careers=[*earlier, service])
        life = Life(
            who=who,
            joins=False,
            **{"term": Term(years_left=1), "posting": Posting(grade_since=21), **dict(life)},
        )
        super().__init__(entities=[life], switches={f"careers.{name}": True for name in switches})

    def play(self, *dice, step="career.year", **answers):
        return self.run(step, dice=dice, policy=answering(**{"leaning": "0", "caution": "0", **answers}))

    @property
    def life(self):
        return self.table.get(Life)

    @property
    def character(self):
        life = self.table.find(Life)
        return life.who if life else self.table.get(type(self.who), "c2")

    @property
    def service(self):
        return self.character.careers[-1]

    @property
    def year(self):
        return self.service.years[-1]

    @property
    def skill_dms(self):
        return [dm.value for dm in self.year.skill_throw.dms]

    def roll(self, name):
        return next(roll for entry in self.entries for roll in entry.rolls if roll.name.startswith(name))
