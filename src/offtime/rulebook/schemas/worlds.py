"""The schema of `data/worlds/`."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from offtime.model.ehex import DIGITS, value_of
from offtime.model.records import DM
from offtime.model.world import DIGIT_PLACES, World
from offtime.rulebook.references import slots
from offtime.rulebook.schema import NO_DMS, DiceTable, Notation, Schema, Sourced
from offtime.rulebook.schemas.names import Words

Starport = Literal["A", "B", "C", "D", "E", "X"]
Percent = Annotated[int, Field(ge=0, le=100)]


def _values(spans: str) -> frozenset[int]:
    values: set[int] = set()
    for span in spans.split(","):
        found = re.fullmatch(r" *([0-9]{1,2})(?:-([0-9]{1,2})|(\+))? *", span)
        if not found:
            raise ValueError(f"“{spans}” is not a list of values; write 4, 2-5, 6+ or 0-2, 4")
        values.update(range(int(found[1]), len(DIGITS) if found[3] else int(found[2] or found[1]) + 1))
    return frozenset(values)


def _readable(spans: str) -> str:
    _values(spans)
    return spans


Spans = Annotated[str, AfterValidator(_readable)]


class Fit(Schema):
    """A test of a world. Everything that is given must hold, and an unknown digit passes nothing."""

    starport: str = ""
    size: Spans = ""
    atmosphere: Spans = ""
    hydrographics: Spans = ""
    population: Spans = ""
    government: Spans = ""
    law: Spans = ""
    tech: Spans = ""
    has: Literal[
        "", "naval_base", "scout_base", "amber", "red", "gas_giants", "aligned", "client_state", "unaligned"
    ] = ""

    @cached_property
    def places(self) -> list[tuple[int, str]]:
        """Each place in a UWP that is tested, with the letters that pass there."""
        places = [(0, self.starport)] if self.starport else []
        for name, place in DIGIT_PLACES.items():
            if spans := getattr(self, name):
                values = _values(spans)
                places.append((place, "".join(digit for digit in DIGITS if value_of(digit) in values)))
        return places

    def fits(self, world: World) -> bool:
        for place, letters in self.places:
            if world.uwp[place] not in letters:
                return False
        return not self.has or bool(getattr(world, self.has))


class TradeCode(Fit):
    name: str


class TradeCodes(Sourced):
    codes: dict[str, TradeCode]


class Conditions(Sourced):
    words: dict[str, Fit]


class Modifier(Fit):
    dm: int

    @cached_property
    def about(self) -> str:
        return " and ".join(sorted(self.model_fields_set - {"dm"}))


class Digit(Schema):
    dice: Notation
    plus: Literal["", "size", "atmosphere", "hydrographics", "population", "government"] = ""
    zero_if: Fit | None = None
    dms: list[Modifier] = []
    most: Annotated[int, Field(ge=0, le=30)] = 30

    @cached_property
    def modifiers(self) -> list[tuple[int, str, Modifier, DM]]:
        """Each with one place in a UWP and the letters that it needs there, which rules most of them out."""
        return [(*(it.places or [(7, "-")])[0], it, DM(it.about, it.dm)) for it in self.dms]


class Profile(Sourced):
    size: Digit
    atmosphere: Digit
    hydrographics: Digit
    population: Digit
    government: Digit
    law: Digit
    tech: Digit

    @cached_property
    def in_order(self) -> list[tuple[str, int, Digit]]:
        """Each digit, with its name and its place in a UWP."""
        return [(name, place, getattr(self, name)) for name, place in DIGIT_PLACES.items()]


class System(Sourced):
    world: int
    gas_giant: int
    naval_base: dict[Starport, int]
    scout_base: dict[Starport, int]


class Zone(Fit):
    zone: Literal["A", "R"]
    percent: Percent


class Charting(Sourced):
    density: DiceTable[int]
    gas_giants: DiceTable[Annotated[int, Field(ge=1, le=9)]]
    belts: DiceTable[Annotated[int, Field(ge=0, le=9)]]
    zones: list[Zone]
    route_ports: str
    route_population: int
    route_parsecs: Annotated[int, Field(ge=1, le=6)]
    good_start: Fit
    port_of_call: Fit
    liner_jump: Annotated[int, Field(ge=1, le=6)]


class Tongue(Schema):
    first: Words
    middle: Words
    last: Words


class PlaceNames(Sourced):
    tongues: Annotated[dict[str, Tongue], Field(min_length=1)]
    words: Words
    word_percent: Percent
    founders: Words
    founder_percent: Percent
    sectors: Words
    subsectors: Words


class Meanings(Sourced):
    """Lists are in the order of the digit. The last entry serves for all higher values."""

    starport: dict[Starport, str]
    atmosphere: Words
    government: Words
    law: Words
    tech: Words
    bases: dict[str, str]
    zones: dict[str, str]
    km_per_size: int


class Sight(Schema):
    when: list[str] = []
    say: Annotated[list[Annotated[str, slots("{world}")]], Field(min_length=1)]


class Sights(Sourced):
    place: list[Sight]
    people: list[Sight]


class Worlds(Schema):
    starport: Annotated[DiceTable[Starport], NO_DMS]
    profile: Profile
    system: System
    charting: Charting
    trade: TradeCodes
    conditions: Conditions
    meanings: Meanings
    names: PlaceNames
    sights: Sights

    @cached_property
    def words(self) -> dict[str, Fit]:
        """Every word that story content can use to fit a world."""
        return {**self.conditions.words, **{code.lower(): fit for code, fit in self.trade.codes.items()}}

    def words_for(self, world: World) -> frozenset[str]:
        """Remembered, because every spark asks."""
        facts = (world.uwp, world.bases, world.zone, world.pbg, world.allegiance)
        if facts not in self._words_by_facts:
            self._words_by_facts[facts] = frozenset(word for word, it in self.words.items() if it.fits(world))
        return self._words_by_facts[facts]

    @cached_property
    def _words_by_facts(self) -> dict[tuple[str, ...], frozenset[str]]:
        return {}

    @model_validator(mode="after")
    def _sights_use_known_words(self) -> Self:
        used = {word for sight in (*self.sights.place, *self.sights.people) for word in sight.when}
        if unknown := sorted(used.difference(self.words)):
            raise ValueError(f"no condition is called {', '.join(unknown)}")
        return self
