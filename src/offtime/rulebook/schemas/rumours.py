"""The schema of `data/rumours/`: the matrix, the frames that fill it, and what a true rumour is worth."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from offtime.model.money import share
from offtime.model.settings import Tone
from offtime.rulebook.packs import Fault
from offtime.rulebook.prose import slots_in
from offtime.rulebook.proving import Cast, leads_of, plot_faults
from offtime.rulebook.references import Known, Skill, WareId, slots, world_word
from offtime.rulebook.schema import Notation, Schema, Sourced
from offtime.rulebook.schemas.plots import Begin, Gift, Outcome, Plot, Role, Scene, Wait
from offtime.rulebook.schemas.sparks import Spark, TextSpark

if TYPE_CHECKING:
    from offtime.rulebook.book import Rulebook

Payoff = Literal[
    "shortage", "glut", "wages", "law", "robbery", "brawl", "job", "find", "bargain", "person", "edge", "lore"
]
PAYOFFS: tuple[Payoff, ...] = get_args(Payoff)
LATEST = "latest"
"""A cue: no other rumour has been heard since, so the journal need not say which is meant."""
HEARSAY = "rumour."
"""With a frame's id, the id of its plot."""
_NEEDED_FOR = {"near": "neighbour", "person": "person", "patron": "job", "mark": "job", "thing": "job"}
Text = Annotated[
    str, slots("{who.they} {world} {goods} {ship} {near} {person.they} {patron.they} {mark.they} {thing}")
]
Need = Annotated[str, world_word(*_NEEDED_FOR.values(), *(f"tone.{it}" for it in get_args(Tone)))]


class Matrix(Sourced):
    rows: Annotated[
        list[Annotated[str, Field(min_length=6, max_length=6)]], Field(min_length=6, max_length=6)
    ]
    kinds: dict[str, str]


class Kind(Schema):
    true: int = 0
    """How often, as a percentage."""
    trap: bool = False
    payoffs: list[Payoff]


class Worth(Sourced):
    days: Notation
    days_far: int
    friend_tells_percent: int
    shortage_dm: int
    glut_dm: int
    wages_percent: int
    kinds: dict[str, Kind]


class Frame(Spark):
    """It may name {world}, {goods}, {ship} and {who}. Needing `neighbour` gives it {near}, `person` gives
    {person}, and `job` gives {patron}, {mark} and {thing}."""

    needs: list[Need] = []
    unless: list[Need] = []
    payoff: Payoff
    far: bool = False
    """It is about a neighbouring world, which is then {world} and must meet its needs."""
    text: Text
    true: Text
    false: Text
    begin: str = ""
    """The story that it leads to if true or, for a find, once that has been brought home."""
    by: list[Skill] = ["Int"]
    """For a find: the skills or characteristics that can bring it home."""
    prize: str = ""
    """For a find: a curio, in place of money."""
    ware: WareId = ""
    percent: int = 50
    """For a bargain: what is for sale, and for how much of its price."""

    def faults(self, known: Known) -> Iterator[Fault]:
        for slot in slots_in(self.text + self.true + self.false):
            if (need := _NEEDED_FOR.get(slot)) and need not in self.needs:
                yield Fault("needs", f"the slot {{{slot}}} needs {need} here")
        if (need := {"person": "person", "edge": "job"}.get(self.payoff)) and need not in self.needs:
            yield Fault("needs", f"the payoff {self.payoff} needs {need} here")
        if self.payoff == "bargain" and not self.ware:
            yield Fault("ware", "a bargain needs one")
        if self.begin and not known.book.plots.on(self.begin):
            yield Fault("begin", f"there is no story called {self.begin}, and none is `on` it")


class Stock(Sourced):
    frames: dict[str, Frame]

    @cached_property
    def about(self) -> dict[tuple[str, bool], dict[str, Frame]]:
        """By payoff, and whether they are `far`."""
        return {
            key: {id: it for id, it in self.frames.items() if (it.payoff, it.far) == key}
            for key in product(PAYOFFS, (False, True))
        }


class Teller(TextSpark):
    text: Annotated[str, slots("{rumour} {who.they} {world} {liner}")]


class Tellers(Sourced):
    say: list[Teller]


class Payoffs(Sourced):
    """What following a rumour up can lead to. A scene that has a payoff's name is fitted to its frame."""

    true: dict[Payoff, Outcome]
    false: dict[Payoff, Outcome]
    trap: Outcome
    scenes: dict[str, Scene]


class Rumours(Schema):
    matrix: Matrix
    worth: Worth
    stock: Stock
    tellers: Tellers
    payoffs: Payoffs

    def plot_of(self, frame: Frame, book: "Rulebook") -> Plot:
        def words(key: str) -> list[str]:
            return [it.replace("{talk}", frame.text) for it in book.text(f"rumour.{key}")]

        def verdict(truth: str, found: str, upshot: Outcome) -> Outcome:
            told = Outcome(unless=["edited"], says=[found], cases=[upshot])
            return Outcome(needs=[f"truth={truth}"], says=words(f"verdict.{truth}"), cases=[told, upshot])

        true = self.payoffs.true.get(frame.payoff, Outcome())
        if frame.begin and frame.payoff != "find":
            true = true.model_copy(update={"begin": Begin(on=frame.begin)})
        false = self.payoffs.false.get(frame.payoff, Outcome()).model_copy(update={"end": "failed"})
        verdicts = [
            verdict("true", frame.true, true),
            verdict("false", frame.false, false),
            Outcome(needs=["truth=trap"], says=words("verdict.trap"), cases=[self.payoffs.trap]),
        ]
        gone = [Outcome(unless=["present.person"], says=words("too_late"), end="dropped")]
        openings = [Outcome(needs=["edited"], says=words("followed.edited"), cases=verdicts)]
        openings += [Outcome(needs=[LATEST, "weeks 0"], says=words("followed.at_once"), cases=verdicts)]
        openings += [Outcome(says=words("followed.later"), cases=verdicts)]
        follow = Scene(
            wait=Wait(at="here", call=words("thread")[0]),
            does=Outcome(cases=[*gone * ("person" in frame.needs), *openings]),
        )
        cast = {"prize": Role(one_of=[frame.prize])} if frame.prize else {}
        if "job" in frame.needs:
            cast |= {it: Role.model_validate({"is": f"@{it}"}) for it in ("patron", "mark", "thing")}
        if ware := book.gear.wares.get(frame.ware):
            sums = {"price": share(ware.cr, frame.percent), "usual": ware.cr}
            cast |= {"ware": Role(one_of=[ware.name]), **{it: Role(dice=str(n)) for it, n in sums.items()}}
        scenes = {"follow": follow}
        for name in (names := [*leads_of(follow).values()]):
            if name not in scenes and name in self.payoffs.scenes and (ware or name != "bargain"):
                scenes[name] = (
                    _fitted(self.payoffs.scenes[name], frame)
                    if name == frame.payoff
                    else self.payoffs.scenes[name]
                )
                names += leads_of(scenes[name]).values()
        return Plot(kind="rumour", quiet=True, tone=frame.tone, about="person", cast=cast, scenes=scenes)

    def faults(self, known: Known) -> Iterator[Fault]:
        """The stock scenes are proved with one sound frame of each payoff."""
        samples = {it.payoff: it for it in self.stock.frames.values() if not any(it.faults(known))}
        for frame in samples.values():
            given: Cast = {"truth": "words", "goods": "words", "ship": "words", "near": "world"}
            given |= {"person": "person", "patron": "person", "mark": "person", "thing": "words"}
            frame = frame.model_copy(update=dict.fromkeys(("text", "true", "false"), ""))
            for at, cause in plot_faults("", self.plot_of(frame, known.book), known, given):
                if frame.payoff != "bargain" or frame.ware in known.book.gear.wares:
                    yield Fault(f"payoffs.{at}", cause)

    @model_validator(mode="after")
    def _every_cell_has_a_worth(self) -> Self:
        for letter in "".join(self.matrix.rows):
            if self.matrix.kinds.get(letter) not in self.worth.kinds:
                raise ValueError(f"the matrix's {letter} is not one of the kinds in rumours.worth")
        return self


def _fitted(scene: Scene, frame: Frame) -> Scene:
    """Its first way takes the frame's skills, prize or ware, and a find's sequel."""
    (id, way), *_ = scene.ways.items()
    won = way.won
    if frame.prize:
        won = won.model_copy(update={"give": Gift(name=frame.prize, worth=won.gain), "gain": ""})
    elif frame.ware:
        won = won.model_copy(update={"give": Gift(ware=frame.ware)})
    if frame.begin and frame.payoff == "find":
        won = won.model_copy(update={"begin": Begin(on=frame.begin)})
    way = way.model_copy(update={"by": frame.by if way.by else [], "won": won})
    return scene.model_copy(update={"ways": {**scene.ways, id: way}})
