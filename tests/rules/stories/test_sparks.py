from itertools import pairwise

from offtime.rulebook.schemas.sparks import Spark
from offtime.rules.core.sparks import pick_spark_id
from tests.playing import Game
from tests.rules.stories.jobbing import begun

RAIN = 'stories.rain = { on = "event.44", text = "It rained.", does.loss = 50 }'


def test_needs_all_hold_and_unless_none():
    spark = Spark(needs=["a", "b|c"], unless=["d"])
    assert [spark.fits(words.__contains__) for words in ("ab", "ac", "a", "bc", "abd")] == [1, 1, 0, 0, 0]


def test_only_what_fits_is_picked_and_never_twice_running():
    among = {"a": Spark(), "b": Spark(needs=["towns"]), "c": Spark(), "never": Spark(needs=["airless"])}
    with Game().arranging() as table:
        picks = [pick_spark_id(table, "test", among) for _ in range(30)]
    assert set(picks) == {"a", "b", "c"}
    assert all(one != other for one, other in pairwise(picks))


def in_the_rain():
    return begun("rain", Game(packs={"p": RAIN}))


def test_an_edit_is_an_override_kept_as_typed_and_the_scene_stays_open():
    game = in_the_rain().answer("edit", words="It {snowed}.")
    assert [(entry.kind, entry.text) for entry in game.entries[1:]] == [
        ("override", "It was not quite so. It {snowed}.")
    ]
    assert game.question.scene


def test_a_spark_rolled_again_has_no_effect():
    game = in_the_rain().answer("again")
    assert (game.entries[1].kind, game.entries[2].text, game.cash) == ("override", "It rained.", 10_000)
    assert game.answer().cash == 10_000 - 50
