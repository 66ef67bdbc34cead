"""The schema of `data/names.toml`."""

from typing import Annotated

from pydantic import Field

from offtime.rulebook.schema import Sourced

Words = Annotated[list[str], Field(min_length=1)]


class Names(Sourced):
    she: Words
    he: Words
    family: Words
    ship_first: Words
    ship_second: Words
