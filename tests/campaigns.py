"""Campaign files in tests: played ones, and ways to drive them."""

import atexit
import shutil
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.file import transaction
from offtime.cli.main import main
from offtime.engine.entities import row_of, to_json
from tests.playing import new_campaign


def played_campaign(path, weeks=6, **options):
    """A copy of a campaign that is autoplayed only once in a run."""
    return Path(shutil.copy(_original(weeks, **options), path))


@cache
def _original(weeks, **options):
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    path = new_campaign(Path(folder, "original.offtime"), **options)
    with Campaign.open(path) as campaign, transaction(campaign.db):
        for _ in range(weeks):
            campaign.auto_weeks(1)
    return path


def answer_sensibly(campaign):
    question = campaign.question
    campaign.answer(campaign.turn, question.auto or question.default)


def to_a_plain_week(campaign):
    """One that opens with the flowchart's own die. A story may come first in any other."""
    while True:
        answer_sensibly(campaign)
        is_plain = any(it.name.startswith("Leave box") for it in campaign.progress.rolls[:1])
        campaign.undo()
        if is_plain:
            return campaign
        campaign.auto_weeks(1)


def arrange(campaign, *entities, records=(), progress=None):
    """Save these as a turn of their own."""
    with transaction(campaign.db):
        rows = {entity.key: row_of(entity) for entity in entities}
        campaign.history.add(to_json(Act()), progress or campaign.progress, rows, records)


def to_a_spark(campaign):
    """Play until a question offers Edit this."""
    while all(option.id != "edit" for option in campaign.question.options):
        answer_sensibly(campaign)


def kept(campaign):
    return [scrap.text for scrap in campaign.set_aside.scraps()]


def exported(path):
    with Campaign.open(path) as campaign:
        return as_json(campaign)


def tamper(path, sql, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql, values)


def offtime(*words, typed=None):
    """Run a command in this process. Anything that would be a traceback fails the test."""
    return CliRunner().invoke(main, [str(word) for word in words], input=typed, catch_exceptions=False)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
