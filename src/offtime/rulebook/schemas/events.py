"""The schema of `data/events.toml`: Chart D and the sums of its events."""

from collections.abc import Iterator

from pydantic import PositiveInt

from offtime.rulebook.packs import Fault
from offtime.rulebook.references import Known, StepName, Template
from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced
from offtime.rulebook.schemas.plots import FIRST, Outcome, Plot, Scene

HOUSE = "house."
"""With its row, the id of the plot that a row's own `scenes` make."""


class Event(Schema):
    title: str
    does: StepName = ""
    """The step that plays it."""
    scenes: list[Template] = []
    """Prompts to play in place of a step, as for a player's own event, with the slots `who` and `world`."""
    credits: Notation = "0"
    """With `scenes`: what `who` gains, or if negative loses."""
    needs_people: bool = False

    def as_plot(self) -> Plot:
        does = Outcome(gain=self.credits if self.credits != "0" else "")
        return Plot(title=self.title, scenes={FIRST: Scene(text=self.scenes, does=does)})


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
    in_a_light_campaign: dict[str, Event]
    """What takes the place of a grim row, by the step that the row `does`."""
    sums: Sums
    prices: Prices
    tas: Tas
    properties: DiceTable[Property]
    property_offer: DiceTable[int]
    black_market: DiceTable[str]

    def faults(self, known: Known) -> Iterator[Fault]:
        for row, event in self.chart.rows.items():
            if not (event.does or event.scenes or known.book.plots.on(f"event.{row}")):
                yield Fault(f"chart.rows.{row}", "an event needs `scenes`, a step in `does`, or a story")
        for step, event in self.in_a_light_campaign.items():
            if event.scenes:
                yield Fault(f"in_a_light_campaign.{step}", "this cannot have `scenes`; give a step in `does`")
