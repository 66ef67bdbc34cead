import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offtime.campaign.json_parts import NotJson, Part
from tests.fuzzing import quickly

TEXTS = st.text('a é"\\[]{},:\n', max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


def loaded(part):
    if part.is_list:
        return [*map(loaded, part.items())]
    return {key: loaded(it) for key, it in part.members().items()} or json.loads(part.text)


@quickly(50)
@given(VALUES, st.sampled_from([None, 0, 2]), st.booleans())
def test_the_parts_are_those_that_a_whole_parser_finds(value, indent, is_ascii):
    text = json.dumps([value], indent=indent, ensure_ascii=is_ascii)
    assert loaded(Part.of(f" {text}\r\n")) == [value]
    for end in range(len(text)):
        with pytest.raises(NotJson):
            Part.of(text[:end])


@pytest.mark.parametrize(
    "text", ["[1 2]", "[1,,2]", "[1,]", '{"a":1,}', '{"a",1}', '{"a"}', '{1:"a"}', "[[1}]", "[1}", "[] []"]
)
def test_a_misplaced_mark_is_found(text):
    with pytest.raises(NotJson):
        loaded(Part.of(text))
