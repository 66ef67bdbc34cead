"""The schema of `data/names.toml`."""

from typing import Annotated

from pydantic import Field

from offtime.rulebook.schema import Schema, Sourced

Words = Annotated[list[str], Field(min_length=1)]


class Tradition(Schema):
    """Given and family names that go together."""

    she: Words
    he: Words
    family: Words


class Names(Sourced, Tradition):
    """Its own lists are a mixture, from everywhere."""

    traditions: dict[str, Tradition]
    tradition_percent: Annotated[int, Field(ge=0, le=100)]
    local_percent: Annotated[int, Field(ge=0, le=100)]
    ship_first: Words
    ship_second: Words
