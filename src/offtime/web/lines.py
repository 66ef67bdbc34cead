"""Journal lines as HTML. Nearly all of a screen's lines were on the last one too, so they are remembered."""

from collections.abc import Container
from functools import lru_cache

from flask import g, get_template_attribute, request
from markupsafe import Markup

from offtime.engine.entities import from_json, to_json
from offtime.model.records import Entry


def entry_html(entry: Entry, changeable: Container[str] = ()) -> Markup:
    """Its words and dice. Rolls whose ids are `changeable` lead to overruling them."""
    return _drawn(
        request.script_root,
        g.slug,
        to_json(entry),
        tuple(roll.id for roll in entry.rolls if roll.id in changeable),
    )


@lru_cache(maxsize=512)
def _drawn(root: str, slug: str, entry: str, changeable: tuple[str, ...]) -> Markup:
    """The root and the slug are in every link."""
    return Markup(get_template_attribute("macros.html", "drawn_entry")(from_json(Entry, entry), changeable))
