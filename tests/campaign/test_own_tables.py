import pytest

from offtime.campaign.own_tables import PACK, for_editing, new_id, with_table, without_table
from offtime.model.errors import Refused
from offtime.model.settings import Settings
from offtime.rulebook.book import rulebook


def adding(settings, title, text):
    return with_table(settings, new_id(settings, title), title, text)


@pytest.mark.parametrize(
    ("title", "id"),
    [("Motive", "motive_2"), ("Ship’s cats!", "ships_cats"), ("Remove", "remove_2"), ("?", "table")],
)
def test_a_title_gives_an_id_that_displaces_nothing(title, id):
    assert new_id(Settings(), title) == id


def test_a_table_that_another_calls_is_kept_and_faults_are_told_by_row():
    settings = adding(adding(Settings(), "Sky", "Fog"), "Day", "Under {table.sky}")
    with pytest.raises(Refused, match="“Day” calls this table"):
        without_table(settings, "sky")
    with pytest.raises(Refused, match="already have a table called “sky”"):
        adding(settings, "sky", "Hail")
    with pytest.raises(Refused, match=r"^Row 2: there is no table called skye; did you mean sky\?"):
        adding(settings, "Night", "Clear\n{table.skye}")
    with pytest.raises(Refused, match="go round without end"):
        with_table(settings, "sky", "Sky", "{table.day}")


def test_an_edit_keeps_what_was_written_into_the_pack_by_hand():
    pack = 'names.he = ["Bo"]\n[tables.sky]\nmakes = "item"\n'
    pack += 'rows = ["Fog", { text = "Rain", needs = ["water"] }]'
    settings = Settings(packs={PACK: pack})
    book = rulebook(with_table(settings, "sky", "Skies", for_editing(settings, "sky") + "\nHail"))
    sky = book.tables.by_id["sky"]
    assert [(it.text, it.needs) for it in sky.rows] == [("Fog", []), ("Rain", ["water"]), ("Hail", [])]
    assert (sky.title, sky.makes, book.names.he) == ("Skies", "item", ["Bo"])
