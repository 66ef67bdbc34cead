import pytest

from offtime.engine.bulk import BulkTable
from offtime.engine.questions import LONGEST_TEXT, Answer, Field, Option, Question
from offtime.model.calendar import read_date
from offtime.model.errors import Refused
from offtime.model.settings import Settings


def read(kind, typed, **details):
    return Field(id="it", label="It", kind=kind, **details).read(typed)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("text", "  Ada \n Vane ", "Ada Vane"),
        ("text", "A\0da\x1b \ud800", "Ada \ufffd"),
        ("lines", "one\r\ntwo\0", "one\ntwo"),
        ("number", "−1,200", -1200),
        ("credits", "0.5 MCr", 500_000),
        ("date", "9-1105", read_date("009-1105")),
        ("hex", " 1910 ", "1910"),
    ],
)
def test_fields_read_what_people_type(kind, typed, value):
    assert read(kind, typed) == value


@pytest.mark.parametrize(
    ("kind", "typed", "details", "cause"),
    [
        ("text", " \0 ", {}, "cannot be left empty"),
        ("lines", "x" * (LONGEST_TEXT + 1), {}, "limit is 2,000"),
        ("number", "1.5", {}, "not a whole number"),
        ("number", "0", {"least": 1}, "least is 1"),
        ("credits", "2k", {"most": 1500}, "most is Cr1,500"),
        ("hex", "3341", {}, "not a hex"),
        ("select", "c", {"choices": {"a": "A"}}, "not one of the choices"),
        ("dice", "3", {"dice": "2D"}, "needs 2 dice"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(kind, typed, details, cause):
    with pytest.raises(Refused, match=f"^It: .*{cause}"):
        read(kind, typed, **details)


def test_only_the_fields_of_the_option_taken_are_read():
    price = Field(id="price", label="Price", kind="credits", default="Cr5")
    options = (Option(id="buy", label="", fields=(price,)), Option(id="leave", label=""))
    question = Question(id="", step="", prompt="", options=options, default="leave")
    assert question.read("buy") == Answer("buy", {"price": 5})
    assert question.read("leave", {"price": "nonsense"}) == Answer("leave")
    with pytest.raises(Refused, match="not one of the choices"):
        question.read("steal")


def test_bulk_shortcuts_throw_what_the_general_way_throws():
    quick, general = BulkTable(5, Settings()), BulkTable(5, Settings())
    for short, long in [("2D", "2d6"), ("1D", "1d6")] * 20:
        one, other = quick.dice("x", short), general.dice("x", long)
        assert (one.faces, one.total) == (other.faces, other.total)
    for notation in ("1D", "2D", "2D-7", "2D+1", "2Dx10+1", "1D-1D+1", "2D+1:4+", "D66") * 5:
        assert quick.roll("x", notation) == general.dice("x", notation).total
