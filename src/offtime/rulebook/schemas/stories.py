"""The schema of `data/stories/`: plots by id, in whatever files suit their authors."""

from collections.abc import Iterator

from pydantic import ConfigDict

from offtime.rulebook.packs import Fault
from offtime.rulebook.proving import plot_faults
from offtime.rulebook.references import Known
from offtime.rulebook.schema import Schema
from offtime.rulebook.schemas.plots import Plot


class Stories(Schema):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Plot]

    @property
    def by_id(self) -> dict[str, Plot]:
        return self.__pydantic_extra__

    def faults(self, known: Known) -> Iterator[Fault]:
        for id, plot in self.by_id.items():
            if id in known.book.jobs.by_id:
                yield Fault(id, "a mission has this id already")
            yield from (Fault(f"{id}.{at}".rstrip("."), cause) for at, cause in plot_faults(id, plot, known))
