"""A copy that was made ahead must be as good as one that is parsed when it is wanted."""

from offtime.engine.entities import Entities, MemoryStore, OnlyRead
from offtime.model.place import Place


def store_with(name):
    return MemoryStore([Place(id="pl1", name=name, hex="1910")])


def shown_and_copied(store):
    page = OnlyRead(store)
    shown = page.find(Place, "pl1")
    page.copy_ahead()
    return shown


def test_only_one_turn_has_it(monkeypatch):
    store = store_with("Cold Gate")
    shown = shown_and_copied(store)
    with monkeypatch.context() as patched:
        patched.delattr("offtime.engine.entities.read_entity")
        Entities(store).find(Place, "pl1").name = "Changed"
    assert shown.name == Entities(store).find(Place, "pl1").name == "Cold Gate"


def test_it_is_of_what_was_saved_and_not_of_a_change_in_hand():
    store = store_with("Cold Gate")
    turn = Entities(store)
    turn.find(Place, "pl1").name = "Changed"
    turn.copy_ahead()
    assert Entities(store).find(Place, "pl1").name == "Cold Gate"


def test_it_does_not_stand_for_another_version():
    shown_and_copied(store_with("Cold Gate"))
    assert Entities(store_with("Warm Gate")).find(Place, "pl1").name == "Warm Gate"
