"""The life of a seat, as a table: status, move, next status.

Its status is worked out from the battle, and from whether the roster has mustered.
"""

from enum import Enum, auto

from rules.battle.controls import amend_button
from rules.battle.model import Battle, Seat
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, report


class SeatStatus(Enum):
    FREE = auto()
    """The roster may still change, and the battle's figures follow it."""
    MUSTERED = auto()
    """The roster is committed by its own muster or tally, which its player can withdraw."""
    BOUND = auto()
    """The roster is committed by dice or a result, until its report."""
    REPORTED = auto()


class SeatMove(Enum):
    PLAY = auto()
    """Muster, tally, mark damage, or anything else that is done before the report."""
    WITHDRAW = auto()
    BIND = auto()
    """Dice are rolled, or somebody gives the result."""
    REPORT = auto()
    AMEND = auto()
    UNDO_REPORT = auto()


FREE, MUSTERED = SeatStatus.FREE, SeatStatus.MUSTERED
BOUND, REPORTED = SeatStatus.BOUND, SeatStatus.REPORTED

SEAT_LIFE = {
    (FREE, SeatMove.PLAY): MUSTERED,
    (FREE, SeatMove.BIND): BOUND,
    (MUSTERED, SeatMove.PLAY): MUSTERED,
    (MUSTERED, SeatMove.WITHDRAW): FREE,
    (MUSTERED, SeatMove.BIND): BOUND,
    (BOUND, SeatMove.PLAY): BOUND,
    (BOUND, SeatMove.REPORT): REPORTED,
    (REPORTED, SeatMove.AMEND): REPORTED,
    (REPORTED, SeatMove.UNDO_REPORT): BOUND,
}


def status_of(battle: Battle, seat: Seat, *, has_mustered: bool) -> SeatStatus:
    if seat.reported:
        return REPORTED
    if not battle.is_live or seat.ids_when_bound is not None:
        return BOUND
    return MUSTERED if has_mustered else FREE


def check(battle: Battle, seat: Seat, status: SeatStatus, move: SeatMove) -> None:
    """Refuse a move that the table lacks."""
    if (status, move) in SEAT_LIFE:
        return
    if status is REPORTED:
        amend = amend_button(seat.roster or 0, battle.number)
        raise Refusal(f"Your side of {battle.title} is reported, so use Amend to change it.", amend)
    if move is not SeatMove.WITHDRAW:
        raise Refusal(f"{seat.name} has no report in {battle.title}, so make one with /postbattle.")
    if status is FREE:
        raise Refusal(f"You have not mustered for {battle.title}, so there is nothing to withdraw.")
    raise Refusal(
        f"{battle.title} has a result or dice, so report it, or ask an organiser to void it.",
        Button("Report", report(battle.number), "primary"),
    )
