"""A shorthand for the commonest job: some scenes in a row, each a choice of tasks, and a hidden twist."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from offtime.rulebook.references import Difficulty, Skill, one_of, slots
from offtime.rulebook.schema import Notation, Schema, Sourced
from offtime.rulebook.schemas import plots
from offtime.rulebook.schemas.plots import Fight, Gift, Outcome, Plot, Role
from offtime.rulebook.schemas.sparks import WorldSpark

Risk = Literal["", "hurt", "wound", "law", "cost", "days", "fight", "grudge"]
Text = Annotated[str, slots("{who.they} {patron.they} {mark.they} {thing} {world}")]
Circle = Annotated[
    str,
    one_of("circle of patrons", lambda book: [*book.jobs.patrons.circles, *book.jobs.patrons.errand_roles]),
]
FAILED = "failed"


class Way(Schema):
    label: Text
    by: Annotated[list[Skill], Field(min_length=1)]
    risk: Risk
    won: Text
    lost: Text


class Scene(Schema):
    text: Text
    ways: Annotated[list[Way], Field(min_length=1)]


class Twist(Schema):
    id: str = ""
    """By default its number, so a pack that reorders its twists should name them."""
    kind: Annotated[str, one_of("kind of twist", lambda book: book.jobs.twists.kinds)]
    truth: Text
    labels: dict[str, Text] = {}
    lines: dict[str, Text] = {}
    """With `labels`, this twist's own words for its kind's choices."""
    foes: str = ""
    gift: str = ""


class Mission(WorldSpark):
    """With no scenes, it is an errand."""

    title: str
    patrons: Annotated[list[Circle], Field(min_length=1)]
    """Circles of patrons, or a kind of errand."""
    fee: int = 0
    away: bool = False
    shady: bool = False
    mark: str
    """The role of the other person in it."""
    mark_age: int = 0
    """Where the story needs them old or young."""
    offence: str = "a breach of the peace"
    things: Annotated[list[str], Field(min_length=1)]
    pitch: Text
    errand: Text
    arrival: Text = ""
    failure: Text = ""
    scenes: list[Scene] = []
    twists: Annotated[list[Twist], Field(min_length=1)]


class Folio(Sourced):
    missions: dict[str, Mission]


class TwistKind(Schema):
    title: str
    crooked: bool = False
    """Sizing the patron up shows that something is being kept back."""
    choices: Annotated[dict[str, plots.Way], Field(min_length=1)]
    """A choice of one is not asked."""


class Twists(Sourced):
    kinds: dict[str, TwistKind]
    failed: Outcome
    late: Outcome
    """For a job that was bungled, and for one whose time ran out."""
    delivered: Text
    """Why the mark of an errand is grateful."""


class Risks(Sourced):
    """The part of a job's terms that a mission is played by."""

    difficulties: Annotated[list[Difficulty], Field(min_length=1)]
    edge: int
    tries: int
    hurt: Notation
    wound: Notation
    cost: Notation
    delay: Notation
    gift: Notation
    toughs: str
    meddled: Text


def as_plot(mission: Mission, twists: Twists, risks: Risks) -> Plot:
    by_id = {twist.id or str(n): twist for n, twist in enumerate(mission.twists, 1)}
    truth_comes_out = [Outcome(needs=[f"twist={id}"], next=f"twist {id}") for id in by_id]
    done = {"in_time": True, "cases": truth_comes_out}
    scenes = dict(_scenes(mission, risks, done))
    if not scenes:
        arrival = Outcome.model_validate({**done, "feel": {"mark": 1}, "why": twists.delivered})
        scenes["1"] = plots.Scene(text=[mission.arrival], meet=["mark"], does=arrival)
    else:
        scenes[FAILED] = plots.Scene(does=twists.failed.model_copy(update={"says": [mission.failure]}))
    for id, twist in by_id.items():
        scenes[f"twist {id}"] = _twist(twist, twists.kinds[twist.kind], risks)
    return Plot(
        **{key: getattr(mission, key) for key in ("title", "needs", "unless", "tone", "patrons", "pitch")},
        **{key: getattr(mission, key) for key in ("fee", "away", "shady")},
        aim=mission.errand,
        crooked=[f"twist={id}" for id, twist in by_id.items() if twists.kinds[twist.kind].crooked],
        cast={
            "mark": Role(role=[mission.mark], at="world", age=mission.mark_age, new=True),
            "thing": Role(one_of=mission.things),
            "offence": Role(one_of=[mission.offence]),
            "twist": Role(one_of={id: twist.truth for id, twist in by_id.items()}),
        },
        scenes=scenes,
    )


def _scenes(mission: Mission, risks: Risks, done: dict[str, Any]) -> Iterator[tuple[str, plots.Scene]]:
    """Groundwork can win an edge, and leads on either way. The last scene is the deed, and can be retried."""
    for number, scene in enumerate(mission.scenes, 1):
        last, ways = number == len(mission.scenes), {}
        out_of_tries = Outcome(needs=[f"count.tries {min(risks.tries, len(scene.ways)) - 1}+"], next=FAILED)
        for n, way in enumerate(scene.ways, 1):
            won = done if last else {"edge": risks.edge, "next": str(number + 1)}
            lost = {"count": {"tries": 1}, "next": str(number), "cases": [out_of_tries]}
            lost = {**(lost if last else {"next": str(number + 1)}), **_risk(way.risk, risks, last)}
            ways[f"way{n}"] = plots.Way(
                label=way.label,
                by=way.by,
                once=True,
                won=Outcome.model_validate({**won, "tell": way.won}),
                lost=Outcome.model_validate({**lost, "tell": way.lost}),
            )
        difficulty = risks.difficulties[-1 if last else 0]
        yield (
            str(number),
            plots.Scene(
                text=[scene.text], meet=["mark"] * last, difficulty=difficulty, can_wait=True, ways=ways
            ),
        )


def _risk(risk: Risk, risks: Risks, last: bool) -> dict[str, Any]:
    return {
        "": dict[str, Any](),
        "hurt": {"wound": risks.hurt},
        "wound": {"wound": risks.wound},
        "law": {"law": "{offence}"},
        "cost": {"loss": risks.cost},
        "days": {"days": risks.delay},
        "fight": {"fight": Fight(foes=risks.toughs, lost=FAILED * last)},
        "grudge": {"feel": {"mark": -1}, "why": risks.meddled},
    }[risk]


def _twist(twist: Twist, kind: TwistKind, risks: Risks) -> plots.Scene:
    ways = {}
    for id, choice in kind.choices.items():
        won: dict[str, Any] = {"tell": [twist.lines[id]]} if id in twist.lines else {}
        if twist.gift and choice.won.pay >= 100:
            won["give"] = Gift(name=twist.gift, worth=risks.gift)
        fight = choice.fight and choice.fight.model_copy(update={"foes": twist.foes or choice.fight.foes})
        own = {"label": twist.labels.get(id, choice.label), "won": choice.won.model_copy(update=won)}
        ways[id] = choice.model_copy(update={**own, "fight": fight})
    if len(ways) == 1:
        return plots.Scene(text=[twist.truth], does=ways.popitem()[1].won)
    return plots.Scene(text=[twist.truth], difficulty=risks.difficulties[0], ways=ways)
