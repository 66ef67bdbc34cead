"""Telling the rulebook's checks which steps there are."""

import inspect

from offtime.rulebook.book import Rulebook, rulebook
from offtime.rulebook.references import Arguments, Known
from offtime.rules import game


def known_in(book: Rulebook) -> Known:
    steps = {}
    for name, step in game.steps().items():
        _, *parameters = inspect.signature(step.rule).parameters.values()
        needed = {it.name for it in parameters if it.default is it.empty}
        steps[name] = Arguments(needed, {it.name for it in parameters})
    return Known(book, rulebook(), steps)
