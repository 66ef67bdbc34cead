import pytest
from hypothesis import given
from hypothesis import strategies as st

from offtime.model.calendar import WEEK, YEAR, date, read_date, weekday
from offtime.model.errors import Refused
from tests.fuzzing import quickly


def test_the_year_turns_after_day_365():
    assert date(read_date("362-1105") + WEEK) == "004-1106"


def test_holiday_belongs_to_no_week():
    days = ["001-1105", "002-1105", "009-1105", "365-1105", "002-1106"]
    assert [weekday(read_date(day)) for day in days] == ["Holiday", "Wonday", "Wonday", "Senday", "Wonday"]


@pytest.mark.parametrize("typed", ["009-1105", "9-1105", " 9 / 1105 ", "009 1105", "009–1105", "009−1105"])
def test_dates_as_people_write_them(typed):
    assert date(read_date(typed)) == "009-1105"


@pytest.mark.parametrize("typed", ["", "000-1105", "366-1105", "1105-009", "009", "2026-12-31", "9-1105\0"])
def test_what_is_not_a_date(typed):
    with pytest.raises(Refused, match="not a date"):
        read_date(typed)


@quickly(100)
@given(st.integers(-9999 * YEAR, 99_999 * YEAR))
def test_what_is_shown_can_be_typed_back(day):
    assert read_date(date(day)) == day


@quickly(200)
@given(st.text("0136-/ \0", max_size=10))
def test_any_text_is_refused_or_is_the_day_that_it_names(text):
    try:
        day = read_date(text)
    except Refused:
        return
    assert text.strip().lstrip("0").startswith(str(day % YEAR + 1))
