"""A player's choice belongs to the rank that earned it, and follows that through any correction."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.campaign.documents import SpareChoices
from rules.campaign.game import AnyGame
from rules.campaign.kinds import CHOICES
from rules.engine.ask import Ask


@contextmanager
def choosing(game: AnyGame, ask: Ask, key: str) -> Iterator[None]:
    """Make one choice inside this. If its rank was once taken away, it comes filled in."""
    spare = SpareChoices() if game.replaying else game.document(CHOICES, roster=game.roster_id)
    with ask.choosing(key, spare.answers.get(key, {})):
        yield
    if key in ask.chosen:
        spare.answers.pop(key, None)
