import pytest
from hypothesis import settings

from offtime.engine.entities import SHARED, read_entity

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def nothing_shared_is_changed():
    yield
    changed = [json for (_, json), it in SHARED.items() if it != read_entity(type(it), json)]
    SHARED.clear()
    assert not changed, "A rule or a page has changed something that it only peeked at."
