"""From format 1 to format 2."""

from offtime.campaign.upgrades.upgrade import Upgrade

FORMAT_2 = Upgrade(
    sql=[],
    entities={},
    calls={},
    moved={},
)
