"""The schema of `data/gear.toml`: the price list."""

from collections.abc import Iterator
from functools import cached_property

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt

from offtime.model.item import ItemKind
from offtime.rulebook.packs import Fault
from offtime.rulebook.references import Known, LooseWareId, Skill, having, shared_ids
from offtime.rulebook.schema import Schema, Sourced

_NEEDED = having("club", "cudgel", "medical_kit")


class Ware(Schema):
    name: str
    kind: ItemKind = "gear"
    tl: int = 0
    cr: NonNegativeInt
    kg: NonNegativeFloat = 0
    banned_at: int | None = None
    """The lowest law level that forbids it."""
    skill: Skill = ""
    """For a weapon: the T4 skill that uses it."""
    fits: LooseWareId = ""
    """For ammunition: its gun."""
    atmospheres: list[int] = []
    """Those in which it keeps its wearer alive."""
    note: str = ""
    bundle: PositiveInt = 1
    """How many make one related group at box 3 (ruling A11)."""

    def is_legal(self, law: int) -> bool:
        return self.banned_at is None or law < self.banned_at


class Counter(Sourced):
    title: str
    on_sale: bool = True
    wares: dict[str, Ware]


class Gear(Schema):
    counters: dict[str, Counter]

    def faults(self, known: Known) -> Iterator[Fault]:
        # A dose in a traveller's kit is known by its id, just as a ware is.
        ids = [id for counter in self.counters.values() for id in counter.wares]
        twice = shared_ids("wares", [*ids, *known.book.action.healing.drugs.doses])
        return (Fault("counters", cause) for cause in (*twice, *_NEEDED.causes(self.wares, known)))

    @cached_property
    def wares(self) -> dict[str, Ware]:
        return {id: ware for counter in self.counters.values() for id, ware in counter.wares.items()}

    @cached_property
    def breathing_gear(self) -> list[str]:
        return [id for id, ware in self.wares.items() if ware.atmospheres and ware.kind == "gear"]

    @cached_property
    def loads(self) -> dict[str, str]:
        """Each gun's ammunition."""
        return {ware.fits: id for id, ware in self.wares.items() if ware.fits}
