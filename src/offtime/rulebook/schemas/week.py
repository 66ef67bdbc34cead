"""The schema of `data/week.toml`: Chart A and its sums, and Chart E."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field, PositiveInt, field_validator

from offtime.model.calendar import read_date
from offtime.model.errors import Refused
from offtime.rulebook.packs import Fault
from offtime.rulebook.references import (
    FILLED,
    Difficulty,
    Known,
    LooseWareId,
    Skill,
    StarportClass,
    StepName,
    WareId,
    having,
    one_of,
    step_given,
    worded,
)
from offtime.rulebook.schema import NO_DMS, DiceTable, Notation, Schema, Sourced

FIRST_BOX = 1
LAST_BOX = 16
_NEEDED_STEPS = {FIRST_BOX: ("week.assemble", "story.week"), LAST_BOX: ("call.last_chance", "week.close")}
_DOCK = "jump.dock"
Berth = Annotated[str, one_of("berth", lambda book: book.week.fares.berths)]


class Box(Schema):
    title: str
    does: list[StepName]
    """The steps that it runs, in order."""
    exits: Annotated[int | DiceTable[int], NO_DMS]

    @property
    def leads_to(self) -> list[int]:
        return [self.exits] if isinstance(self.exits, int) else list(dict.fromkeys(self.exits.rows.values()))


class Bill(Schema):
    cr: int = 0
    per_soc_squared: int = 0

    def cost(self, soc: int) -> int:
        return self.cr + self.per_soc_squared * soc**2


class Upkeep(Bill, Sourced):
    pass


class Shopping(Sourced):
    sale_percent: int
    curio_buyer: int


class Wants(Sourced):
    """What a traveller would think of buying, which is what makes a shop worth a stop."""

    weeks_kept_back: int
    armour: list[WareId]
    weapons: list[WareId]
    tools: dict[Skill, WareId]
    """By the skill that uses them."""


class ShipsInPort(Sourced):
    by_starport: dict[StarportClass, Notation]


class Fare(Schema):
    cr: int
    ticket: LooseWareId
    baggage_kg: int


class Fares(Sourced):
    berths: Annotated[dict[Annotated[str, worded("passage.berth.{}")], Fare], having("high", "middle", "low")]
    ticket_resale_percent: int
    revival: int
    revival_medic: int
    """The level of Medical that gives +1."""
    revival_frail: int
    """The End at or below which a sleeper takes -1."""


class Liner(Schema):
    name: str
    jump: PositiveInt
    berths: Annotated[list[Berth], FILLED]


class Post(Schema):
    name: str
    skills: list[Skill]
    """Any one will do; with none, anyone can."""


class Sailings(Sourced):
    ships: Annotated[DiceTable[Liner], NO_DMS]
    berth_free: int
    post_vacant: int
    posts: Annotated[DiceTable[Post], NO_DMS]
    medic: Notation
    lift: Liner
    sought: Liner
    seek_by: Annotated[list[Skill], Field(min_length=1)]
    seek_difficulty: dict[StarportClass, Difficulty]
    lift_weeks: Notation
    excess_baggage_per_kg: int
    traffic: dict[StarportClass, Annotated[int, Field(ge=0, le=100)]]
    """How strongly each class of starport draws ships."""

    def faults(self, known: Known) -> Iterator[Fault]:
        if all(post.skills for post in self.posts.rows.values()):
            yield Fault("posts", "a stranded traveller needs one post that takes no skill")


class Week(Sourced):
    first_date: str
    as_days_pass: list[StepName]
    on_arrival: list[StepName]
    on_joining: list[Annotated[str, step_given("character")]]
    on_death: list[Annotated[str, step_given("person_id")]]
    on_jump: list[Annotated[str, step_given("to", "berth", "vessel")]]
    with_time_in_jump: list[Annotated[str, step_given("awake")]]
    on_pay_day: list[StepName]
    on_danger_aboard: list[StepName]
    on_death_in_a_low_berth: list[StepName]
    with_no_party: list[StepName]
    with_no_ship: list[StepName]
    back_to_port: list[StepName]
    on_gossip: list[StepName]
    """With the others above: the steps that a lower rule calls on, without knowing them."""
    passable: list[int]
    boxes: dict[int, Box]
    upkeep: Upkeep
    expenses: Annotated[DiceTable[Bill], NO_DMS]
    seek_patron: Annotated[DiceTable[bool], NO_DMS]
    encounter: Annotated[DiceTable[Annotated[str, step_given(optional=True)]], NO_DMS]
    """The step for each result of box 14; empty for no encounter."""
    shopping: Shopping
    wants: Wants
    curio_offer: Annotated[DiceTable[int], NO_DMS]
    ships_in_port: ShipsInPort
    fares: Fares
    sailings: Sailings

    @cached_property
    def first_day(self) -> int:
        return read_date(self.first_date)

    def title_of(self, box: int) -> str:
        """A trail may pass through a box that a change of house rules has since taken away."""
        return self.boxes[box].title if box in self.boxes else "Removed"

    def arrival(self) -> tuple[list[str], list[str]]:
        """The steps of `on_arrival` that end the trip, and those that follow ashore."""
        docked = self.on_arrival.index(_DOCK) + 1
        return self.on_arrival[:docked], self.on_arrival[docked:]

    def faults(self, known: Known) -> Iterator[Fault]:
        for number, steps in _NEEDED_STEPS.items():
            for step in (it for it in steps if it not in self.boxes[number].does):
                yield Fault(f"boxes.{number}.does", f"a week cannot be played without {step}")
        if _DOCK not in self.on_arrival:
            yield Fault("on_arrival", f"a ship cannot make port without {_DOCK}")
        # Going round one of the article's boxes is a house rule. Adding one with no way in is a slip.
        reached = {to for number, box in self.boxes.items() for to in box.leads_to if to != number}
        for number in self.boxes.keys() - reached - set(range(FIRST_BOX, LAST_BOX)):
            yield Fault(f"boxes.{number}", "no other box leads to this one")

    @field_validator("first_date")
    @classmethod
    def _is_a_date(cls, text: str) -> str:
        try:
            read_date(text)
        except Refused as refused:
            raise ValueError(str(refused)) from None
        return text

    @field_validator("boxes")
    @classmethod
    def _every_week_ends(cls, boxes: dict[int, Box]) -> dict[int, Box]:
        wanted = {FIRST_BOX, LAST_BOX, *(number for box in boxes.values() for number in box.leads_to)}
        if missing := sorted(wanted - set(boxes)):
            raise ValueError(f"the chart leads to a missing box: {', '.join(map(str, missing))}")
        ending = {LAST_BOX}
        for _ in boxes:
            ending |= {number for number, box in boxes.items() if ending.intersection(box.leads_to)}
        if stuck := sorted(set(boxes) - ending):
            raise ValueError(f"a loop: no way leads to box {LAST_BOX} from box {', '.join(map(str, stuck))}")
        if [number for number, box in boxes.items() if FIRST_BOX in box.leads_to] != [LAST_BOX]:
            raise ValueError(f"box {LAST_BOX}, and no other, must lead back to box {FIRST_BOX}")
        return boxes
