"""The life of a battle, as a table: status, move, who may, next status.

To add a move, name it in `Move`, give it rows in `LIFE` and a control in `controls.py`, and write
the action that calls `make` in `season/battles/`. docs/architecture.md has the steps in full.
"""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from rules.battle.model import Backing, Battle, Status
from rules.engine.refusal import Refusal


class Move(Enum):
    GIVE_RESULT = auto()
    CORRECT_RESULT = auto()
    ADD_SEAT = auto()
    REPORT = auto()
    AMEND = auto()
    DISPUTE = auto()
    WITHDRAW_DISPUTE = auto()
    DIDNT_HAPPEN = auto()
    RULE_ON_RESULT = auto()
    RULE_VOID = auto()


class Who(Enum):
    """Who may make a move. An organiser who acts for a player has that player's team too."""

    PLAYER = auto()
    """Anyone with a seat in the battle."""
    CLAIMANT = auto()
    """The team that gave the result."""
    DISPUTER = auto()
    """The team that disputed it."""
    ORGANISER = auto()


class Mover(NamedTuple):
    """Whoever is making a move."""

    team: int | None = None
    is_organiser: bool = False


class Row(NamedTuple):
    status: Status
    move: Move
    who: Who
    then: Status
    backed_by: Collection[Backing] = frozenset(Backing)
    """The row holds only while one of these stands behind the result."""


LIVE, PLAYED, DISPUTED, VOID = Status.LIVE, Status.PLAYED, Status.DISPUTED, Status.VOID
_A_CLAIM = {Backing.CLAIM}
_MORE_THAN_A_CLAIM = {Backing.DICE, Backing.RULING, Backing.REPORT}
_NO_REPORT = set(Backing) - {Backing.REPORT}

LIFE = (
    Row(LIVE, Move.GIVE_RESULT, Who.PLAYER, PLAYED),
    Row(LIVE, Move.ADD_SEAT, Who.PLAYER, LIVE),
    Row(LIVE, Move.DIDNT_HAPPEN, Who.PLAYER, VOID),
    Row(LIVE, Move.RULE_ON_RESULT, Who.ORGANISER, PLAYED),
    Row(LIVE, Move.RULE_VOID, Who.ORGANISER, VOID),
    #
    Row(PLAYED, Move.CORRECT_RESULT, Who.CLAIMANT, PLAYED),
    Row(PLAYED, Move.ADD_SEAT, Who.PLAYER, PLAYED, _NO_REPORT),
    Row(PLAYED, Move.REPORT, Who.PLAYER, PLAYED),
    Row(PLAYED, Move.AMEND, Who.PLAYER, PLAYED),
    Row(PLAYED, Move.DISPUTE, Who.PLAYER, DISPUTED),
    Row(PLAYED, Move.DIDNT_HAPPEN, Who.PLAYER, VOID, _A_CLAIM),
    # Striking out a battle whose report has rolled would be a way to roll again.
    Row(PLAYED, Move.DIDNT_HAPPEN, Who.PLAYER, DISPUTED, _MORE_THAN_A_CLAIM),
    Row(PLAYED, Move.RULE_ON_RESULT, Who.ORGANISER, PLAYED),
    Row(PLAYED, Move.RULE_VOID, Who.ORGANISER, VOID),
    #
    Row(DISPUTED, Move.CORRECT_RESULT, Who.CLAIMANT, PLAYED),
    Row(DISPUTED, Move.ADD_SEAT, Who.PLAYER, DISPUTED, _NO_REPORT),
    Row(DISPUTED, Move.WITHDRAW_DISPUTE, Who.DISPUTER, PLAYED),
    Row(DISPUTED, Move.RULE_ON_RESULT, Who.ORGANISER, PLAYED),
    Row(DISPUTED, Move.RULE_VOID, Who.ORGANISER, VOID),
    #
    Row(VOID, Move.RULE_ON_RESULT, Who.ORGANISER, PLAYED),
    # Format 1 could leave a report standing in a void battle, which voiding it again mends.
    Row(VOID, Move.RULE_VOID, Who.ORGANISER, VOID),
)

_WAIT_FOR_A_RULING = "{battle} is already disputed, so wait for an organiser to rule."
_TOO_LATE_TO_ADD = "A report is already confirmed, so have it undone before adding anyone."
_WHY_NOT = {
    (LIVE, Move.REPORT): "{battle} has no result yet, so give it with /postbattle.",
    (LIVE, Move.AMEND): "{battle} is live, so amend it after an organiser has ruled.",
    (LIVE, Move.DISPUTE): "{battle} has no result to dispute yet, so give yours with /postbattle.",
    (PLAYED, Move.ADD_SEAT): _TOO_LATE_TO_ADD,
    (DISPUTED, Move.ADD_SEAT): _TOO_LATE_TO_ADD,
    (DISPUTED, Move.REPORT): "{battle} is disputed, so report it once an organiser has ruled.",
    (DISPUTED, Move.AMEND): "{battle} is disputed, so amend it after an organiser has ruled.",
    (DISPUTED, Move.WITHDRAW_DISPUTE): _WAIT_FOR_A_RULING,
    (DISPUTED, Move.DIDNT_HAPPEN): _WAIT_FOR_A_RULING,
}
"""What a player is told when the table has no row for them. The rest get `_NOT_NOW`."""
_NOT_NOW = "You can't do that to {battle} as it stands, so see its card for what you can."


def _rows(battle: Battle, move: Move) -> list[Row]:
    return [
        row
        for row in LIFE
        if row.status == battle.status and row.move is move and battle.backing in row.backed_by
    ]


def _is(who: Who, mover: Mover, battle: Battle) -> bool:
    if who is Who.ORGANISER:
        return mover.is_organiser
    if mover.team is None:
        return False
    if who is Who.CLAIMANT:
        return mover.team == battle.claimed_by
    if who is Who.DISPUTER:
        return mover.team == battle.disputed_by
    return True


def anyone_may(battle: Battle, move: Move) -> bool:
    return bool(_rows(battle, move))


def check(battle: Battle, move: Move, mover: Mover) -> Status:
    """Give the status that a move leads to, or refuse it."""
    for row in _rows(battle, move):
        if _is(row.who, mover, battle):
            return row.then
    raise Refusal(_WHY_NOT.get((battle.status, move), _NOT_NOW).format(battle=battle.title))


def make(battle: Battle, move: Move, mover: Mover) -> None:
    """Make a move, or refuse it. Nothing else changes a battle's status."""
    then = check(battle, move, mover)
    if then != battle.status:
        battle.disputed_by = mover.team if then == DISPUTED else None
    battle.status = then
    if move is Move.GIVE_RESULT:
        battle.claimed_by = mover.team
    if move in (Move.RULE_ON_RESULT, Move.RULE_VOID):
        battle.claimed_by = None
    if move in (Move.RULE_ON_RESULT, Move.RULE_VOID, Move.REPORT):
        battle.on_record = True


def note_report_dice(battle: Battle) -> None:
    battle.on_record = True


def overrule(battle: Battle, winner: int | None) -> None:
    """An organiser changes the result in the course of amending a report."""
    battle.winner, battle.claimed_by = winner, None


def frees_its_players(battle: Battle) -> bool:
    """Whether nobody is called to report it any longer, and its secret rolls wait for another."""
    return battle.is_void
