"""The life of a battle, as a table: status, move, who may, next status, and for which backings.

To add a move, name it in `Move`, give it rows in `LIFE` and a control in `controls.py`, and write
the action that calls `make` in `season/battles/`. docs/architecture.md has the steps in full.
"""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from rules.battle.arranged import Arranged
from rules.battle.model import Backing, Battle, Ending, Status
from rules.engine.refusal import Refusal


class Move(Enum):
    ACCEPT = auto()
    DECLINE = auto()
    WITHDRAW_CHALLENGE = auto()
    SET_DAY = auto()
    START = auto()
    """An arranged game starts, or is about to be given its result."""
    CONCEDE = auto()
    AWARD_FORFEIT = auto()
    DROP = auto()
    SPLIT = auto()
    """An attack of three sides or more becomes one game for each attacker."""
    GIVE_RESULT = auto()
    CORRECT_RESULT = auto()
    ADD_SEAT = auto()
    CHANGE_ARMY = auto()
    """A player was seated with one of their armies, and fought with another."""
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
    """Anyone who is in the game."""
    CHALLENGER = auto()
    CHALLENGED = auto()
    OUTSIDER = auto()
    """Anyone who is not in it."""
    CLAIMANT = auto()
    """The team that gave the result."""
    DISPUTER = auto()
    """The team that disputed it."""
    ORGANISER = auto()


class Mover(NamedTuple):
    """Whoever is making a move. In an arranged game, the challenger is team 0."""

    team: int | None = None
    is_organiser: bool = False


class Row(NamedTuple):
    status: Status
    move: Move
    who: Who
    then: Status
    backed_by: Collection[Backing] = frozenset(Backing)
    """The row holds only while one of these stands behind the result."""


OPEN, PROPOSED, ARRANGED = Status.OPEN, Status.PROPOSED, Status.ARRANGED
LIVE, PLAYED, DISPUTED, VOID = Status.LIVE, Status.PLAYED, Status.DISPUTED, Status.VOID
_AN_ATTACK = {Backing.ATTACK}
_NO_ATTACK = set(Backing) - _AN_ATTACK
_A_CLAIM = {Backing.CLAIM}
_MORE_THAN_A_CLAIM = {Backing.DICE, Backing.RULING, Backing.REPORT}
_FOUGHT = set(Backing) - {Backing.FORFEIT}
_FOUGHT_AND_UNREPORTED = _FOUGHT - {Backing.REPORT}

LIFE = (
    Row(OPEN, Move.ACCEPT, Who.OUTSIDER, ARRANGED),
    Row(OPEN, Move.SET_DAY, Who.CHALLENGER, OPEN),
    Row(OPEN, Move.WITHDRAW_CHALLENGE, Who.CHALLENGER, VOID, _NO_ATTACK),
    Row(OPEN, Move.AWARD_FORFEIT, Who.ORGANISER, PLAYED, _AN_ATTACK),
    Row(OPEN, Move.SPLIT, Who.ORGANISER, OPEN, _AN_ATTACK),
    Row(OPEN, Move.DROP, Who.ORGANISER, VOID),
    #
    Row(Status.QUEUED, Move.DROP, Who.ORGANISER, VOID),
    #
    Row(PROPOSED, Move.ACCEPT, Who.CHALLENGED, ARRANGED),
    Row(PROPOSED, Move.DECLINE, Who.CHALLENGED, VOID),
    Row(PROPOSED, Move.SET_DAY, Who.CHALLENGER, PROPOSED),
    Row(PROPOSED, Move.WITHDRAW_CHALLENGE, Who.CHALLENGER, VOID),
    Row(PROPOSED, Move.START, Who.PLAYER, LIVE),
    Row(PROPOSED, Move.DROP, Who.ORGANISER, VOID),
    #
    Row(ARRANGED, Move.SET_DAY, Who.PLAYER, ARRANGED),
    Row(ARRANGED, Move.START, Who.PLAYER, LIVE),
    Row(ARRANGED, Move.CONCEDE, Who.PLAYER, PLAYED),
    Row(ARRANGED, Move.AWARD_FORFEIT, Who.ORGANISER, PLAYED),
    Row(ARRANGED, Move.SPLIT, Who.ORGANISER, ARRANGED, _AN_ATTACK),
    Row(ARRANGED, Move.DROP, Who.ORGANISER, VOID),
    #
    Row(LIVE, Move.GIVE_RESULT, Who.PLAYER, PLAYED),
    Row(LIVE, Move.ADD_SEAT, Who.PLAYER, LIVE),
    Row(LIVE, Move.CHANGE_ARMY, Who.PLAYER, LIVE),
    Row(LIVE, Move.DIDNT_HAPPEN, Who.PLAYER, VOID),
    Row(LIVE, Move.RULE_ON_RESULT, Who.ORGANISER, PLAYED),
    Row(LIVE, Move.RULE_VOID, Who.ORGANISER, VOID),
    #
    Row(PLAYED, Move.CORRECT_RESULT, Who.CLAIMANT, PLAYED, _FOUGHT),
    Row(PLAYED, Move.ADD_SEAT, Who.PLAYER, PLAYED, _FOUGHT_AND_UNREPORTED),
    Row(PLAYED, Move.CHANGE_ARMY, Who.PLAYER, PLAYED, _FOUGHT),
    Row(PLAYED, Move.REPORT, Who.PLAYER, PLAYED, _FOUGHT),
    Row(PLAYED, Move.AMEND, Who.PLAYER, PLAYED, _FOUGHT),
    Row(PLAYED, Move.DISPUTE, Who.PLAYER, DISPUTED),
    Row(PLAYED, Move.DIDNT_HAPPEN, Who.PLAYER, VOID, _A_CLAIM),
    # Striking out a battle whose report has rolled would be a way to roll again.
    Row(PLAYED, Move.DIDNT_HAPPEN, Who.PLAYER, DISPUTED, _MORE_THAN_A_CLAIM),
    Row(PLAYED, Move.RULE_ON_RESULT, Who.ORGANISER, PLAYED),
    Row(PLAYED, Move.RULE_VOID, Who.ORGANISER, VOID),
    #
    Row(DISPUTED, Move.CORRECT_RESULT, Who.CLAIMANT, PLAYED, _FOUGHT),
    Row(DISPUTED, Move.ADD_SEAT, Who.PLAYER, DISPUTED, _FOUGHT_AND_UNREPORTED),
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
_NOT_YOURS = "That challenge is for someone else to answer, so leave it to them."
_ONLY_ITS_MAKER = "Only whoever made that challenge can change it, so ask them."
_TAKEN = "That game is already arranged, so see /campaign show for any that are yours."
_WHY_NOT = {
    (OPEN, Move.ACCEPT): "That is your own challenge, so wait for someone to take it up.",
    (OPEN, Move.SET_DAY): _ONLY_ITS_MAKER,
    (OPEN, Move.WITHDRAW_CHALLENGE): _ONLY_ITS_MAKER,
    (PROPOSED, Move.ACCEPT): _NOT_YOURS,
    (PROPOSED, Move.DECLINE): _NOT_YOURS,
    (PROPOSED, Move.SET_DAY): _ONLY_ITS_MAKER,
    (PROPOSED, Move.WITHDRAW_CHALLENGE): _ONLY_ITS_MAKER,
    (ARRANGED, Move.ACCEPT): _TAKEN,
    (ARRANGED, Move.DECLINE): _TAKEN,
    (LIVE, Move.REPORT): "{battle} has no result yet, so give it with /postbattle.",
    (LIVE, Move.AMEND): "{battle} is live, so amend it after an organiser has ruled.",
    (LIVE, Move.DISPUTE): "{battle} has no result to dispute yet, so give yours with /postbattle.",
    (PLAYED, Move.ADD_SEAT): _TOO_LATE_TO_ADD,
    (DISPUTED, Move.ADD_SEAT): _TOO_LATE_TO_ADD,
    (DISPUTED, Move.REPORT): "{battle} is disputed, so report it once an organiser has ruled.",
    (DISPUTED, Move.AMEND): "{battle} is disputed, so amend it after an organiser has ruled.",
    (DISPUTED, Move.WITHDRAW_DISPUTE): _WAIT_FOR_A_RULING,
    (DISPUTED, Move.CHANGE_ARMY): _WAIT_FOR_A_RULING,
    (DISPUTED, Move.DIDNT_HAPPEN): _WAIT_FOR_A_RULING,
}
"""What a player is told when the table has no row for them. The rest get `_NOT_NOW`."""
_NOT_NOW = "That is not yours to do as this game stands, so see /help for what is."


def _rows(battle: Battle | Arranged, move: Move) -> list[Row]:
    return [
        row
        for row in LIFE
        if row.status == battle.status and row.move is move and battle.backing in row.backed_by
    ]


def _is(who: Who, mover: Mover, battle: Battle | Arranged) -> bool:
    if who is Who.ORGANISER:
        return mover.is_organiser
    if mover.team is None:
        return who is Who.OUTSIDER
    if isinstance(battle, Arranged):
        teams = {Who.CHALLENGER: 0, Who.CHALLENGED: 1}
        return who is Who.PLAYER or mover.team == teams.get(who)
    parts = {Who.CLAIMANT: battle.claimed_by, Who.DISPUTER: battle.disputed_by}
    return who is Who.PLAYER or mover.team == parts.get(who)


def anyone_may(battle: Battle | Arranged, move: Move) -> bool:
    return bool(_rows(battle, move))


def may(battle: Battle | Arranged, move: Move, mover: Mover) -> bool:
    return any(_is(row.who, mover, battle) for row in _rows(battle, move))


def check(battle: Battle | Arranged, move: Move, mover: Mover) -> Status:
    """Give the status that a move leads to, or refuse it."""
    for row in _rows(battle, move):
        if _is(row.who, mover, battle):
            return row.then
    raise Refusal(_WHY_NOT.get((battle.status, move), _NOT_NOW).format(battle=battle.title))


def make(battle: Battle | Arranged, move: Move, mover: Mover) -> None:
    """Make a move, or refuse it."""
    was, battle.status = battle.status, check(battle, move, mover)
    if isinstance(battle, Arranged):
        return
    if battle.status != was:
        battle.disputed_by = mover.team if battle.is_disputed else None
    if move is Move.GIVE_RESULT:
        battle.claimed_by = mover.team
    if move in (Move.RULE_ON_RESULT, Move.RULE_VOID):
        battle.claimed_by = None
    if move in (Move.RULE_ON_RESULT, Move.RULE_VOID, Move.REPORT):
        battle.on_record = True


def take_over(battle: Battle, arranged: Arranged) -> None:
    """A new battle goes on from the status that its arranged game has been moved to."""
    battle.arranged, battle.status = arranged.id, arranged.status
    battle.forfeit, battle.attack = battle.is_played, arranged.attack


def note_report_dice(battle: Battle) -> None:
    battle.on_record = True


def overrule(battle: Battle, ending: Ending) -> None:
    """An organiser changes the result in the course of amending a report."""
    battle.end_with(ending)
    battle.claimed_by = None


def has_just_ended(was: Battle | None, now: Battle) -> bool:
    """Whether a battle that was started live has been given its result."""
    return was is not None and was.is_live and now.is_played


def frees_its_players(battle: Battle) -> bool:
    """Whether nobody is called to report it any longer, and its secret rolls wait for another."""
    return battle.is_void
