import pytest

from offtime.rulebook.prose import fill


@pytest.mark.parametrize(
    ("count", "words"), [(1, "one ship"), (10, "ten ships"), (11, "11 ships"), (-1, "-1 ships")]
)
def test_a_journal_line_spells_out_a_small_count_and_a_hint_does_not(count, words):
    assert fill("with {n#ship}", {"n": count}, spelt=True) == f"with {words}"
    assert fill("with {n#ship}", {"n": count}).startswith(f"with {count} ship")
