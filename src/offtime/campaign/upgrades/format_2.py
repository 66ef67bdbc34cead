"""From format 1 to format 2."""

from offtime.campaign.upgrades.lots import lots_with_terms
from offtime.campaign.upgrades.upgrade import Upgrade

_CAMPAIGN_ID = [
    "ALTER TABLE campaign ADD id TEXT NOT NULL DEFAULT ''",
    # Not random, because a read-only file is upgraded at every opening.
    "UPDATE campaign SET id = seed || '-' || head",
]

FORMAT_2 = Upgrade(
    sql=[
        *_CAMPAIGN_ID,
    ],
    entities={
        "ashore": lots_with_terms,
        "ship": lots_with_terms,
    },
    calls={},
    moved={
        "text.record.life.born": "text.biography.home.other",
        "text.record.life.unrecorded": "text.biography.unrecorded.other",
        "text.record.life.no_rank": "text.biography.ended.no_rank",
        "text.record.life.ended.*": "text.biography.ended.*",
    },
)
