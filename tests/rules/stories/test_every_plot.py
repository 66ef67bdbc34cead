"""All that the rulebook's own stories say is proved sound, and each is played to its end."""

import re
from pathlib import Path
from zlib import crc32

import pytest

from offtime.campaign.pack_faults import faults_in
from offtime.rulebook.book import rulebook
from offtime.rulebook.schemas.plots import FINDERS, MEASURES
from offtime.rules.stories.conditions import MEASURED
from tests.plotting import play_plot

MANUAL = (Path(__file__).parents[3] / "docs" / "writing-stories.md").read_text(encoding="utf-8")


def test_the_rulebook_and_the_manuals_example_are_sound():
    # Ours are proved only when a pack alters one of them.
    altered = "stories.aim_berths.weight = 2\n"
    assert faults_in({"manual": altered + re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]}) == []


def test_every_word_of_the_vocabulary_works_and_is_in_the_manual():
    assert MEASURES.keys() == MEASURED.keys()
    assert [word for word in (*MEASURES, *FINDERS) if not re.search(rf'[`"]{word}\b', MANUAL)] == []


def _an_eighth_as_a_rule(id):
    """All are proved above. The rest are played by `./check --all`."""
    return pytest.param(id, marks=[pytest.mark.thorough] * bool(crc32(id.encode()) % 8))


@pytest.mark.parametrize("id", [*map(_an_eighth_as_a_rule, rulebook().stories.by_id)])
def test_it_plays_to_its_end(id):
    game = play_plot(id, crc32(id.encode()), teller=["player", "offtime"][len(id) % 2])
    journal = game.journal
    assert journal or any(it.changes for it in game.entries)
    assert "no longer had this story" not in journal
    assert not re.search(r"[{}]|\[light\]|\bNone\b[^ ]| [,.]|[a-z]\.\.", journal)
