"""Finding every fault in a house-rule pack's data, each with its key and cause."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from offtime.model.errors import Refused
from offtime.rulebook.book import PARTS, SECTIONS, Rulebook, schema_of
from offtime.rulebook.files import Data, published
from offtime.rulebook.limits import size_faults
from offtime.rulebook.packs import REMOVE, Fault
from offtime.rulebook.prose import forms_by_slot, template_faults
from offtime.rulebook.references import Check, Known, hint
from offtime.rulebook.schema import Schema
from offtime.rulebook.schemas.plots import Outcome, Plot
from offtime.rulebook.schemas.stories import Stories

_NAMED_BY_STORIES = (
    *("action", "careers", "gear", "jobs", "ship.designs", "stories", "tables", "worlds"),
    *("story.aliens", "story.people", "story.factions"),
)
"""A story refers to nothing outside these, but for its occasion."""


def shape_faults(pack: Data) -> list[Fault]:
    """What must be right before the pack can be laid over the rulebook at all."""
    faults = []
    for part, value in pack.items():
        if part not in PARTS:
            faults.append(Fault(part, f"the rulebook has no such part{hint(part, PARTS)}"))
        elif not isinstance(value, dict) or "extend" in value:
            faults.append(Fault(part, "this must be a table"))
    return faults


def text_faults(pack: Data, used: Container[str]) -> Iterator[Fault]:
    """`used` are the texts that tables ask for, as a new drug does for its effect."""
    return _text_faults("text", pack.get("text", {}), published("text"), used)


def table_faults(book: Rulebook, pack: Data) -> list[Fault]:
    faults = []
    for section in (*SECTIONS, "switches"):
        try:
            if section != "stories" or book.changes(section):
                getattr(book, section)
        except ValidationError as invalid:
            faults += [_explained(section, error) for error in invalid.errors()]
        except Refused as refused:
            faults += [*size_faults(section, pack.get(section, {}))] or [Fault(section, str(refused))]
    return faults


def reference_faults(known: Known) -> Iterator[Fault]:
    """Every `Check` in the schemas' types, and every schema's own `faults`."""
    for section in SECTIONS:
        checked = _stories_at_risk(known.book) if section == "stories" else getattr(known.book, section)
        yield from _checked(section, checked, Schema, known)


def _stories_at_risk(book: Rulebook) -> Stories:
    """Proving them all takes seconds, and ours stand unless a pack alters one or takes a name away."""
    ours, named = published("stories"), (it for it in _NAMED_BY_STORIES if book.changes(it.partition(".")[0]))
    if not all(_keeps(book.data(it), published(it)) for it in named):
        return book.stories
    if book.data("story").get("occasions") != published("story")["occasions"]:
        return book.stories
    if not book.changes("stories"):
        return Stories.model_construct()
    now = book.data("stories")
    if any(now[id] != it for id, it in ours.items()):
        return book.stories
    added: dict[str, Any] = {id: it for id, it in book.stories.by_id.items() if id not in ours}
    return Stories.model_construct(**added)


def _keeps(now: Any, was: Any) -> bool:
    """Whether every key, and every member of a list, is still there."""
    if isinstance(was, dict):
        return isinstance(now, dict) and all(key in now and _keeps(now[key], it) for key, it in was.items())
    return not isinstance(was, list) or (isinstance(now, list) and now[: len(was)] == was)


def slot_faults(pack: Data) -> list[Fault]:
    """A template may use the slots that the published text in its place uses."""
    return [*_slot_faults("text", pack.get("text", {}), published("text"))]


def removal_faults(key: str, mine: Any, theirs: Any) -> Iterator[Fault]:
    """Removing what is not there is a slip of the pen, and the rules read every switch."""
    if isinstance(mine, dict) and isinstance(theirs, dict):
        for name, value in mine.items():
            if key.startswith("switches") and (value == REMOVE or name == "replace"):
                yield Fault(f"{key}.{name}", "the rules need every switch; change its default instead")
            elif value == REMOVE and name not in theirs:
                yield Fault(f"{key}.{name}", f"there is no such key to remove{hint(name, theirs)}")
            else:
                yield from removal_faults(f"{key}.{name}", value, theirs.get(name))


def _text_faults(key: str, mine: Any, theirs: Any, used: Container[str]) -> Iterator[Fault]:
    if not isinstance(theirs, dict):
        ways = mine.get("extend") if isinstance(mine, dict) and len(mine) == 1 else mine
        ways = [ways] if isinstance(mine, str) else ways
        if not (isinstance(ways, list) and ways and all(isinstance(way, str) for way in ways)):
            yield Fault(key, "this must be text, a list of texts, or { extend = [...] }")
    elif not isinstance(mine, dict) or mine == REMOVE or "replace" in mine:
        yield Fault(key, "the rules need every text in this table; change them one at a time")
    else:
        for name, value in mine.items():
            if name in theirs or f"{key}.{name}".removeprefix("text.") in used:
                yield from _text_faults(f"{key}.{name}", value, theirs.get(name), used)
            else:
                yield Fault(f"{key}.{name}", f"no rule uses this text{hint(name, theirs)}")


def _checked(key: str, value: Any, declared: Any, known: Known) -> Iterator[Fault]:
    origin, inner = get_origin(declared), get_args(declared)
    if origin is Annotated:
        yield from _checked(key, value, inner[0], known)
        yield from _failed(key, value, inner[1:], known)
    elif isinstance(value, Schema):
        yield from _schema_checked(key, value, known)
    elif origin is dict:
        for name, it in value.items():
            yield from _checked(key, name, inner[0], known)
            yield from _checked(f"{key}.{name}", it, inner[1], known)
    elif origin in (list, tuple):
        for n, it in enumerate(value):
            at = f"{key}.{n}" if isinstance(it, Schema | dict) else key
            yield from _checked(at, it, inner[n if origin is tuple and ... not in inner else 0], known)
    elif origin and origin is not Literal:
        for arm in (arm for arm in inner if _is_a(value, arm)):
            yield from _checked(key, value, arm, known)


def _schema_checked(key: str, value: Schema, known: Known) -> Iterator[Fault]:
    yield from (Fault(f"{key}.{at}".rstrip("."), cause) for at, cause in value.faults(known))
    for name, field, is_deep in _fields_to_check(type(value)):
        it = getattr(value, name)
        if field.metadata and not it == field.default == "":
            yield from _failed(f"{key}.{name}", it, field.metadata, known)
        # An outcome that was not written names nothing, and a story has many.
        unwritten = name not in value.model_fields_set and (not it or isinstance(it, Outcome))
        if is_deep and not unwritten and not it == field.default == "":
            yield from _checked(f"{key}.{name}", it, field.annotation, known)
    for name, it in (value.model_extra or {}).items():
        faults = _checked(f"{key}.{name}", it, Schema, known) if isinstance(it, Plot) else ()
        yield from (Fault(_as_written(at), cause) for at, cause in faults)


@cache
def _fields_to_check(schema: type[Schema]) -> list[tuple[str, FieldInfo, bool]]:
    """Each with whether there is anything to check within its value. Most are plain words and numbers."""
    fields = ((name, it, _may_be_faulty(it.annotation)) for name, it in schema.model_fields.items())
    return [(name, it, deep) for name, it, deep in fields if deep or any(map(_may_be_faulty, it.metadata))]


def _may_be_faulty(declared: Any) -> bool:
    if get_origin(declared) is None:
        return isinstance(declared, Check | TypeVar) or (
            isinstance(declared, type) and issubclass(declared, Schema)
        )
    return any(map(_may_be_faulty, (get_origin(declared), *get_args(declared))))


def _failed(key: str, value: Any, marks: Iterable[object], known: Known) -> Iterator[Fault]:
    return (Fault(key, cause) for it in marks if isinstance(it, Check) for cause in it.causes(value, known))


def _is_a(value: object, arm: Any) -> bool:
    """Whether a value is of this arm of a union."""
    bare = get_args(arm)[0] if get_origin(arm) is Annotated else arm
    kind = get_origin(bare) or bare
    return isinstance(kind, type) and isinstance(value, kind)


def _as_written(key: str) -> str:
    """A story's first scene is usually written at its top."""
    return key.replace(".scenes.start.", ".")


def _explained(section: str, error: ErrorDetails) -> Fault:
    causes = {"missing": "this is missing", "extra_forbidden": "no rule reads this key"}
    cause = causes.get(error["type"], error["msg"].removeprefix("Value error, "))
    if error["type"] == "extra_forbidden" and section in SECTIONS:
        *path, typed = map(str, error["loc"])
        cause += hint(typed, _keys_at(schema_of(section), path))
    return Fault(
        _as_written(".".join(map(str, (section, *error["loc"])))),
        cause[:1].lower() + cause[1:],
    )


def _keys_at(annotation: Any, path: list[str]) -> dict[str, Any]:
    """What may be written there. A step that is no key is an id or a place in a list."""
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        keys = {key: it for part in get_args(annotation) for key, it in _keys_at(part, []).items()}
    elif extra := annotation.__annotations__.get("__pydantic_extra__"):
        keys = _keys_at(extra, [])
    else:
        keys = {str(it.validation_alias or key): it.annotation for key, it in annotation.model_fields.items()}
    return _keys_at(keys.get(path[0], annotation), path[1:]) if path else keys


def _slot_faults(key: str, mine: Any, theirs: Any) -> Iterator[Fault]:
    if isinstance(mine, str):
        if "{" in mine or "}" in mine:
            yield from (Fault(key, cause) for cause in template_faults(mine, forms_by_slot(theirs)))
    elif isinstance(mine, list):
        for value in mine:
            yield from _slot_faults(key, value, theirs)
    elif isinstance(mine, dict):
        for name, value in mine.items():
            # A text that a pack's own table asks for may use the slots of those beside it.
            same = theirs.get(name, theirs) if isinstance(theirs, dict) else theirs
            yield from _slot_faults(f"{key}.{name}", value, same)
