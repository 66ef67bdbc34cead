"""Steps, and the saved agenda of those still to run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, get_args

from offtime.engine.questions import Answer, Question
from offtime.model.records import Entry, Mark, Roll

if TYPE_CHECKING:
    from offtime.engine.table import Table
    from offtime.model.thread import Thread

P = ParamSpec("P")
STEPS: dict[str, Step[...]] = {}
ThrowKind = Literal["flowchart", "tables", "careers", "tasks", "fights", "ship"]
THROW_KINDS: tuple[str, ...] = get_args(ThrowKind)
"""The player may roll any of these with real dice."""


@dataclass(frozen=True)
class Step(Generic[P]):
    """A short rule that takes a Table. Its name and its arguments (keywords, plain JSON) are saved."""

    name: str
    rule: Callable[Concatenate[Table, P], None]
    aside: str = ""
    """If the player may start it at any time, the menu that lists it. Its label is `<name>.aside`."""
    when: Callable[[Table], object] | None = None
    """Whether the aside is on offer now."""
    dice: ThrowKind = "tables"
    """The kind of its throws, except that a task is a task in any step."""
    about: type[Thread] | None = None
    """It is given a `thread_id`, and is passed over if that thread has closed while it waited."""
    urgent: bool = False
    """Waiting behind another step, it goes before whatever that one leads to, and before any aside."""


def step(
    name: str,
    *,
    aside: str = "",
    when: Callable[[Table], object] | None = None,
    dice: ThrowKind = "tables",
    about: type[Thread] | None = None,
    urgent: bool = False,
) -> Callable[[Callable[Concatenate[Table, P], None]], Step[P]]:
    def register(rule: Callable[Concatenate[Table, P], None]) -> Step[P]:
        if name in STEPS:
            raise ValueError(f"two steps are named {name}")
        STEPS[name] = made = Step(name, rule, aside, when, dice, about, urgent)
        return made

    return register


class Answered(NamedTuple):
    shape: list[str]
    answer: Answer
    figures: str | None = None
    """The odds and sums that the player was shown. If they have changed, so may the answer."""


@dataclass
class Call:
    step: str
    args: dict[str, Any] = field(default_factory=dict)
    place: str = ""
    """Given when the step first runs: its week, its name, and which of that name it is. Its dice derive from
    this, so what happens in other steps does not change them."""
    own_dice: tuple[str, ...] = ()
    """Also fixed when it first runs, so that a change of settings cannot upset its answers."""
    answers: list[Answered] = field(default_factory=list)
    rolls: tuple[Roll, ...] = ()
    """Dice from the step that queued it and wrote nothing. They go with this step's first line."""
    marks: tuple[Mark, ...] = ()
    """Likewise."""
    interrupted: bool = False
    """An aside came while the player was looking at its question, so no pace lets that go by unanswered."""


class Overrule(NamedTuple):
    """The player's change to one throw: their own faces, or with none a fresh roll."""

    mark: str
    faces: list[int]
    times: int


@dataclass
class Progress:
    """Everything about a paused game that is not an entity. The first call is the one that asked."""

    agenda: list[Call]
    week: int = 0
    begun: dict[str, int] = field(default_factory=dict)
    """How many steps of each name have begun in that week."""
    question: Question | None = None
    lines: list[Entry] = field(default_factory=list)
    """What the asking step has written so far. These reach the journal when it ends."""
    rolls: list[Roll] = field(default_factory=list)
    """The latest dice shown, which the player may still overrule."""
    overrules: dict[str, Overrule] = field(default_factory=dict)
    heard: int = 0
    """A checksum of the player's notes and the week, when the notes were last read for names."""
