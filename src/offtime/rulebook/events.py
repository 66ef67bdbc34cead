"""The schema of `data/events.toml`: Chart D and the sums of its events."""

from typing import Self

from pydantic import model_validator

from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced


class Event(Schema):
    title: str
    does: str = ""
    """The step that plays it."""
    scenes: list[str] = []
    """For an event with no step, such as a player's own: prompts, with the slots `who` and `world`."""
    credits: Notation = "0"
    """With `scenes`: what `who` gains, or if negative loses."""
    needs_people: bool = False

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if bool(self.does) == bool(self.scenes):
            raise ValueError("an event needs either `scenes` or `does`, and not both")
        return self


class Sums(Sourced):
    gambling_dice: Notation
    gambling_per_point: int
    expense: Notation
    inheritance: Notation
    stray_shot: int
    lost_pile: DiceTable[str]


class Prices(Sourced):
    stray_shot_wounds: Notation
    curio: Notation
    repair_percent: int
    portable_kg: int
    trace_stolen: int
    trail_lasts_days: int
    papers_fee_per_law: int
    papers_wait: Notation
    contraband: Notation
    contraband_cost_percent: int
    illegal_weapon_percent: int
    rent_days: int


class Tas(Sourced):
    fee: int
    accepted: int
    open_days: int


class Property(Schema):
    name: str
    cr: int
    rent: int


class Events(Schema):
    chart: DiceTable[Event]
    sums: Sums
    prices: Prices
    tas: Tas
    properties: DiceTable[Property]
    property_offer: DiceTable[int]
    black_market: DiceTable[str]
