"""A note's links are remembered from turn to turn, and must always be those that a fresh reading gives."""

import random
from contextlib import suppress

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.file import transaction
from offtime.campaign.names import NOW, Names
from offtime.engine.entities import row_of
from offtime.model.errors import Refused
from offtime.model.person import Person
from offtime.model.records import Appearance, Entry, Mention

MARA = Person(id="p900", name="Mara Quill", pronoun="she", role="clerk", home="0101")
OTHER = Person(id="p901", name="Mara Voss", pronoun="she", role="clerk", home="0101")


def turn(campaign, changes=(), records=()):
    with transaction(campaign.db):
        campaign.history.add("{}", campaign.progress, dict(changes), records)


def saved(person):
    return [(person.key, row_of(person))]


def line_of(person):
    return [Entry(1, "0101", "quiet", person.name, mentions=(Mention(person.key, person.name),))]


def seen(person):
    return [Appearance(1, "0101", person.id, "was there")]


def reader(campaign, text, place=None):
    place = place or campaign.journal.end()
    return lambda: [it.key for it in campaign.journal.links(text, place)]


def test_they_are_not_worked_out_again_after_a_turn_that_touches_none_of_them(campaign):
    turn(campaign, saved(MARA), line_of(MARA))
    note = ("Mara Quill came.", campaign.journal.end())
    links = campaign.journal.links(*note)
    turn(campaign, saved(MARA), line_of(MARA))
    assert links and campaign.journal.links(*note) is links


@pytest.mark.parametrize("news", [line_of(MARA), seen(MARA)])
def test_someone_is_linked_once_the_player_hears_of_them_and_not_once_that_is_undone(campaign, news):
    turn(campaign, saved(MARA))
    named = reader(campaign, "Mara Quill came.")
    assert named() == []
    turn(campaign, records=news)
    assert named() == [MARA.key]
    campaign.undo()
    assert named() == []


def test_an_undo_is_noticed_though_play_has_gone_on_since(campaign):
    turn(campaign, saved(MARA))
    named = reader(campaign, "Mara Quill came.")
    turn(campaign, records=line_of(MARA))
    assert named() == [MARA.key]
    campaign.undo()
    turn(campaign)
    assert named() == []


def test_so_are_a_new_name_a_removal_and_a_return(campaign):
    turn(campaign, saved(MARA), line_of(MARA))
    named = reader(campaign, "Mara Voss came.")
    assert named() == []
    renamed = [(MARA.key, row_of(OTHER))]
    for change, keys in ((renamed, [MARA.key]), ([(MARA.key, None)], []), (renamed, [MARA.key])):
        turn(campaign, change)
        assert named() == keys


@pytest.mark.parametrize(("text", "place"), [("Mara came.", NOW), ("[[Mara]] came.", None)])
def test_a_name_that_depends_on_later_lines_follows_them(campaign, text, place):
    named = reader(campaign, text, place)
    for person in (MARA, OTHER, MARA):
        turn(campaign, saved(person), line_of(person))
        assert named() == [person.key]


def test_what_a_note_makes_or_takes_back_is_noticed(campaign):
    named = reader(campaign, "Ysolde Marr came.")
    assert named() == []
    campaign.note("[[Ysolde Marr, a pilot]] wrote.")
    assert len(named()) == 1
    campaign.delete_note(campaign.journal.lines(last=1)[-1].note)
    assert named() == []


def test_a_turn_that_is_taken_back_leaves_no_link(campaign):
    named = reader(campaign, "Mara Quill came.")
    with suppress(Refused), transaction(campaign.db):
        turn(campaign, saved(MARA), line_of(MARA))
        assert named() == [MARA.key]
        raise Refused("No.")
    turn(campaign)
    assert named() == []


def test_another_programs_notes_are_noticed(campaign, path):
    named = reader(campaign, "Ysolde Marr came.")
    assert named() == []
    with Campaign.open(path) as other:
        other.note("[[Ysolde Marr, a pilot]] wrote.")
    assert len(named()) == 1


def test_they_stay_true_through_play_that_brings_in_the_people_named(campaign):
    rng, start = random.Random(1), campaign.turn
    campaign.auto_weeks(8)
    names = sorted({it for (it,) in campaign.db.execute("SELECT form FROM names WHERE turn > ?", (start,))})
    with transaction(campaign.db):
        campaign.history.move_to(start)
    notes, readings = [], set()
    for _ in range(14):
        notes += [(f"Of {it}, then.", campaign.journal.end()) for it in rng.sample(names, 8)]
        campaign.undo() if campaign.turn > start and rng.random() < 0.2 else campaign.auto_weeks(1)
        for note in notes:
            assert campaign.journal.links(*note) == Names(campaign.db).links(*note)
            readings.add((note, *campaign.journal.links(*note)))
    assert len(readings) > len({*notes}) + 10
