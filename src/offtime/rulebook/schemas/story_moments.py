"""The schema of `data/story/moments/`: sparks for the open-ended events, and what can come of them."""

from typing import Literal, Self

from pydantic import model_validator

from offtime.rulebook.schema import Notation, Schema
from offtime.rulebook.schemas.sparks import Spark


class Later(Schema):
    """A thread that brings the person back, in a moment from the group `sequel.<sequel>`."""

    sequel: str
    text: str
    weeks: Notation
    at_theirs: bool = False
    """It waits on their world until it lapses, instead of finding the party on the day."""


class Outcome(Schema):
    says: str = ""
    feeling: int = 0
    why: str = ""
    """The favour or grudge, as a clause."""
    of_other: bool = False
    """The feeling is `other`'s, not the person's."""
    gain: Notation = "0"
    loss: Notation = "0"
    wound: Notation = "0"
    curio: str = ""
    favour: bool = False
    later: Later | None = None
    more_days: int = 0
    """Added to the deadline of `matter`."""
    fate: Literal["", "rises", "falls", "leaves", "dies"] = ""
    then: str = ""
    """A step that takes no arguments."""

    @model_validator(mode="after")
    def _feelings_have_reasons(self) -> Self:
        if bool(self.feeling) != bool(self.why):
            raise ValueError("a feeling and its why go together")
        return self


class Trouble(Schema):
    """A dated condition of a world."""

    name: str
    weeks: Notation
    reaction: int = 0
    living: int = 0
    """Credits a week for each traveller, over their upkeep."""


class Moment(Spark):
    text: str
    trouble: Trouble | None = None
    offer: str = ""
    """Something that the traveller may do about it, as an option's label."""
    cost: int = 0
    skill: str = ""
    difficulty: str = "average"
    rash: bool = False
    """A sensible traveller would leave the offer."""
    taken: Outcome = Outcome()
    failed: Outcome = Outcome()
    left: Outcome = Outcome()
    """What happens with no offer, or with the offer left."""
