import pytest

from tests.campaigns import played_campaign


@pytest.fixture
def path(tmp_path):
    return played_campaign(tmp_path / "m.offtime")
