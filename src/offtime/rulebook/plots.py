"""Every plot in the rulebook, whichever shorthand it was written in."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from offtime.rulebook.files import Data
from offtime.rulebook.packs import leaves
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schema import Schema
from offtime.rulebook.schemas.events import HOUSE
from offtime.rulebook.schemas.plots import Plot
from offtime.rulebook.schemas.rumours import HEARSAY
from offtime.rulebook.schemas.sparks import Test
from offtime.rulebook.schemas.stories import with_their_patterns

if TYPE_CHECKING:
    from offtime.rulebook.book import Rulebook

_AMOUNTS = ("price", "gain", "loss", "worth", "rent")
_DICE = re.compile(r"$|[-+\d]|[Dd]\d")


def _roles_in(*parts: Schema) -> set[str]:
    values = [leaf for it in parts for leaf in leaves(it.model_dump(exclude_unset=True))]
    texts = [(keys[-1], it) for keys, it in values if isinstance(it, str)]
    sums = {it for key, it in texts if key in _AMOUNTS and not _DICE.match(it)}
    return sums.union(*(slots_in(it) for _, it in texts))


class Plots:
    """Each is made when it is first asked for, since a week needs few."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._made: dict[str, Plot | None] = {}
        self._named: dict[tuple[str, str | None], set[str]] = {}
        self._on: dict[str, dict[str, Plot]] = {}
        self._tests: dict[str, list[tuple[Test, set[str]]]] = {}

    def __getitem__(self, id: str) -> Plot:
        if not (plot := self.get(id)):
            raise KeyError(f"no story {id}")
        return plot

    def get(self, id: str) -> Plot | None:
        """None if a change of house rules has taken it away."""
        if id not in self._made:
            plot = self.as_written(id)
            self._made[id] = self._book.jobs.offered(plot) if plot and plot.pitch else plot
        return self._made[id]

    def on(self, occasion: str) -> dict[str, Plot]:
        """Those written for it. A plot's own id is an occasion for that plot alone."""
        if occasion not in self._on:
            self._on[occasion] = {id: self[id] for id in self._ids.get(occasion, ())}
        return self._on[occasion]

    def fitting(self, occasion: str, holds: Callable[[str], bool]) -> dict[str, Plot]:
        """Those for which `Plot.fits` is true. Hundreds share a few conditions, so each is tested once."""
        plots = self.on(occasion)
        if occasion not in self._tests:
            tests = defaultdict[Test, set[str]](set)
            for id, plot in plots.items():
                for test in plot.tests:
                    tests[test].add(id)
            self._tests[occasion] = sorted(tests.items(), key=lambda it: -len(it[1]))
        left = {*plots}
        for (either, wanted), ids in self._tests[occasion]:
            if not left.isdisjoint(ids) and any(map(holds, either)) != wanted:
                left -= ids
        return {id: plot for id, plot in plots.items() if id in left}

    def roles_lent(self, name: str) -> list[str]:
        """What an occasion brings or, for a plot begun by its id, what its own occasion would have."""
        if occasion := self._book.story.occasion(name):
            return [*occasion.roles]
        plot = self.get(name)
        own = self._book.story.occasion(plot.on[0]) if plot and plot.on else None
        return [it for it in own.roles if it not in plot.cast] if plot and own else []

    def roles_named(self, id: str, scene: str) -> set[str]:
        """In its words and sums, and in those of its plot that may be said meanwhile."""
        if (id, scene) not in self._named:
            plot = self[id]
            if (id, None) not in self._named:
                self._named[id, None] = _roles_in(*plot.tracks.values(), *filter(None, [plot.meanwhile]))
            self._named[id, scene] = self._named[id, None] | _roles_in(plot.scenes[scene])
        return self._named[id, scene]

    def as_written(self, id: str) -> Plot | None:
        book = self._book
        if id.startswith(HEARSAY):
            frame = book.rumours.stock.frames.get(id.removeprefix(HEARSAY))
            return book.rumours.plot_of(frame, book) if frame else None
        if id.startswith(HOUSE):
            event = book.events.chart.by_total.get(int(id.removeprefix(HOUSE)))
            return event.as_plot() if event and event.scenes else None
        mission = book.jobs.by_id.get(id)
        if mission:
            return book.jobs.plot_of(mission)
        return Plot.model_validate(self._stories[id]) if id in self._stories else None

    @cached_property
    def _stories(self) -> Data:
        """As plain data, since checking all thousand would add most of a second to every command."""
        self._book.changes("stories")
        return with_their_patterns(self._book.data("stories"))

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        jobs = self._book.jobs
        written = {id: jobs.occasions_of(it) for id, it in jobs.by_id.items()}
        for id, story in self._stories.items():
            on = story.get("on", [])
            written[id] = [on] if isinstance(on, str) else on
        for id, occasions in written.items():
            for occasion in {id, *occasions}:
                ids.setdefault(occasion, []).append(id)
        return ids
