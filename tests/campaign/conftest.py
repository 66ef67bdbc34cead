import pytest

from offtime.campaign.campaign import Campaign
from tests.campaigns import played_campaign


@pytest.fixture
def path(tmp_path):
    return played_campaign(tmp_path / "m.offtime")


@pytest.fixture
def campaign(path):
    with Campaign.open(path) as campaign:
        yield campaign
