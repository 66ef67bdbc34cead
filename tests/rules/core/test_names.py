from collections import Counter

from offtime.rulebook.book import rulebook
from offtime.rules.core.names import roll_local
from offtime.rules.core.strangers import stranger
from tests.playing import Game

TRADITIONS = rulebook().names.traditions


def names(pack="", pronoun=None, count=200):
    table = Game(packs={"mine.toml": pack}).table
    return [roll_local(table, pronoun)[0].split() for _ in range(count)]


def tradition_of(given, family):
    return next((id for id, it in TRADITIONS.items() if given in it.she + it.he and family in it.family), "")


def test_strangers_come_from_several_traditions_and_one_prevails_on_a_world():
    table = Game().table
    found = Counter(tradition_of(*stranger(table, "clerk").name.split()) for _ in range(80))
    del found[""]
    (_, most), (_, next_most) = found.most_common(2)
    assert len(found) > 5
    assert most > 2 * next_most


def test_a_list_that_a_pack_replaces_is_the_only_one():
    assert {given for given, _ in names('names.he = ["Judson"]', "he")} == {"Judson"}
    assert {family for _, family in names('names.family = ["Voss"]')} == {"Voss"}


def test_a_list_that_a_pack_extends_leaves_the_traditions_in_play():
    rolled = names(f"names.he.extend = {['Judson'] * 90}", "he")
    assert any(given == "Judson" for given, _ in rolled)
    assert any(tradition_of(*name) for name in rolled)


def test_a_pack_adds_a_tradition_of_its_own():
    pack = 'names.family = ["Voss"]\nnames.traditions.mine = { she = ["A"], he = ["B"], family = ["Cee"] }'
    assert {family for _, family in names(pack)} == {"Voss", "Cee"}
