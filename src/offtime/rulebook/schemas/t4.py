"""The schema of `data/t4.toml`: T4's basic careers, as a yardstick for the hybrid system."""

from offtime.rulebook.schema import Schema, Sourced


class Throw(Schema):
    under: int
    plus_one_at: int
    """The characteristic, on 2D, that adds 1 to the target."""


class Ladder(Schema):
    commission: Throw
    promotion: Throw


class Ladders(Sourced):
    careers: dict[str, Ladder]


class T4(Sourced):
    per_term: int
    per_commission: int
    per_promotion: int
    ladders: Ladders
