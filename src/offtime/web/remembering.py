"""Most of a screen was on the last one too, so its parts are drawn again only when they change."""

from collections.abc import Callable, Hashable

from markupsafe import Markup

from offtime.model.memo import Memo
from offtime.web.hooks import link_root, rules_shown

_DRAWN = Memo[Hashable, tuple[object, Markup]](4_000_000)


def remembered(part: Hashable, *shown: object, caller: Callable[[], str]) -> Markup:
    """`shown` is all that the part depends on, and must never be changed afterwards.

    In a template: `{% call remembered("part", this, that) %}`.
    """
    key = (link_root(), rules_shown(), part)
    was = _DRAWN.get(key)
    if was is None or was[0] != shown:
        drawn = Markup(caller())
        was = _DRAWN.keep(key, (shown, drawn), len(drawn))
    return was[1]
