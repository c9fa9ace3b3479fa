"""Which missing reports are worth waiting for."""

from rules.battle.model import Battle
from rules.campaign.game import AnyGame


def report_matters(game: AnyGame, battle: Battle) -> bool:
    """An empty report matters only while its player's result counts for nothing without it."""
    needed = not battle.counts and battle.seat(game.roster_id).team == battle.claimed_by
    return needed or not game.has_empty_report(battle)


def lacks_a_report(game: AnyGame, battle: Battle) -> bool:
    """Whether a battle waits for a report that could change anything."""
    sides = (game.about(seat.roster or 0) for seat in battle.waiting)
    return not battle.counts or any(report_matters(side, battle) for side in sides)
