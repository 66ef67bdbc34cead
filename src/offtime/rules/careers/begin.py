"""The start and the end of generation: a hopeful of 18, and the traveller who comes of it."""

from collections.abc import Sequence
from functools import partial

from offtime.engine.questions import Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.career import Gain, Learning
from offtime.model.character import PRONOUNS, STATS, Character, Youth
from offtime.model.hexes import COLUMNS, ROWS, hex_at
from offtime.model.life import Life
from offtime.model.person import Circle
from offtime.model.world import World
from offtime.rulebook.prose import first_name
from offtime.rules.careers.enlisting import path
from offtime.rules.careers.placing import WHOLE, gain, place, totalled
from offtime.rules.core.names import TRIES_FOR_A_NAME, roll_person
from offtime.rules.core.party import join
from offtime.sectors.profile import UNKNOWN_UWP, roll_uwp

LONGEST_NAME = 60
HOME_TRIES = 30


@step("career.begin", dice="careers")
def begin(table: Table, careers: Sequence[str] = (), terms: int = 0, joins: bool = True) -> None:
    life = hopeful(table, careers, terms)
    life.joins = joins
    who = life.who
    _name_apart(table, who)
    pronouns: dict[str, str] = {it: table.say(f"career.pronouns.{it}") for it in PRONOUNS}
    fields = [
        table.field("career.begin.name", "text", who.name),
        table.field("career.begin.pronoun", "select", who.pronoun, choices=pronouns),
    ]
    options = [table.option("career.begin.start", fields=fields), table.option("career.begin.again")]
    scores = ", ".join(f"{stat} {score}" for stat, score in who.scores.items())
    answer = table.ask("career.begin", options, scores=scores, home=who.homeworld, upp=who.upp)
    if answer.option == "again":
        table.remove(life)
        table.then(begin, careers=careers, terms=terms, joins=joins)
        return
    who.name = answer.text("name")
    if len(who.name) > LONGEST_NAME:
        table.refuse("career.begin.bad_name", most=LONGEST_NAME)
    who.pronoun = PRONOUNS[answer.text("pronoun")]
    table.log("career.begin.born", kind="born", who=who, home=who.homeworld, upp=who.upp, age=who.age)
    table.then(background)


def _name_apart(table: Table, who: Character) -> None:
    """The journal goes by first names, and earlier travellers have brought families and rivals."""
    known = table.peek(Circle) or Circle()
    taken = {*known.first_names, *known.close_names}
    for _ in range(TRIES_FOR_A_NAME):
        if first_name(who) in taken:
            who.name, who.pronoun = roll_person(table)


def hopeful(table: Table, careers: Sequence[str] = (), terms: int = 0, home: World | None = None) -> Life:
    name, pronoun = roll_person(table)
    scores = {stat: table.roll(stat, "2D") for stat in STATS}
    home = home or _homeworld(table)
    who = Character(
        id=table.new_id("c"),
        name=name,
        pronoun=pronoun,
        age=table.careers.life.first_age,
        scores=scores,
        homeworld=f"{home.name} ({home.uwp})",
    )
    return table.add(
        Life(who=who, tech=home.tech, starport=home.starport, wanted=list(careers), wanted_terms=terms)
    )


def _homeworld(table: Table) -> World:
    """An inhabited world of the campaign or, where there is none, a rolled one (ruling B42)."""
    for _ in range(HOME_TRIES if table.now.hex else 0):
        world = table.find(World, hex_at(table.number("home", 1, COLUMNS), table.number("home", 1, ROWS)))
        if world and world.surveyed and world.population:
            return world
    if table.now.hex and table.world.population:
        return table.world
    world = World(id="", name=table.pick("home", table.rules.worlds.names.words), uwp=UNKNOWN_UWP)
    world.uwp = roll_uwp(world, table.rules.worlds, partial(table.roll, secret=True))
    return world


@step("career.background", dice="careers")
def background(table: Table) -> None:
    life = table.get(Life)
    rules = table.careers
    upbringing, choices = rules.life.background, rules.skills.choices
    youth = life.who.youth = Youth(life.who.age, {**life.who.scores}, [])
    for name, condition in upbringing.familiar.items():
        if rules.holds(condition, life):
            life.who.skills[choices[name][0]] = 0
    if not upbringing.rolls:
        table.then(path)
        return

    def option(how: str) -> Option:
        return table.option(f"career.background.{how}", skills=upbringing.skills)

    slots = {"who": life.who, "count": upbringing.rolls}
    if (
        table.choose("career.background", ("roll", "pick"), option, default="roll", pace="notable", **slots)
        == "roll"
    ):
        gains = [
            place(table, life, table.pick("background", upbringing.skills)) for _ in range(upbringing.rolls)
        ]
    else:
        skills = {skill: skill for name in upbringing.skills for skill in choices[name]}
        firsts = [choices[name][0] for name in upbringing.skills] * upbringing.rolls
        label = table.say("career.background.skill")
        fields = [
            Field(id=f"skill{n}", label=f"{label} {n}", kind="select", default=first, choices=skills)
            for n, first in enumerate(firsts[: upbringing.rolls], 1)
        ]
        answer = table.ask(
            "career.background.picks", [table.option("career.background.done", fields=fields)], who=life.who
        )
        gains = [gain(life, Gain(str(skill), WHOLE)) for skill in answer.values.values()]
    familiar = [Gain(skill, 0) for skill, halves in life.who.skills.items() if not halves]
    youth.gains = totalled(gains) + familiar
    table.log("career.background.learned", who=life.who, gains=Learning(gains))
    table.then(path)


@step("career.finish", dice="careers")
def finish(table: Table) -> None:
    life = table.get(Life)
    who = life.who
    who.skills = dict(sorted(who.skills.items()))
    table.remove(life)
    table.add(who)
    if not life.joins:
        return
    if who.alive:
        join(table, who)
    else:
        table.log("career.begin.another", who=who)
        table.then(begin)
