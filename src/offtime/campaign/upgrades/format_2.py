"""From format 1 to format 2."""

from offtime.campaign.upgrades.upgrade import Upgrade

FORMAT_2 = Upgrade(
    sql=[],
    entities={},
    calls={},
    moved={
        "text.record.life.born": "text.biography.home.other",
        "text.record.life.unrecorded": "text.biography.unrecorded.other",
        "text.record.life.no_rank": "text.biography.ended.no_rank",
        "text.record.life.ended.*": "text.biography.ended.*",
    },
)
