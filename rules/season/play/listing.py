"""Keeping the directory in step with the rosters, by whichever road one of them has changed."""

from collections.abc import Collection

from rules.campaign.documents import Listing
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.season.play import non_players


def relist(game: AnyGame, armies: Collection[Listing]) -> None:
    """List rosters as they are about to be saved, or refuse one that there is no room for."""
    directory, before = game.directory, dict(game.directory.rosters)
    directory.rosters |= {army.id: army for army in armies}
    if len(directory.active) > limits.ROSTERS:
        raise Refusal(f"This campaign has its {limits.ROSTERS} rosters, so retire one first.")
    for army in armies:
        was = before.get(army.id, army)
        is_back = was.retired and not army.retired
        if is_back and len(directory.armies_of(army.owner)) > game.settings.armies_a_player:
            raise Refusal("Its player has no room for another army, so retire the other one first.")
        if army.non_player and was.player != army.player:
            non_players.seat_its_runner(game.about(army.id))
