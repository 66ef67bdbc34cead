"""The schema of `data/rumours/`: the matrix, the frames that fill it, and what a true rumour is worth."""

from functools import cached_property
from itertools import product
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from offtime.rulebook.schema import Notation, Schema, Sourced
from offtime.rulebook.schemas.sparks import Spark, TextSpark

Payoff = Literal[
    "shortage", "glut", "wages", "law", "robbery", "brawl", "job", "find", "bargain", "person", "edge", "lore"
]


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
    days_once_confirmed: int
    friend_tells_percent: int
    shortage_dm: int
    glut_dm: int
    wages_percent: int
    tip_fee: Notation
    lore_fee: Notation
    find: Notation
    swindle: Notation
    kinds: dict[str, Kind]


class Frame(Spark):
    """It may name {world}, {goods}, {ship} and {who}. Needing `neighbour` gives it {near}, `person` gives
    {person}, and `job` gives {patron}, {mark} and {thing}."""

    payoff: Payoff
    far: bool = False
    """It is about a neighbouring world, which is then {world} and must meet its needs."""
    text: str
    true: str
    false: str
    by: list[str] = ["Int"]
    """For a find: the skills or characteristics that can bring it home."""
    prize: str = ""
    """For a find: a curio, in place of money."""
    ware: str = ""
    percent: int = 50
    """For a bargain: what is for sale, and for how much of its price."""


class Stock(Sourced):
    frames: dict[str, Frame]

    @cached_property
    def invariable(self) -> set[str]:
        return {id for id, it in self.frames.items() if "{" not in it.text}

    @cached_property
    def about(self) -> dict[tuple[str, bool], dict[str, Frame]]:
        """By payoff, and whether they are `far`."""
        return {
            key: {id: it for id, it in self.frames.items() if (it.payoff, it.far) == key}
            for key in product(get_args(Payoff), (False, True))
        }


class Tellers(Sourced):
    say: list[TextSpark]


class Rumours(Schema):
    matrix: Matrix
    worth: Worth
    stock: Stock
    tellers: Tellers

    @model_validator(mode="after")
    def _every_cell_has_a_worth(self) -> Self:
        for letter in "".join(self.matrix.rows):
            if self.matrix.kinds.get(letter) not in self.worth.kinds:
                raise ValueError(f"the matrix's {letter} is not one of the kinds in rumours.worth")
        return self
