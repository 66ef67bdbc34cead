"""The one shape of every story. `docs/writing-stories.md` is its manual.

A plot is a cast and some scenes. A scene is a situation and some ways. A way is a task, a price, a fight or a
plain choice, with outcomes. An outcome is a set of effects, and conditions read what effects write.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from offtime.model.thread import Status
from offtime.rulebook.references import DesignId, Difficulty, Skill, WareId, WeaponId
from offtime.rulebook.schema import Notation, Schema
from offtime.rulebook.schemas.sparks import Spark

FIRST, OFFER, LATE, GONE = "start", "the offer", "late", "gone"
"""The scenes that the rules find by name: a one-scene plot's, a job's offer, and those for a missed deadline
and for the death of someone whom it needs."""
FINALE = "finale"
"""The scene of a goal that its last steps begin with."""

MEASURES = {
    "feel": "person",
    "power": "person",
    "present": "role",
    "alive": "person",
    "ruined": "person",
    "jailed": "person",
    "gone": "person",
    "kin": "person",
    "joined": "person",
    "invented": "person",
    "standing": "name",
    "count": "name",
    "fact": "name",
    "played": "plot",
    "won": "plot",
    "lost": "plot",
    "open": "name",
    "about": "name",
    "trouble": "any",
    "skill": "skill",
    "career": "name",
    "past": "name",
    "tone": "tone",
    "by_kind": "",
    **dict.fromkeys(("ship", "cargo", "crew", "passengers", "in_jump", "party", "cash", "record"), ""),
    **dict.fromkeys(("wounded", "law", "tech", "population", "weeks_here", "weeks", "ship_due"), ""),
}
"""What a condition can measure, each with what follows its dot."""

Kind = Literal["person", "traveller", "world", "place", "faction", "words", "sum"]
FINDERS: dict[str, Kind] = {
    **dict.fromkeys(("traveller", "companion"), "traveller"),
    **dict.fromkeys(("friend", "enemy", "relative", "comrade", "rival", "local", "known", "crew"), "person"),
    **dict.fromkeys(("here", "near", "far", "visited"), "world"),
    "place": "place",
    **dict.fromkeys(("faction", "rival_faction"), "faction"),
    "face": "person",
    **dict.fromkeys(("service", "years_since", "posting"), "words"),
    **dict.fromkeys(("ship_name", "own_ship", "goods"), "words"),
}
"""What a role can be filled with, by `is`."""


def _or_short(expand: Callable[[str], Any]) -> BeforeValidator:
    return BeforeValidator(lambda it: expand(it) if isinstance(it, str) else it)


Some = Annotated[list[str], _or_short(lambda it: [it] if it else [])]
"""One, or a list. Of a list of wordings, one is drawn."""
Amount = Annotated[str, BeforeValidator(lambda it: str(it) if isinstance(it, int) else it)]
"""Credits: a number, dice, or a role that is a sum."""


class Role(Spark):
    """Its `needs` are words for the world that it is, or lives on."""

    source: str = Field(default="", validation_alias="is")
    """One of `FINDERS`, or `@role` for that role in the story that this one grows from."""
    role: Some = []
    """A person's line of work. With `is`, for a stranger if nobody is found; `any` suits their world."""
    at: str = ""
    """The role of the world where a person is."""
    new: bool = False
    age: int = 0
    one_of: list[str] | dict[str, str] = []
    table: str = ""
    """An oracle table."""
    dice: Notation = ""
    percent: int = 0
    """A sum is its dice, or this much of the party's money if that is more."""

    @property
    def borrowed(self) -> str:
        return self.source[1:] if self.source.startswith("@") else ""

    @property
    def kind(self) -> Kind | None:
        """None if only the story that it is borrowed from can tell."""
        if self.role:
            return "person"
        return (
            "sum"
            if self.dice or self.percent
            else "words"
            if self.one_of or self.table
            else FINDERS.get(self.source.partition(".")[0])
        )


Roles = dict[str, Annotated[Role, _or_short(lambda it: {"is" if it.startswith("@") else "role": it})]]


class Fight(Schema):
    foes: str
    """One of them, as it reads after "a"."""
    leader: str = ""
    more: Notation = "1D2-1"
    """How many there are, over one for each traveller."""
    weapon: WeaponId = "club"
    lethal: bool = False
    lost: str = ""
    """The scene that follows a beating, in place of the outcome's `next`."""


class Gift(Schema):
    name: str = ""
    ware: WareId = ""
    worth: Amount = "1Dx100"
    keepsake: bool = False
    """It is not hawked round the dealers."""
    contraband: bool = False


class Property(Schema):
    name: str
    """As it reads after "a"."""
    worth: Amount
    rent: Amount
    at: str = ""
    """The role of its world. By default, here."""


class Trouble(Schema):
    """A dated condition of a world."""

    name: str
    weeks: Notation
    at: str = ""
    word: str = ""
    """What the condition `trouble.<word>` knows it by."""
    reaction: int = 0
    living: int = 0
    """Credits a week for each traveller, over their upkeep."""
    prices: int = 0
    law: int = 0
    ships: int = 0
    """DMs: to the value of cargo, to the law level, and to the number of ships in port."""
    wages: int = 0
    """Per cent, more or less."""
    freight: Annotated[int, Field(ge=-100, le=0)] = 0
    """Per cent of an owner's, where the trouble stops more than its `ships` and `word` would."""


class Begin(Schema):
    on: str
    """A plot, or an occasion to draw one for."""
    weeks: Notation = ""
    """It sleeps until then or, with `at`, waits there for so long."""
    at: str = ""
    post: str = ""
    """It is news from where this role is, and takes a week for each parsec."""
    aim: str = ""
    """With an aim, it is a thread while it sleeps."""
    kind: str = "promise"


class Keep(Schema):
    """The story remembers the answer to an outcome's question, so that is put whoever tells the story."""

    heading: str
    """For the goal's summary."""
    role: str = ""
    """It takes the player's own words, and `count.ROLE` is then 1."""
    hint: str = ""


class Outcome(Spark):
    """As one of `cases` or `any`, it applies only where its conditions hold."""

    says: Some = []
    """What changed, which is always written."""
    tell: Some = []
    """How it went, which is only an offer: a player who tells the story is asked instead."""
    ask: Some = []
    keep: Keep | None = None
    note: str = ""
    """A word on the rules, which goes among the marks and not in the story."""
    toll: str = ""
    """A loss that no other effect records, for the goal's reckoning. It reads after "had cost"."""

    pay: int = 0
    """Per cent of the fee."""
    gain: Amount = ""
    loss: Amount = ""
    lose: Literal["", "kit", "cargo"] = ""
    give: Annotated[Gift, _or_short(lambda it: {"name": it})] | None = None
    ship: DesignId = ""
    """It is won, to be claimed as one from mustering out is."""
    deed: Property | None = None
    soc: int = 0
    feel: dict[str, int] = {}
    why: str | dict[str, str] = ""
    favour: str = ""
    aid: str = ""
    """This person's best skill becomes an edge."""
    enlist: str = ""
    dismiss: str = ""
    """This hand is paid off."""
    promote: str = ""
    """This hand gains a level, and the pay for it."""
    fate: dict[str, Literal["rises", "falls", "jailed", "leaves", "vanishes", "dies"]] = {}
    meet: Some = []
    move: dict[str, str] = {}
    standing: dict[str, int] = {}
    fact: dict[str, int] = {}
    count: dict[str, int] = {}
    edge: int = 0
    more_days: int = 0
    in_time: bool = False
    aim: str = ""
    trouble: Trouble | None = None
    law: str = ""
    """An offence, as it reads after "for"."""
    wound: Notation = ""
    days: Notation = ""
    fight: Annotated[Fight, _or_short(lambda it: {"foes": it})] | None = None

    then: str = ""
    """A step."""
    begin: Annotated[Begin, _or_short(lambda it: {"on": it})] | None = None
    next: str = ""
    end: Status = "open"
    ending: str = ""
    settle: Status = "open"
    """Ends the thread that this story is about."""

    cases: list[Outcome] = []
    """The first that fits is added."""
    any: list[Outcome] = []
    """One that fits is drawn, and added."""

    def every(self) -> Iterator[Outcome]:
        return (it for _, it in self.by_key(""))

    def by_key(self, key: str) -> Iterator[tuple[str, Outcome]]:
        """Itself, and all within it. Lists are counted from 0."""
        yield key, self
        for name, some in (("cases", self.cases), ("any", self.any)):
            for n, it in enumerate(some):
                yield from it.by_key(f"{key}.{name}.{n}")


Told = Annotated[Outcome, _or_short(lambda it: {"tell": it})]


@cache
def _nothing() -> Outcome:
    """Shared, since a plain default is copied for every way and scene."""
    return Outcome()


class Way(Spark):
    label: str = ""
    hint: str = ""
    by: Annotated[list[Skill], _or_short(lambda it: [it])] = []
    """Skills, or bare characteristics. The party uses whichever gives it the best chance."""
    against: dict[str, Annotated[list[Skill], _or_short(lambda it: [it])]] = {}
    """By role: the best of these on their own sheet is a DM against the task."""
    difficulty: Difficulty = ""
    price: Amount = ""
    fight: Annotated[Fight, _or_short(lambda it: {"foes": it})] | None = None
    appeal: int = 10
    """To autoplay, and for the default. A sensible traveller leaves a way with none."""
    once: bool = False
    retold: bool = True
    """The journal says that this way was taken, before the telling."""
    won: Told = Field(default_factory=_nothing)
    cost: Told | None = None
    """Added to `won` on a narrow miss. With none, a stock cost is drawn."""
    lost: Told = Field(default_factory=_nothing)

    @property
    def outcomes(self) -> dict[str, Outcome]:
        tested = {"lost": self.lost} if self.by or self.fight else {}
        return {"won": self.won, **({"cost": self.cost} if self.cost else {}), **tested}


class Wait(Schema):
    weeks: Notation = ""
    days: Notation = ""
    at: str = ""
    """The role of a world, or of someone on it."""
    call: str = ""
    """It waits for the player to take it up, under this label."""
    within: Notation = ""
    """Weeks until it is too late."""
    says: Some = []


class Scene(Schema):
    cast: Roles = {}
    """Cast afresh each time that the scene comes."""
    wait: Wait | None = None
    meet: Some = []
    """Those who come to it from wherever they were."""
    offstage: dict[str, Literal["spoken_of", "wrote", "named", "recalled"]] = {}
    """Those whom it names though they are not there, each with how they come into it."""
    text: Some = []
    ask: Some = []
    difficulty: Difficulty = ""
    can_wait: bool = False
    alone: bool = False
    """Its traveller is out of everyone's reach, so nobody lends a skill."""
    ways: dict[str, Way] = {}
    does: Told = Field(default_factory=_nothing)
    """For a scene with no ways or, with ways, whichever is taken."""

    @property
    def outcomes(self) -> dict[str, Outcome]:
        of_ways = {
            f"ways.{id}.{key}": it for id, way in self.ways.items() for key, it in way.outcomes.items()
        }
        return {"does": self.does, **of_ways}


class Caution(Spark):
    note: str


class Track(Schema):
    """A count that the player can see."""

    name: str
    size: PositiveInt
    full: str
    """The scene that comes when it fills."""
    weeks: Notation = ""
    """It is a clock, and moves by itself so often."""
    tick: Told = Field(default_factory=_nothing)
    overtaken: Told | None = None
    """For a clock: what comes in place of `full` once the party's own track is full."""
    learnt: dict[str, Told] = {}
    """By pip: what comes out when the count first reaches it, whatever moved it."""
    found_by: Some = []
    """Lines that lead in to those, in place of the stock ones, which suit an inquiry."""
    warning: Caution | None = None
    """Shown when one more would fill it."""


class Meanwhile(Schema):
    """What the player can do about a story while it waits."""

    label: str
    on: str
    """The occasion for an episode."""


class Plot(Spark):
    title: str = ""
    on: Some = []
    offer: str = ""
    """For a goal: what its traveller is told of it, under its title, before choosing."""
    weight: Annotated[int, Field(ge=1, le=100)] = 1
    kind: str = ""
    """Of thread."""
    sort: str = ""
    """A word that several kinds of goal share, for `about.` and `open.` to test."""
    aim: str = ""
    """With an aim it is a thread from the start or, for a job, once accepted."""
    about: str = ""
    """The role of the person whom it cannot do without. By default, the first."""
    quiet: bool = False
    """It stops play only for a choice."""
    cast: Roles = {}
    tracks: dict[str, Track] = {}
    meanwhile: Meanwhile | None = None
    scenes: Annotated[dict[str, Scene], Field(min_length=1)]

    pitch: str = ""
    """With a pitch it is a job, and is offered first."""
    patrons: list[str] = []
    fee: int = 0
    days: PositiveInt | None = None
    """Allowed for a job that cannot wait, in place of the usual throw."""
    away: bool = False
    shady: bool = False
    crooked: list[str] = []
    """The picks, such as `truth=trap`, for which sizing the patron up shows that something is kept back."""

    @model_validator(mode="before")
    @classmethod
    def _one_scene(cls, data: Any) -> Any:
        """A plot's first scene may be written at its top."""
        if not isinstance(data, dict) or not (top := data.keys() & Scene.model_fields.keys() - {"cast"}):
            return data
        later = data.get("scenes", {})
        scenes = {FIRST: {key: data[key] for key in top}, **later} if isinstance(later, dict) else later
        return {**{key: it for key, it in data.items() if key not in top}, "scenes": scenes}

    @property
    def first(self) -> str:
        return next(iter(self.scenes))

    @cached_property
    def must_borrow(self) -> dict[str, str]:
        """The roles that only the story it grew from can fill, with their names there."""
        return {name: it.borrowed for name, it in self.cast.items() if it.borrowed and not it.role}

    @property
    def moves_on(self) -> bool:
        """Whether a scene waits on a world that the story casts for itself."""
        roles = {
            **self.cast,
            **{name: it for scene in self.scenes.values() for name, it in scene.cast.items()},
        }
        away = {name for name, it in roles.items() if it.source in ("near", "far", "visited")}
        away |= {name for name, it in roles.items() if it.at in away}
        return any(scene.wait and scene.wait.at in away for scene in self.scenes.values())

    @property
    def first_after_offer(self) -> str:
        return next(name for name in self.scenes if name != OFFER)
