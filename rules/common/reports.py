"""Reading what the sides of a battle have reported, and saying where they differ."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations
from typing import Generic

from rules.battle.model import Seat
from rules.campaign.game import B, C, Game, R, S


@dataclass(frozen=True)
class Report(Generic[B]):
    """A side whose player has confirmed their report."""

    seat: Seat
    roster: int
    side: B


def sides_of(game: Game[S, C, R, B], seats: Iterable[Seat]) -> list[B]:
    """The sides of these seats, reported or not. A guest has none."""
    return [game.side_of(seat.roster) for seat in seats if seat.roster]


def confirmed(game: Game[S, C, R, B], seats: Iterable[Seat]) -> list[Report[B]]:
    """The reports that these seats have confirmed so far."""
    return [
        Report(seat, seat.roster, game.side_of(seat.roster))
        for seat in seats
        if seat.roster and seat.reported
    ]


def opposed(game: Game[S, C, R, B]) -> list[tuple[Report[B], Report[B]]]:
    """Each confirmed report, as the owner's, paired with each enemy's."""
    reports = confirmed(game, game.battle.seats)
    pairs = permutations(reports, 2)
    return [(owner, enemy) for owner, enemy in pairs if enemy.seat.team != owner.seat.team]


def denied(claim: str, says: Report[B], denies: Report[B]) -> str:
    """Word a claim that one side makes and the other denies, for the battle's card."""
    return f"{claim}, says {says.seat.name}. Not so, says {denies.seat.name}."
