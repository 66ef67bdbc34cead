"""The schema of `data/stories/`: plots by id, in whatever files suit their authors."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from pydantic import ConfigDict, model_validator

from offtime.rulebook.files import Data
from offtime.rulebook.packs import Fault, laid_over
from offtime.rulebook.proving import plot_faults
from offtime.rulebook.references import Known
from offtime.rulebook.schema import Schema
from offtime.rulebook.schemas.plots import Plot


def with_their_patterns(plots: Data) -> Data:
    """A plot is laid over those that it is `like`, in order, as a pack is. A `pattern` is only for that."""

    def whole(id: str, above: tuple[str, ...]) -> Any:
        plot = plots[id]
        if not isinstance(plot, dict):
            return plot
        own, like = {key: it for key, it in plot.items() if key not in ("like", "pattern")}, plot.get("like")
        likes = [] if like is None else like if isinstance(like, list) else [like]
        for it in likes:
            if not isinstance(it, str) or it not in plots or it in above:
                raise ValueError(f"{id} cannot be like {it}: there is no such story, or it is like this one")
        laid = reduce(laid_over, [*(whole(it, (*above, id)) for it in likes), own])
        if isinstance(own.get("ways"), dict):
            # Its own ways come before those that it shares.
            laid["ways"] = {**own["ways"], **laid["ways"]}
        return laid

    return {id: whole(id, ()) for id, it in plots.items() if not (isinstance(it, dict) and it.get("pattern"))}


class Stories(Schema):
    """All of them at once, for checking. Play reads one at a time, through `Plots`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Plot]

    @model_validator(mode="before")
    @classmethod
    def _with_their_patterns(cls, plots: Any) -> Any:
        return with_their_patterns(plots)

    @property
    def by_id(self) -> dict[str, Plot]:
        return self.__pydantic_extra__

    def faults(self, known: Known) -> Iterator[Fault]:
        for id, plot in self.by_id.items():
            if id in known.book.jobs.by_id:
                yield Fault(id, "a mission has this id already")
            yield from (Fault(f"{id}.{at}".rstrip("."), cause) for at, cause in plot_faults(id, plot, known))
