"""What `/battle start` and `/postbattle` do to a battle, once `planning.py` has found which."""

from dataclasses import dataclass

from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.battle.model import Battle
from rules.battle.outcome import Outcome
from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.sheets import Target
from rules.season.battles import results, seating, unplayed
from rules.season.battles.seating import Opponent

WITH_DEFAULTS = "defaults"
"""In a target's name, in place of a result: an organiser is closing the side."""


@dataclass(frozen=True)
class Plan:
    """All that there is to know before a battle is opened, or given its result."""

    roster: int
    target: Target
    """A control that comes to this same plan."""
    battle: Battle | None = None
    """None for a new battle, which is against `opponent` and may have been `arranged`."""
    opponent: Opponent | None = None
    arranged: Arranged | None = None

    @property
    def gives_the_first_result(self) -> bool:
        return self.battle is None or self.battle.is_live

    @property
    def has_to_start(self) -> bool:
        """An attack of three sides or more is opened first, so that its result can be asked."""
        return self.arranged is not None and len(self.arranged.teams) > 2

    @property
    def needs_a_form(self) -> bool:
        """With three sides or more, the player's word may leave open who won or scored what."""
        said, battle = Outcome.parse(self.target.name), self.battle
        if battle is None or self.target.name == WITH_DEFAULTS:
            return False
        if said is None:
            return battle.is_live
        ending = said.ending(battle, battle.seat(self.roster).team)
        return ending is None or (
            len(battle.teams) > 2 and ending.score not in (None, battle.score)
        )

    def start(self, game: AnyGame, log: Log) -> None:
        if self.battle is None:
            game.system.check_ready(game)
            self.open_only(game, log)

    def give_result(self, game: AnyGame, log: Log) -> None:
        if self.battle is None:
            self.open_only(game, log)
        said = Outcome.parse(self.target.name)
        if said and (ending := said.ending(game.battle, game.seat.team)):
            results.give_result(game, ending, log)

    def open_only(self, game: AnyGame, log: Log) -> None:
        assert self.opponent is not None
        if self.arranged:
            arranged = unplayed.with_id(game, self.arranged.id)
            unplayed.make(game, arranged, Move.START)
            seating.open_arranged(game, arranged, game.roster_id)
        else:
            seating.open_battle(game, [game.roster, self.opponent])


def retired_roster_to_report(game: AnyGame) -> int:
    """For a player with no army in play, one of theirs that retired with a battle open, or 0."""
    rosters = (one.id for one in game.directory.rosters.values() if one.player == game.player.id)
    return next((roster for roster in sorted(rosters) if game.about(roster).unreported), 0)


def empty_reports_before(game: AnyGame) -> list[int]:
    """The earlier battles whose reports ask nothing, which are made along with this one.

    One that rests only on the opponent's unconfirmed word is left, or this would confirm it.
    """
    earlier = [battle for battle in game.unreported if battle.number < game.battle_number]
    agreed = [one for one in earlier if one.counts or one.seat(game.roster_id).gave_result]
    return [battle.number for battle in agreed if game.has_empty_report(battle)]
