import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offtime.model.ehex import DIGITS
from offtime.model.errors import Refused
from offtime.model.world import World
from offtime.rules.core.worlds import conditions, describe, first_sight, survey, trade_codes
from tests.playing import Game

DIGIT = st.sampled_from(DIGITS + "??IO")
UWPS = st.builds("{}{}{}{}{}{}{}-{}".format, st.sampled_from("ABCDEX?"), *[DIGIT] * 7)


def world(uwp, **details):
    return World(id="0101", name="Somewhere", uwp=uwp, **details)


@pytest.mark.parametrize(
    ("uwp", "codes"),
    [
        ("A788899-C", "Ri"),
        ("C566643-8", "Ag Ni Ri"),
        ("B000977-C", "Na In Va As"),
        ("D320600-7", "Na Ni Po De"),
        ("E31A100-7", "Ni Wa Ic"),
        ("X758???-?", ""),
        ("???????-?", ""),
        ("A7888I9-C", ""),
        ("A777J99-C", "In"),
    ],
)
def test_trade_codes_come_from_the_known_digits_alone(uwp, codes):
    assert trade_codes(Game().table, world(uwp, remarks="Ag Hi")) == codes.split()


def test_conditions_name_what_is_true():
    table = Game().table
    true = conditions(table, world("A788899-C", bases="NS", zone="A"))
    assert true >= {"inhabited", "cities", "breathable", "ocean", "strict", "naval_base", "amber", "ri"}
    assert not true & {"uninhabited", "outpost", "tainted", "dry", "lawless", "red", "low_tech"}
    assert conditions(table, world("???????-?")) == set()


def test_a_uwp_in_plain_words():
    lines = describe(Game().table, world("A788899-C", bases="NS", pbg="703"))
    assert lines["Size"] == "About 11,200 km across"
    assert lines["Population"] == "About 700 million"
    assert lines["Law"] == "Level 9: no weapon outside the home"
    assert lines["Bases"] == "A naval base and a scout base"
    assert lines["System"] == "3 gas giants"
    assert describe(Game().table, world("X758???-?"))["Population"].startswith("Unknown")


def test_arrival_rolls_only_the_unknown_digits_and_keeps_them():
    game = Game(entities=[world("X758???-?", pbg="001")])
    game.run("travel.arrive", hex="0101", dice=[4, 4, 3, 3, 6, 6, 6])
    # Population 8-2, government 6-7+6, law 12-7+5; tech 6, -4 for no port, +1 for government 5.
    assert (game.table.world.uwp, game.table.world.pbg) == ("X75865A-3", "001")
    game.run("travel.arrive", hex="0101", dice=[1] * 7)
    assert game.table.world.uwp == "X75865A-3"
    assert game.journal.count("X75865A-3") == 1


@pytest.mark.parametrize(
    ("uwp", "dice", "rolled"),
    [
        ("???????-?", [1, 1, 1, 1, 6, 6, 6, 6, 6, 6, 6], "A000AFL-K"),
        ("C8A?555-8", [3, 4], "C8A6555-8"),
        ("C89?555-8", [6, 6], "C89A555-8"),
        ("C81?555-8", [1, 1], "C810555-8"),
        ("D5657DI-A", [3, 4], "D5657DD-A"),
    ],
)
def test_the_exceptions_and_every_tech_dm_apply(uwp, dice, rolled):
    game = Game(entities=[world(uwp)]).run("travel.arrive", hex="0101", dice=dice)
    assert game.table.world.uwp == rolled


@settings(max_examples=150, deadline=None, derandomize=True)
@given(UWPS)
def test_any_profile_can_be_described_surveyed_and_seen(uwp):
    table, it = Game().table, world(uwp)
    assert len(describe(table, it)) >= 8
    survey(table, it)
    assert it.surveyed
    assert all(was == now or was in "?XIO" for was, now in zip(uwp, it.uwp, strict=True))
    assert first_sight(table, it).count(". ") == 1


def test_a_world_is_never_described_in_the_same_words_twice():
    table = Game().table
    visits = [first_sight(table, table.world) for _ in range(80)]
    told = [sight for sight in visits if sight not in table.rules.text("world.familiar")]
    sentences = [sentence.rstrip(".") for sight in told for sentence in sight.split(". ")]
    assert 10 < len(told) < 80
    assert len(set(sentences)) == len(sentences) == len(told) + 1


def test_like_worlds_are_not_described_alike_while_there_is_more_to_say():
    table = Game().table
    sights = [first_sight(table, World(id=f"010{n}", name="Twin", uwp="A788899-C")) for n in range(1, 7)]
    assert len({sentence for sight in sights for sentence in sight.rstrip(".").split(". ")}) == 12


def test_editing_a_world_is_journalled_as_an_override():
    game = Game().run("edit.world", id="1909").answer("save", name="New Harrow", uwp="b566643-9", zone="R")
    edited = game.table.get(World, "1909")
    assert (edited.name, edited.uwp, edited.red, edited.pbg) == ("New Harrow", "B566643-9", True, "201")
    assert [(entry.kind, entry.text) for entry in game.entries] == [
        (
            "override",
            "The charts were corrected for Harrow: its name became New Harrow,"
            " its profile became B566643-9 and its travel zone became red.",
        )
    ]


def test_an_edit_that_changes_nothing_writes_nothing():
    assert Game().run("edit.world").answer("save").entries == []


@pytest.mark.parametrize("typed", [{"uwp": "A78889-C"}, {"pbg": "70?3"}, {"name": "x" * 61}])
def test_a_bad_edit_is_refused(typed):
    with pytest.raises(Refused, match=r"not a UWP|not a PBG|too long"):
        Game().run("edit.world").answer("save", **typed)


def test_the_party_never_stands_on_an_unknown_digit():
    assert Game().run("edit.world").answer("save", uwp="A788???-?").table.world.surveyed


def test_an_edit_reads_words_for_bases_and_leaves_a_files_own_letters_alone():
    game = Game(entities=[World(id="1910", name="Pell", uwp="C552366-7", bases="G", zone="Q", pbg="200")])
    world = game.run("edit.world").answer("save", name="Tern").table.world
    assert (world.name, world.bases, world.zone) == ("Tern", "G", "Q")
    assert game.run("edit.world").answer("save", bases="naval, scout").table.world.bases == "NS"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("pbg", "system"), [("??1", "1 gas giant"), ("??0", "No gas giant")])
def test_a_giant_that_is_known_without_a_pbg_is_not_rolled_again(seed, pbg, system):
    table, it = Game(seed=seed).table, World(id="0101", name="Pell", uwp="C552366-7", pbg=pbg)
    assert describe(table, it)["System"] == system
    survey(table, it)
    assert (it.pbg.isdigit(), it.pbg[2]) == (True, pbg[2])


def test_an_allegiance_is_a_word_for_stories():
    words, three = Game().table.rules.worlds.words_for, {"aligned", "client", "unaligned"}
    codes = ["ImDd", "Zh", "CsIm", "NaHu", "XXXX", "--", ""]
    found = ["".join(words(world("A788899-C", allegiance=it)) & three) for it in codes]
    assert found == ["aligned", "aligned", "client", "unaligned", "", "", ""]
