from itertools import pairwise

from offtime.rulebook.schemas.sparks import Spark
from offtime.rules.core.sparks import pick_spark_id
from tests.playing import Game


def test_needs_all_hold_and_unless_none():
    spark = Spark(needs=["a", "b|c"], unless=["d"])
    assert [spark.fits(set(words)) for words in ("ab", "ac", "a", "bc", "abd")] == [1, 1, 0, 0, 0]


def test_only_what_fits_is_picked_and_never_twice_running():
    among = {"a": Spark(), "b": Spark(needs=["own"]), "c": Spark(), "never": Spark(needs=["other"])}
    with Game().arranging() as table:
        picks = [pick_spark_id(table, "test", among, also=["own"]) for _ in range(30)]
    assert set(picks) == {"a", "b", "c"}
    assert all(one != other for one, other in pairwise(picks))


def test_an_edit_is_an_override_kept_as_typed_and_the_scene_stays_open():
    game = Game().run("spark.scene", text="It rained.", again="week.open")
    game.answer("edit", words="It {snowed}.")
    assert [(entry.kind, entry.text) for entry in game.entries] == [
        ("override", "It was not quite so. It {snowed}.")
    ]
    assert game.question.scene


def test_a_spark_rolled_again_has_no_effect():
    game = (
        Game().run("spark.scene", text="It rained.", again="week.open", then="bills.upkeep").answer("again")
    )
    assert [entry.kind for entry in game.entries] == ["override", "week"]
    assert game.cash == 10_000
