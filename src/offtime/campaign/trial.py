"""Trying house rules out, to find the faults that show only in play."""

from pathlib import Path
from tempfile import TemporaryDirectory

from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign
from offtime.campaign.create import create
from offtime.campaign.file import transaction
from offtime.model.errors import Refused, in_words
from offtime.model.settings import Settings
from offtime.rulebook.book import rulebook
from offtime.sectors.load import load_sector

SEED = 1
PARTY = 3
WEEKS = 12


def play_trial(settings: Settings) -> None:
    """A few weeks with no ship and a few with one. Refuses at the first rule that fails."""
    sector = load_sector(None, "", None, SEED, "", settings)
    designs = rulebook(settings).ship.designs
    roomiest = sorted(designs, key=lambda id: designs[id].staterooms)[-1:]
    with TemporaryDirectory() as folder:
        for seed, ship in enumerate(["", *roomiest], SEED):
            path = Path(folder, f"{seed}.offtime")
            create(
                path,
                name="Trial",
                seed=seed,
                entities=sector.entities,
                start=sector.start,
                settings=settings,
                party=PARTY,
                ship=ship,
            )
            with Campaign.open(path) as campaign, transaction(campaign.db):
                for _ in range(WEEKS):
                    if fault := campaign.perform(Act(mode="week")):
                        raise Refused(f"The rule {campaign.question.step} failed ({in_words(fault)}).")
