"""Beside the question of who is travelling: somebody saved earlier."""

from offtime.campaign.campaign import RECRUIT
from offtime.web.hooks import Panel, campaign

PANEL = Panel(
    "A saved character",
    "panels/saved_character.html",
    lambda table: {} if campaign().question.id == RECRUIT else None,
    place="left",
    order=1,
)
