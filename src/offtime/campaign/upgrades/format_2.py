"""From format 1 to format 2."""

import re

from offtime.campaign.upgrades.hooks import with_new_steps
from offtime.campaign.upgrades.lots import lots_with_terms
from offtime.campaign.upgrades.moments import with_stories
from offtime.campaign.upgrades.notes import NOTES_SQL
from offtime.campaign.upgrades.threads import CALLS, fight_goes_on, typed_thread
from offtime.campaign.upgrades.upgrade import Json, Upgrade, without
from offtime.campaign.upgrades.worlds import world_decoded


def _placed(progress: Json) -> Json:
    """A step that had begun keeps its number as its place, and so the dice that it has shown."""
    progress.pop("steps_begun", None)
    for call in progress["agenda"]:
        if number := call.pop("number", 0):
            call["place"] = str(number)
        if call.pop("own_dice", False):
            call["own_dice"] = ["flowchart", "tables", "careers", "tasks", "fights", "ship"]
    return progress


_OLD_LABEL = re.compile(r"Event \d\d: .*")


def _labelled(kind: str, text: str) -> str:
    """A label had no kind of its own, and is known by its wording."""
    return "label" if kind == "event" and _OLD_LABEL.fullmatch(text) else kind


def _untallied(life: Json) -> Json:
    life.get("posting", {}).pop("times", None)
    return life


def _trading_by_the_book(settings: Json) -> Json:
    """A campaign keeps the markets that it began with."""
    return settings | {"switches": settings.get("switches", {}) | {"ship.lean_trade": False}}


_CAMPAIGN_ID = [
    "ALTER TABLE campaign ADD id TEXT NOT NULL DEFAULT ''",
    # Not random, because a read-only file is upgraded at every opening.
    "UPDATE campaign SET id = seed || '-' || head",
]

# `Campaign.finish_upgrade` fills the tables.
_LISTINGS = [
    "CREATE TABLE listed_person ("
    "id TEXT PRIMARY KEY, seen INTEGER NOT NULL, hex TEXT NOT NULL, alive INTEGER NOT NULL,"
    " joined INTEGER NOT NULL, attitudes TEXT NOT NULL, about TEXT NOT NULL) WITHOUT ROWID",
    "CREATE INDEX listed_person_by_seen ON listed_person (seen)",
    "CREATE INDEX listed_person_by_hex ON listed_person (hex)",
    "CREATE TABLE listed_thread (id TEXT PRIMARY KEY, parent TEXT NOT NULL, closed INTEGER) WITHOUT ROWID",
    "CREATE INDEX listed_thread_by_parent ON listed_thread (parent)",
    "CREATE INDEX listed_thread_by_closed ON listed_thread (closed)",
    "CREATE INDEX journal_by_hex ON journal (hex)",
]

FORMAT_2 = Upgrade(
    sql=[
        *_CAMPAIGN_ID,
        *NOTES_SQL,
        *_LISTINGS,
    ],
    entities={
        "thread": typed_thread,
        "fight": fight_goes_on,
        "life": _untallied,
        "week": without("said"),
        "landfall": without("told"),
        # They were lists of what had been drawn lately, under names that have all changed.
        "recent_sparks": lambda _: None,
        "ashore": lots_with_terms,
        "ship": lots_with_terms,
        "world": world_decoded,
    },
    calls=CALLS,
    line_kind=_labelled,
    progress=_placed,
    settings=_trading_by_the_book,
    pack=lambda pack: with_new_steps(with_stories(pack)),
    moved={
        "rumours.worth.lore_fee": "rumours.payoffs.true.lore.gain",
        "rumours.worth.find": "rumours.payoffs.scenes.find.ways.go.won.gain",
        "text.job.foe": "jobs.terms.toughs",
        "text.job.edge": "text.story.hint.edge",
        "text.job.why.meddled": "jobs.terms.meddled",
        "text.job.why.delivered": "jobs.twists.delivered",
        "text.job.why.bungled": "jobs.twists.failed.why",
        "text.job.why.late": "jobs.twists.late.why",
        "text.job.why.*": "text.story.why.*",
        "text.record.life.born": "text.biography.home.other",
        "text.record.life.unrecorded": "text.biography.unrecorded.other",
        "text.record.life.no_rank": "text.biography.ended.no_rank",
        "text.record.life.ended.*": "text.biography.ended.*",
    },
)
