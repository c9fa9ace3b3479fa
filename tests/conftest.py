import pytest

pytest.register_assert_rewrite("tests.support")

from tests.games.champions.sample import founded  # noqa: E402
from tests.support.club import open_club  # noqa: E402


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "warclerk.db") as club:
        yield club


@pytest.fixture
async def league(club):
    """A Champions campaign that Alice and Bob have joined."""
    await founded(club)
    return club


@pytest.fixture
def alice(club):
    return club.player("alice")


@pytest.fixture
def bob(club):
    return club.player("bob")


@pytest.fixture
def olive(club):
    """The organiser."""
    return club.organiser
