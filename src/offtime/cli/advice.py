"""The options by which a player corrects the reading of a sector file."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from offtime.model.errors import Refused, quoted
from offtime.sectors.fields import Advice

_OPTIONS = (
    click.option(
        "--column",
        "columns",
        metavar="COLUMN=FIELD",
        multiple=True,
        help="What a column holds, by its number or heading, as in 5=zone. May be repeated.",
    ),
    click.option(
        "--mark",
        "marks",
        metavar="MARK=MEANING",
        multiple=True,
        help="What a doubtful mark means, as in G=giant or B=naval+scout. May be repeated.",
    ),
    click.option("--shift/--no-shift", default=None, help="Whether the file counts its hexes from 0."),
)


def takes_advice(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command one `advice` in place of the three options."""

    @wraps(command)
    def advised(columns: tuple[str, ...], marks: tuple[str, ...], shift: bool | None, **others: Any) -> None:
        command(advice=Advice(columns=_pairs(columns), marks=_pairs(marks), shift=shift), **others)

    for option in reversed(_OPTIONS):
        option(advised)
    return advised


def _pairs(typed: tuple[str, ...]) -> dict[str, str]:
    for it in typed:
        if "=" not in it:
            raise Refused(f"{quoted(it)} needs an equals sign, as in --column 5=zone or --mark G=giant.")
    return {name.strip(): value.strip().lower() for name, _, value in (it.rpartition("=") for it in typed)}
