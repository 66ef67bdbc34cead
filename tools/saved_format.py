"""What a campaign file may hold, as facts that a later Offtime must keep true or upgrade from.

`python -m tools.saved_format` pins today's. Run it before a release, and after amending an upgrade.
"""

import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from offtime import rules
from offtime.campaign.acts import Act
from offtime.campaign.audit import entity_kinds
from offtime.campaign.journal import Details
from offtime.campaign.note_places import Awaited
from offtime.campaign.upgrades.chain import FORMAT_VERSION
from offtime.engine.steps import Progress
from offtime.model.records import FinishedWeek
from offtime.model.settings import Settings
from offtime.rulebook.book import SECTIONS, rulebook
from offtime.rulebook.schema import DiceTable, Schema
from offtime.rules import game

RELEASED = {1: "8eb121b"}
"""Each released format, with its commit. Nothing is ever unpinned from one of these."""
PINNED = Path(__file__).parents[1] / "tests" / "campaign" / "released" / f"format-{FORMAT_VERSION}.txt"


def facts() -> set[str]:
    """An addition makes new facts. Anything else, a new field with no default included, unmakes one."""
    saved = {
        **entity_kinds(),
        **{it.__name__: it for it in (Progress, Act, Settings, FinishedWeek, Details, Awaited)},
    }
    saved |= {
        f"{name} {form}": it for name, kind in entity_kinds().items() for form, it in kind.FORMS.items()
    }
    book = rulebook()
    return {
        *(fact for name, kind in saved.items() for fact in shape_facts(name, kind)),
        *_step_facts(),
        *(f"switch {id} = {it.default}" for id, it in book.switches.items()),
        *(f"table {path}" for path in book.sourced()),
        *(fact for section in SECTIONS for fact in _content_ids(section, getattr(book, section))),
    }


def pinned() -> set[str]:
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def shape_facts(name: str, kind: Any) -> Iterator[str]:
    schema = TypeAdapter(kind).json_schema()
    return _walk(name, schema, schema.get("$defs", {}), ())


def _walk(path: str, schema: Any, shared: dict[str, Any], above: tuple[str, ...]) -> Iterator[str]:
    """By path, so that a class may be renamed. Defaults count, because the file leaves them out."""
    if not isinstance(schema, dict):
        return
    if "default" in schema:
        yield f"{path} = {json.dumps(schema['default'])}"
    if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in above:
        yield from _walk(path, shared[name], shared, (*above, name))
    if "properties" in schema:
        yield f"{path} needs {', '.join(sorted(schema.get('required', ()))) or 'nothing'}"
    elif "prefixItems" in schema:
        yield f"{path} needs {schema['minItems']}"
    elif "enum" in schema or "const" in schema:
        yield from (f"{path}: {json.dumps(it)}" for it in schema.get("enum", [schema.get("const")]))
    elif "type" in schema:
        yield f"{path}: {schema['type']}"
    inside = [
        *((f".{key}", it) for key, it in schema.get("properties", {}).items()),
        *((f"[{n} {it.get('title', '')}]", it) for n, it in enumerate(schema.get("prefixItems", ()))),
        *(("", it) for it in (*schema.get("anyOf", ()), *schema.get("oneOf", ()))),
        *(("[]", schema.get(key)) for key in ("items", "additionalProperties")),
    ]
    for suffix, it in inside:
        yield from _walk(path + suffix, it, shared, above)


def _step_facts() -> Iterator[str]:
    # Tests register steps of their own.
    for step in (it for it in game.steps().values() if it.rule.__module__.startswith(rules.__name__)):
        _, *parameters = inspect.signature(step.rule).parameters.values()
        needed = [it.name for it in parameters if it.default is it.empty]
        yield f"step {step.name} needs {', '.join(sorted(needed)) or 'nothing'}"
        hints = get_type_hints(step.rule)
        for it in parameters:
            yield from shape_facts(f"step {step.name}({it.name})", hints[it.name])


def _content_ids(path: str, value: object) -> Iterator[str]:
    """The keys of every collection in the rulebook: wares, missions, scenes. Rows go by dice, not by id."""
    if isinstance(value, Schema) and not isinstance(value, DiceTable):
        for key, inner in value:
            yield from [f"id {path}: {key}"] * (key in (value.model_extra or ()))
            yield from _content_ids(f"{path}.{key}", inner)
    elif isinstance(value, DiceTable):
        yield from (f"id {path}: {it.id}" for it in value.rows.values() if hasattr(it, "id"))
    elif isinstance(value, dict):
        for key, inner in value.items():
            # A stale answer is asked again, and a missing role is cast again.
            if isinstance(inner, Schema) and not path.endswith((".ways", ".cast")):
                yield f"id {path}: {key}"
            yield from _content_ids(f"{path}.{key}", inner)


if __name__ == "__main__":
    if FORMAT_VERSION in RELEASED and (lost := pinned() - facts()):
        sys.exit("\n".join([f"Format {FORMAT_VERSION} is released. Upgrade these:", *sorted(lost)]))
    PINNED.write_text("".join(f"{fact}\n" for fact in sorted(facts())), encoding="utf-8")
