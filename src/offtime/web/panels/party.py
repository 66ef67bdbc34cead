"""Who is travelling, and what they have."""

from functools import lru_cache
from typing import Any, NamedTuple

from flask import g, get_template_attribute, request
from markupsafe import Markup

from offtime.engine.table import Table
from offtime.model.character import STATS, Character, skill_label
from offtime.rules.core import kit
from offtime.rules.core.party import party
from offtime.web.hooks import Panel

MOST_UNFOLDED = 2


class Card(NamedTuple):
    """All that the panel shows of a traveller."""

    id: str
    key: str
    name: str
    purse: int
    upp: str
    age: int
    rank: str
    tas: bool
    scores: tuple[tuple[str, int, int, bool], ...]
    """Each with what is left of it, its full value, and whether it is wounded."""
    away_until: int
    skills: tuple[str, ...]
    kit: tuple[str, ...]


def _card(table: Table, who: Character) -> Card:
    skills = sorted(who.skills.items(), key=lambda it: (-it[1], it[0]))
    return Card(
        who.id,
        who.key,
        who.name,
        table.ledger.balance(who),
        who.upp,
        who.age,
        who.careers[-1].rank if who.careers else "",
        who.tas,
        tuple((it, who.current(it), who.scores[it], bool(who.wounds.get(it))) for it in STATS),
        who.away_until if who.away_until > table.now.day else 0,
        tuple(skill_label(*it) for it in skills),
        tuple(kit.label(table, it) for it in who.kit),
    )


@lru_cache(maxsize=64)
def _drawn(root: str, slug: str, card: Card, is_open: bool) -> Markup:
    """Most answers change nothing on it, so it is remembered. The root and the slug are in every link."""
    return Markup(get_template_attribute("panels/traveller.html", "card")(card, is_open))


def travellers(table: Table) -> dict[str, Any] | None:
    is_open = len(table.now.party) <= MOST_UNFOLDED
    cards = [_drawn(request.script_root, g.slug, _card(table, who), is_open) for who in party(table)]
    return {"cards": cards} if cards else None


PANEL = Panel("Party", "panels/party.html", travellers, order=10)
