"""One week's throws at one port, kept so that looking twice never rolls twice (ruling A29)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from offtime.model.entity import Entity
from offtime.model.ship import Lot


@dataclass(kw_only=True)
class Bargain:
    """The week's speculative lot."""

    goods: str
    quantity: int
    percent: int
    """Of the base price."""
    whole: int
    """The quantity first offered."""


@dataclass(kw_only=True)
class Traffic:
    """What is waiting to go to one world."""

    lots: list[int] = field(default_factory=list)
    """The tons of each."""
    passengers: dict[str, int] = field(default_factory=dict)
    cuts: list[str] = field(default_factory=list)
    """What has already been taken off them, and why."""


@dataclass(kw_only=True)
class Market(Entity):
    KIND = "market"
    CHANGES_WHEN_READ = True
    id: str = "market"
    hex: str = ""
    week: int = 0
    bargain: Bargain | None = None
    traffic: dict[str, Traffic] = field(default_factory=dict)
    broker: int | None = None
    """The best broker's DM, or 0 if there is none. None until Chart B has been thrown."""
    bids: dict[str, int] = field(default_factory=dict)
    """Prices offered, which stand for the week: percentages of base, by lot."""
    charter_to: str = ""
    charterer: str = ""
    done: list[str] = field(default_factory=list)
    """What may be tried only once a week."""
    hands: dict[str, int] = field(default_factory=dict)
    """The skill of the best spacer looking for each post, or 0 if there is none."""


@dataclass(kw_only=True)
class Ashore(Entity):
    """What a party keeps track of apart from any ship: chiefly goods to be sent as freight."""

    KIND = "ashore"
    id: str = "ashore"
    cargo: list[Lot] = field(default_factory=list)
    baggage_trouble: bool = False
    """Event 62 fell on the baggage, and waits at the next port."""
    offered: list[str] = field(default_factory=list)
    """Travellers who have been offered their mustering-out ship, and left it for later."""


class Demand(NamedTuple):
    """For one kind of goods."""

    dm: int
    until: int
    slant: int
    """From 0 to 99: how far up its reported range the truth lies."""
    glut: bool = False
    """No report tells of one."""
    glut_seen: bool = False


@dataclass(kw_only=True)
class Exchange(Entity):
    """What lasts of a world's market from one call to the next (ruling A58). Its id is the hex."""

    KIND = "exchange"
    CHANGES_WHEN_READ = True
    spent: int = 0
    """What its buyers had paid the party, and not yet made good, on `day`."""
    day: int = 0
    demand: dict[str, Demand] = field(default_factory=dict)
