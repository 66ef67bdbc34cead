"""What an error page can offer. The request's own campaign is closed by then, and its rules may not load."""

import re
from typing import NamedTuple

from flask import g, request
from werkzeug.exceptions import MethodNotAllowed, NotFound

from offtime.campaign.campaign import Campaign
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.web.addressing import check_made_for
from offtime.web.hooks import library


class WaysOut(NamedTuple):
    turn: int
    can_undo: bool
    settings: Settings


def ways_out() -> WaysOut | None:
    """None outside a campaign, and for one that cannot be opened."""
    has_no_route = isinstance(request.routing_exception, NotFound | MethodNotAllowed)
    if has_no_route and (within := re.match("/c/([^/]+)/", request.path)):
        g.slug = within[1]
    if "slug" not in g:
        return None
    try:
        with Campaign.open(library().path(g.slug)) as it:
            check_made_for(it.id)
            g.campaign_id = it.id
            return WaysOut(it.turn, it.history.before(it.turn) is not None, it.settings)
    except Refused:
        return None
