import pytest
from hypothesis import given
from hypothesis import strategies as st

from offtime.model.errors import Refused
from offtime.model.money import MOST_CREDITS, cr, read_credits, share
from tests.fuzzing import quickly


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("1500", 1500),
        ("Cr1,500", 1500),
        ("cr. 1 500", 1500),
        ("1\u202f500 credits", 1500),
        ("1500.00", 1500),
        ("1.5k", 1500),
        ("0.5 MCr", 500_000),
        ("MCr.5", 500_000),
        ("MCr. 5", 5_000_000),
        (".5m", 500_000),
        ("MCr37.080", 37_080_000),
        ("-200", -200),
        ("–200", -200),
        ("−Cr200", -200),
        ("Cr-200", -200),
        ("+200", 200),
    ],
)
def test_sums_as_people_write_them(typed, amount):
    assert read_credits(typed) == amount


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.500", "two ways"),
        ("1,50", "two ways"),
        ("0,5 MCr", "two ways"),
        ("1,500 MCr", "two ways"),
        ("1.500.000", "two ways"),
        ("Cr.500", "two ways"),
        ("12.5", "not a whole number"),
        ("", "not a sum"),
        ("lots", "not a sum"),
        ("$15", "not a sum"),
        ("1e9", "not a sum"),
        ("--5", "not a sum"),
        ("9" * 5000, "not a sum"),
        ("9" * 20, "more than the limit"),
    ],
)
def test_what_is_refused(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_credits(typed)


def test_a_share_rounds_halves_up():
    assert [share(5, 50), share(4, 50), share(149, 1), share(150, 1), share(10, 1, 3)] == [3, 2, 1, 2, 3]


@quickly(100)
@given(st.integers(-MOST_CREDITS, MOST_CREDITS))
def test_what_is_shown_can_be_typed_back(amount):
    assert read_credits(cr(amount)) == read_credits(str(amount)) == amount


@quickly(400)
@given(st.lists(st.sampled_from([*"0159,. -+km\0", "cr", "mcr", "000"]), max_size=8).map("".join))
def test_any_text_is_refused_or_is_a_sum_within_the_limit(text):
    try:
        amount = read_credits(text)
    except Refused:
        return
    assert type(amount) is int
    assert abs(amount) <= MOST_CREDITS
    assert (amount == 0) == (not set(text) & set("159"))
