import pytest

from tests.games.titans.sample import begin, founded


@pytest.fixture
async def war(club):
    await founded(club)
    return club


@pytest.fixture
async def battle(war):
    await begin(war)
    return war
