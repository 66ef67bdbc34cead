import pytest

from offtime.model.decoding import decoded
from offtime.model.errors import Refused

LONG = "a line of plain text\n" * 20_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "Café", "Søren’s Café, Ærø", LONG + "Café"], ids=len)
def test_text_is_read_however_it_was_saved(text, encoding):
    assert decoded(text.encode(encoding), "f") == text


def test_mixed_scripts_stay_utf_8():
    assert decoded("Ålesund Жук 東京".encode(), "f") == "Ålesund Жук 東京"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n", b"\x81\x8d\xff"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refused, match=r"map\.png is not a text file"):
        decoded(data, "map.png")
