import pytest


@pytest.fixture(autouse=True, params=["locked", "lock-free"])
def correction_path(request, monkeypatch):
    """Run each test on both of the paths that a correction can take.

    A short journal is replayed under the write lock, and a long one with the lock free. These
    tests have short journals, so their second run counts every journal as long.
    """
    if request.param == "lock-free":
        monkeypatch.setattr("bot.services.corrections.rehearsal._SHORT_JOURNAL", 0)
