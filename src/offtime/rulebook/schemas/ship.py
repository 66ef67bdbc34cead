"""The schema of `data/ship/`: ships, running costs, trade and the hazards of the jump."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from offtime.model.dice import read_dice
from offtime.rulebook.packs import Fault
from offtime.rulebook.references import (
    FILLED,
    Difficulty,
    Known,
    Skill,
    StarportClass,
    TradeCode,
    at_least,
    having,
    one_of,
    shared_ids,
    worded,
)
from offtime.rulebook.schema import NO_DMS, DiceTable, Notation, Schema, Sourced

Trouble = Literal["delay", "cost", "damage", "contraband", "claimant", "buyer"]
Percent = Annotated[int, Field(ge=0, le=100)]
Words = Annotated[list[str], Field(min_length=1)]
Skills = Annotated[list[Skill], Field(min_length=1)]
PostId = Annotated[str, one_of("post", lambda book: book.ship.books.crew.posts)]
Fuel = Annotated[str, one_of("grade of fuel", lambda _: ("refined", "unrefined"))]
Crowding = Annotated[str, one_of("DM", lambda _: ("few", "many", "amber", "red"))]
Traffic = Annotated[
    str,
    one_of("kind of lot or passage", lambda book: book.ship.trade.carriage.lot_tons, "high", "middle", "low"),
]


class Design(Sourced):
    type: str
    tons: PositiveInt
    jump: Annotated[int, Field(ge=1, le=6)]
    thrust: int
    power: int
    fuel_tons: int
    hold_tons: int
    staterooms: int
    low_berths: int
    hardpoints: int
    streamlined: bool
    rugged: bool = False
    posts: list[PostId]
    price: int
    title: Literal["owned", "subsidy", "loan"] = "owned"


class Post(Schema):
    salary: int
    skill: Skill
    stat: Literal["Str", "Dex", "End", "Int", "Edu", "Soc"]
    untrained: bool = False
    """Anyone may hold it."""


class Crew(Sourced):
    posts: Annotated[dict[str, Post], having("pilot", "navigator", "engineer", "medic", "gunner")]
    percent_a_level: int
    percent_for_a_chief: int
    percent_for_two_posts: int
    high_passengers_a_steward: int


class Costs(Sourced):
    down_percent: int
    mortgage_divisor: PositiveInt
    mortgage_payments: PositiveInt
    subsidy_percent: int
    fuel: Annotated[dict[Fuel, int], having("refined", "unrefined")]
    fuel_sold: dict[StarportClass, Fuel]
    jump_fuel_percent: int
    power_fuel_a_trip: int
    life_support: int
    low_life_support: int
    overhaul_divisor: PositiveInt
    overhaul_ports: str
    berthing: int
    berthing_days: int


class Yard(Sourced):
    working_capital: int
    lean_capital: int
    starting_levels: dict[PostId, int]
    hand_level: Notation
    applicants: Notation
    hand_dms: dict[StarportClass, int]
    hand_score: int
    supercargo: int
    grace_days: PositiveInt
    to_a_stateroom: Annotated[int, at_least(1)]
    sells_ships: str
    resale_percent: int
    least_resale_percent: int
    forced_sale_percent: int
    turret: int
    repair_ports: str
    repair: Notation
    repair_divisor: PositiveInt
    parts_percent: int
    systems: Words


class Bank(Sourced):
    escape: int
    hexes_a_dm: PositiveInt
    most_distance_dm: int
    second_call_dm: int
    second_call_days: int


class Routes(Sourced):
    worlds: Annotated[int, Field(ge=2, le=12)]
    percent: int
    review_days: PositiveInt
    forfeit_percent: int


class Refit(Sourced):
    name: str
    about: str
    cr: int = 0
    cr_a_ton: int = 0
    """Of her hull."""
    adds: dict[Literal["hold_tons", "staterooms", "low_berths", "jump"], int] = Field(default_factory=dict)
    tanks_percent: Annotated[int, at_least(0)] = 0
    """Of her hull, taken from the hold."""
    rugged: bool = False
    narrows: int = 0
    most: int = 1


class Books(Schema):
    crew: Crew
    costs: Costs
    yard: Yard
    bank: Bank
    routes: Routes


class Goods(Schema):
    id: str
    name: str
    cr: PositiveInt
    buy: dict[TradeCode, int]
    sell: dict[TradeCode, int]
    quantity: Notation
    item_tons: PositiveInt | None = None
    """For goods that are priced and counted by the item."""


class Speculation(Sourced):
    crowded: int
    sparse: int
    part_fee_percent: int
    broker_percent: int
    seller_skills: list[Skill]


class Depth(Sourced):
    by_population: Annotated[list[Annotated[int, at_least(0)]], FILLED]
    unknown_population: Annotated[int, at_least(0)]
    port_percent: dict[StarportClass, int]
    other_port_percent: int
    tech_percent: int
    percent_a_tech_level: int
    percent_a_favour: int
    most_favours: Annotated[int, at_least(0)]
    percent_a_standing: int
    recovery_days: PositiveInt


class Demand(Sourced):
    most_dm: Annotated[int, Field(ge=0, le=12)]
    days: PositiveInt
    doubt: int
    doubt_a_parsec: int
    least_doubt: Annotated[int, at_least(0)]
    glut_percent: Percent
    glut_bid_percent: Percent
    skills: list[Skill]
    most_for_skill: int
    friend: int
    rumour: int
    call: int
    call_days: int
    canvass: int
    tail_percent: Annotated[int, Field(ge=0, le=50)]


class Bookings(Sourced):
    percent_a_ship: Percent
    by_trouble: dict[str, Percent]
    percent_a_run: Percent
    run_days: int
    bad_trip: PositiveInt
    shunned_percent: Percent
    shunned_days: int


class Brokers(Sourced):
    none_on: int
    skills: list[Skill]
    best: DiceTable[int]
    most: dict[StarportClass, int]


class Carriage(Sourced):
    a_ton: int
    lot_tons: dict[Annotated[str, worded("trade.throw.{}")], Annotated[int, at_least(1)]]
    few_people: int
    many_people: int
    freight_dms: dict[Crowding, int]
    passenger_dms: dict[Crowding, int]
    mail: int
    mail_tons: int
    charter_ton: int
    charter_stateroom: int
    charter_low_berth: int
    message: int
    message_fee: Notation
    by_population: Annotated[list[dict[Traffic, Notation]], FILLED]


class Custom(Sourced):
    commission_percent: int
    percent_a_parsec: Annotated[int, at_least(0)]
    charter_offered: int
    charter_sought: int
    own_broker_skills: list[Skill]
    freight: Words


class Complications(Sourced):
    throw: int
    here: int
    what: Annotated[DiceTable[Trouble], NO_DMS]
    delay: Notation
    cost_percent: Notation
    damage_percent: Notation
    claim_percent: int
    buyer_percent: int
    fine: Notation
    package: Notation
    least_value: int


class Captain(Sourced):
    """How the suggested load and autoplay weigh things."""

    least_margin_percent: int
    usual_broker: int
    poor_price_percent: int
    idle_weeks: int
    easy_weeks: int
    reserve_months: int
    smallest_main: int
    percent_for_a_lead: int
    weeks_in_hand: int
    patience_days: int
    errand_percent: int
    least_gain: int
    clean_fuel_funds: int
    misjump_cost: int
    pirate_cost: int
    stale_port: int
    errand: int


class Trade(Schema):
    goods: DiceTable[Goods]
    value: DiceTable[int]
    speculation: Speculation
    depth: Depth
    demand: Demand
    bookings: Bookings
    brokers: Brokers
    carriage: Carriage
    custom: Custom
    complications: Complications
    captain: Captain

    def faults(self, known: Known) -> Iterator[Fault]:
        if read_dice(self.goods.dice).notation != "D66":
            yield Fault("goods.dice", "this must be D66, since a world's population shifts the first die")
        # The very same goods may fill several rows.
        different = {(goods.id, goods.model_dump_json()) for goods in self.goods.rows.values()}
        yield from (Fault("goods", it) for it in shared_ids("goods", sorted(id for id, _ in different)))


class Hazards(Sourced):
    misjump: int
    unrefined_dm: int
    failure: int
    drive_fails: int
    drives: list[str]
    patch: int
    hijack: int
    find_stowaway: int


class Adrift(Sourced):
    tender_fuel: int
    tender_range: PositiveInt
    tender_a_parsec: int
    tender_jump: PositiveInt
    tender_days_a_jump: int
    ice_days_a_parsec: int
    most_patch_days: PositiveInt


class Meetings(Sourced):
    naval_dm: int
    scout_dm: int
    types: dict[str, str]
    by_starport: Annotated[dict[StarportClass, DiceTable[str]], having("X")]
    small_craft: DiceTable[str]

    def faults(self, known: Known) -> Iterator[Fault]:
        for port, chart in self.by_starport.items():
            for row, cell in chart.rows.items():
                if cell and cell[0] not in self.types:
                    yield Fault(
                        f"by_starport.{port}.rows.{row}", f"there is no type of ship called {cell[0]}"
                    )


class Dealings(Sourced):
    met_again_percent: int
    most_of_a_type: PositiveInt
    hostile: int
    friendly: int
    exchanges: PositiveInt
    warships: list[str]
    against_a_warship: Difficulty
    against_others: Difficulty
    bluff_skills: Skills
    rush_skills: Skills
    safe: int
    plunder_percent: int
    ransom_percent: int
    tempting_goods: PositiveInt
    most_tempted_percent: int
    safe_ports: str
    corsair: str
    bounty: Notation
    inspection_fee: Notation
    spares: Notation
    in_need_percent: int
    stowaway_percent: int
    searched_days: int


class Space(Schema):
    hazards: Hazards
    adrift: Adrift
    meetings: Meetings
    dealings: Dealings


class Ship(Schema):
    designs: Annotated[dict[str, Design], having("free_trader")]
    books: Books
    refits: dict[str, Refit]
    trade: Trade
    space: Space

    @cached_property
    def goods(self) -> list[Goods]:
        return list(self.trade.goods.rows.values())

    @cached_property
    def goods_by_id(self) -> dict[str, Goods]:
        return {goods.id: goods for goods in self.goods}
