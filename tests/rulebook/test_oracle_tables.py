import re

import pytest

from offtime.rulebook.book import rulebook
from offtime.rules.core.oracles import Reading
from offtime.rules.core.worlds import conditions
from tests.playing import Game

TABLES = rulebook().tables.by_id
AFTER_A = r"(?!an? |the )[a-z].*[^.]"
SENTENCE = r"[A-Z].*\."
FORMS = {
    **dict.fromkeys(("place", "relic", "cargo", "ship_type", "organisation", "occupation"), AFTER_A),
    **dict.fromkeys(("place_name", "organisation_name"), r"(the )?[A-Z].*[^.]"),
    **dict.fromkeys(("complication", "cost", "worse"), SENTENCE),
    "motive": r"to [a-z].*[^.]",
    "secret": r"(had|was|owed|knew|could|no longer|owned|heard|kept|remembered|reported) .*[^.]",
}


def texts(id):
    return [row.text for row in TABLES[id].keyed.values()]


def test_there_are_thirty_full_tables_and_two_thousand_different_rows():
    full = [id for id in TABLES if len(texts(id)) >= 20]
    assert len(full) >= 30
    assert len({text for id in full for text in texts(id)}) >= 2000
    assert [id for id in TABLES if len(set(texts(id))) < len(texts(id))] == []


@pytest.mark.parametrize("id", FORMS)
def test_a_table_that_fills_slots_keeps_its_grammar(id):
    assert [text for text in texts(id) if not re.fullmatch(FORMS[id], text)] == []


@pytest.mark.parametrize("uwp", ["X000000-0", "A788855-C", "E8C0100-2", "B10099C-F", "D56A432-4"])
def test_every_table_has_a_choice_for_any_world(uwp):
    table = Game(uwp=uwp).table
    words = conditions(table, table.world)
    for id, oracle in TABLES.items():
        rows = oracle.keyed.values()
        assert sum(row.fits(words.__contains__) for row in rows) >= min(len(rows), 10), id
        assert "{" not in Reading(table, table.world).of(id)
