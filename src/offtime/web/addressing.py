"""Which campaign a request is for.

A slug only says where a campaign is, and another may be there by the time that an old tab sends its form. So
`url_for` also writes the campaign's id into the address of every change. A request that names none is the
player's own script.
"""

from pathlib import Path
from typing import Any

from flask import current_app, g, request

from offtime.campaign.campaign import Campaign
from offtime.model.errors import Refused
from offtime.web.library import Missing

UNREADABLE = "unreadable"
"""Stands for the id of a file that cannot be opened."""


def take_campaign(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values and "campaign" in values:
        g.slug = values.pop("campaign")


def give_campaign(endpoint: str, values: dict[str, Any]) -> None:
    routes = current_app.url_map
    if "slug" in g and routes.is_endpoint_expecting(endpoint, "campaign"):
        is_here = values.setdefault("campaign", g.slug) == g.slug
        if is_here and "campaign_id" in g and "POST" in (next(routes.iter_rules(endpoint)).methods or ()):
            values["made_for"] = g.campaign_id


def id_at(path: Path) -> str:
    try:
        with Campaign.open(path) as campaign:
            return campaign.id
    except Refused:
        return UNREADABLE


def check_made_for(id: str) -> None:
    if request.args.get("made_for", id) != id:
        raise Missing("This page is for another campaign, which is no longer here. Nothing was changed.")


def checked_file(path: Path) -> Path:
    """For a change to the file itself, which may well be one that cannot be opened."""
    if request.args.get("made_for") == UNREADABLE:
        check_made_for(id_at(path))
    elif "made_for" in request.args:
        with Campaign.open(path) as campaign:
            check_made_for(campaign.id)
    return path
