import pytest


@pytest.fixture(autouse=True)
def as_in_a_long_season(monkeypatch):
    """Corrections here are worked out outside the write lock. Those in other folders are not."""
    monkeypatch.setattr("bot.services.corrections.rehearsal._SHORT_JOURNAL", 0)
