"""Every name that a campaign file may hold. `python -m tools.saved_names` pins any new ones."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from offtime import rules
from offtime.campaign.audit import entity_kinds
from offtime.campaign.campaign import Act
from offtime.engine.steps import Progress
from offtime.model.records import FinishedWeek
from offtime.model.settings import Settings
from offtime.rulebook.book import rulebook
from offtime.rules import game

PINNED = Path(__file__).parents[1] / "tests" / "campaign" / "released" / "names.txt"


def saved_names() -> set[str]:
    book, kinds = rulebook(), entity_kinds()
    # Tests register steps of their own.
    ours = [step for step in game.steps().values() if step.rule.__module__.startswith(rules.__name__)]
    steps = {step.name: list(inspect.signature(step.rule).parameters)[1:] for step in ours}
    return {
        *(f"step {name}({', '.join(arguments)})" for name, arguments in steps.items()),
        *(f"table {path}" for path in book.tables()),
        *(f"switch {id}" for id in book.switches),
        *(f"option {key}" for key in _options()),
        *(f"entity {kind}" for kind in kinds),
        *(f"field {name}" for name in _fields([*kinds.values(), Progress, Act, Settings, FinishedWeek])),
    }


def pinned() -> set[str]:
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def _options() -> Iterator[str]:
    """Those that a rule names outright. The rest are ids of entities or of a table's rows."""
    for path in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Attribute(_, "option"), [ast.Constant(str(key))]):
                    yield key


def _fields(kinds: list[Any]) -> Iterator[str]:
    """With their defaults, which are left out of the file; a tuple's by position."""
    for kind in kinds:
        inside = get_args(kind) if get_origin(kind) is not Literal else ()
        if is_dataclass(kind):
            inside = get_type_hints(kind).values()
            for it in fields(kind):
                yield f"{kind.__name__}.{it.name}" + ("" if it.default is MISSING else f" = {it.default!r}")
        elif hasattr(kind, "_fields"):
            inside = get_type_hints(kind).values()
            yield from (f"{kind.__name__}[{place}] {name}" for place, name in enumerate(kind._fields))
        kinds += [it for it in inside if it not in kinds]


if __name__ == "__main__":
    PINNED.write_text("".join(f"{name}\n" for name in sorted(pinned() | saved_names())), encoding="utf-8")
