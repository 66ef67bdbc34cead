from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offtime.model.dice import MOST_DICE, chance, read_dice, read_faces
from offtime.model.errors import Refused
from tests.fuzzing import quickly


@pytest.mark.parametrize(
    ("notation", "faces", "result"),
    [
        ("2D", [3, 4], 7),
        ("2d6+1", [3, 4], 8),
        (" 2D + 1 ", [3, 4], 8),
        ("2D−1", [3, 4], 6),
        ("D", [5], 5),
        ("d20", [17], 17),
        ("3D-1D", [6, 5, 4, 2], 13),
        ("D66", [6, 1], 61),
        ("1Dx50", [3], 150),
        ("1D×1,000", [3], 3000),
        ("2D*10+5", [1, 2], 35),
        ("2.5D", [1, 2, 5], 6),
        ("2D6:3+", [1, 2, 2, 3, 6], 2),
        ("1D6-3:4+", [5, 4, 1], 1),
        ("1D6-3:4+", [2], 0),
        ("7", [], 7),
    ],
)
def test_given_faces(notation, faces, result):
    assert read_dice(notation).given(faces) == result


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("", "not a dice expression"),
        ("banana", "not a dice expression"),
        ("2D+", "not a dice expression"),
        ("2D 6", "not a dice expression"),
        ("1 0D", "not a dice expression"),
        ("1Dx1,5", "not a dice expression"),
        ("2D:7+", "not a dice expression"),
        ("٢D", "not a dice expression"),
        ("2D\ud800", "not a dice expression"),
        ("2D0", "2 to 1,000 sides"),
        ("2D1001", "2 to 1,000 sides"),
        ("D66+1", "D66 stands alone"),
        ("999999D", "too many dice"),
        ("600D+600D", "too many dice"),
        ("1Dx9999:3+", "too many dice"),
        ("1000D:3+", "too many dice"),
        ("1D" + "+1" * 50, "at most 100 characters"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(notation, cause):
    with pytest.raises(Refused, match=cause) as refused:
        read_dice(notation)
    assert str(refused.value).isprintable()


@pytest.mark.parametrize(
    ("notation", "faces", "cause"),
    [
        ("2D", [3], "needs 2 dice, not 1"),
        ("1D", [3, 4], "needs 1 die, not 2"),
        ("2D", [3, 7], "cannot show 7"),
        ("2D", [0, 1], "cannot show 0"),
        ("2D6:3+", [1, 2, 6], "needs 5 dice, not 3"),
    ],
)
def test_faces_must_fit(notation, faces, cause):
    with pytest.raises(Refused, match=cause):
        read_dice(notation).given(faces)


@pytest.mark.parametrize(
    "typed", ["3 4", "3,4", " 3, 4 ", "3+4", "3;4", "3,4,", "[3][4]", "[3, 4]", "3\xa04"]
)
def test_faces_as_people_type_them(typed):
    assert read_faces(typed) == [3, 4]


@pytest.mark.parametrize("typed", ["", "three", "3.4", "-3 4", "1 " * (MOST_DICE + 1)])
def test_what_is_not_a_list_of_faces(typed):
    with pytest.raises(Refused, match="not a list of dice"):
        read_faces(typed)


@pytest.mark.parametrize("notation", ["2D", "2.5D", "3D-1D", "D66", "1Dx50+2"])
def test_chances_and_results_agree_with_counting_every_fall(notation):
    dice = read_dice(notation)
    totals = [dice.sum_of(faces) for faces in product(range(1, 7), repeat=len(dice.sides))]
    assert [*dice.results()] == sorted(set(totals))
    for total, faces in dice.results().items():
        assert dice.given(faces) == total
        assert chance(total, notation) == sum(it >= total for it in totals) / len(totals)
        assert chance(total, notation, under=True) == sum(it <= total for it in totals) / len(totals)


PARTS = [*"0123456789dDx+-:. ,", "66", ".5D", "2D", "D6", ":3+", "999", "\0", "−"]


@quickly(400)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join) | st.text(max_size=8))
def test_any_text_is_refused_or_rolls_faces_that_give_the_same_result(text):
    random = Random(1)
    with suppress(Refused):
        read_faces(text)
    try:
        dice = read_dice(text)
    except Refused:
        return
    faces, result = dice.roll(lambda sides: [random.randint(1, most) for most in sides])
    assert len(faces) <= 2 * MOST_DICE
    assert dice.given(faces) == result
