"""Making a new campaign file."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from offtime.campaign.acts import Act
from offtime.campaign.campaign import Campaign, checked_name
from offtime.campaign.file import copy_of, new_file, transaction
from offtime.engine.entities import row_of, to_json
from offtime.engine.steps import Call, Progress
from offtime.model.entity import Entity
from offtime.model.errors import Refused, in_words
from offtime.model.now import Now, Week
from offtime.model.settings import Settings
from offtime.rulebook.book import rulebook
from offtime.rules import game
from offtime.rules.ship.owning import check_design
from offtime.rules.stories.goals import first_lead


@contextmanager
def new_campaign(path: Path, *, name: str, seed: int, settings: Settings) -> Iterator[Campaign]:
    """With no turn yet. Its file is written when the block ends."""
    with new_file(path) as db, transaction(db):
        values = (checked_name(name), str(seed), to_json(settings), _new_id())
        db.execute("INSERT INTO campaign VALUES (?, ?, ?, 0, ?)", values)
        yield Campaign(db)


def save_copy(campaign: Campaign, path: Path, name: str) -> None:
    """With its undo history, as a campaign in its own right."""
    with copy_of(campaign.db, path) as db:
        db.execute("UPDATE campaign SET name = ?, id = ?", (checked_name(name), _new_id()))


def _new_id() -> str:
    return secrets.token_hex(8)


def create(
    path: Path,
    *,
    name: str,
    seed: int,
    entities: Iterable[Entity],
    start: str,
    settings: Settings | None = None,
    party: int = 0,
    ship: str = "",
    goal: str = "",
    at_a_lead: bool = False,
) -> None:
    """`entities` are the sector and its worlds. With a `party` rolled, play is ready at box 1, or
    `at_a_lead` of its goal; with none, the first question is who is travelling."""
    settings = settings or Settings()
    now = Now(day=rulebook(settings).week.first_day, hex=start)
    with new_campaign(path, name=name, seed=seed, settings=settings) as campaign:
        if ship:
            check_design(campaign.look(), ship)
        opening = Progress(game.opening(party=party, ship=ship, goal=goal))
        campaign.history.add("{}", opening, {it.key: row_of(it) for it in (now, Week(), *entities)}, ())
        if fault := campaign.perform(Act(mode="setup" if party else "attentive")):
            if isinstance(fault, Refused):
                raise fault
            raise Refused(
                f"The campaign could not be set up, because a rule failed ({in_words(fault)})."
            ) from fault
        # The first turn holds no question, so undo must stop short of it.
        campaign.db.execute("DELETE FROM turns WHERE id < ?", (campaign.turn,))
        if at_a_lead:
            campaign.perform(Act(call=Call(first_lead.name)))
