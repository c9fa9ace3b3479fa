import pytest

from tests.games.champions.sample import founded
from tests.support.wire import wired_club


@pytest.fixture
async def club(tmp_path):
    async with wired_club(tmp_path / "warclerk.db") as club:
        yield club


@pytest.fixture
async def league(club):
    await club.wire.start_bot(club.database)
    await founded(club)
    return club
