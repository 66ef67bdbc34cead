"""The schema of `data/events.toml`: Chart D and the sums of its events."""

from typing import Self

from pydantic import PositiveInt, model_validator

from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced


class Event(Schema):
    title: str
    does: str = ""
    """The step that plays it."""
    scenes: list[str] = []
    """Prompts to play in place of a step, as for a player's own event, with the slots `who` and `world`."""
    credits: Notation = "0"
    """With `scenes`: what `who` gains, or if negative loses."""
    needs_people: bool = False

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not self.does and not self.scenes:
            raise ValueError("an event needs `scenes`, or a step in `does`")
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
    rent_days: PositiveInt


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
