import pytest

pytest.register_assert_rewrite("tests.support")

from rules.campaign import copies  # noqa: E402
from tests.games.champions.sample import founded  # noqa: E402
from tests.support.club import open_club  # noqa: E402
from tests.support.effort import THOROUGH  # noqa: E402


@pytest.fixture(autouse=True)
def shared_documents_stay_as_stored(monkeypatch):
    """One that a rule changed would be shown, changed, to later requests. Slow to check."""
    reader_of = copies._shared_reader

    def checked(model):
        def read(key, stored):
            document = reader_of(model)(key, stored)
            assert document.model_dump() == model.load(*stored).model_dump(), key
            return document

        return read

    if THOROUGH:
        monkeypatch.setattr(copies, "_shared_reader", checked)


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
