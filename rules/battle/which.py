"""Which game does a player mean? Every command and control asks `battle_meant`.

It never guesses where a result is at stake: what is not certain is put to the player.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from rules.battle.arranged import Arranged
from rules.battle.model import Battle
from rules.battle.outcome import Outcome
from rules.battle.pointer import ANY_GUEST
from rules.engine.people import OPENS, user_in
from rules.engine.text import fold

_AN_EVENING = timedelta(hours=12)


class Purpose(Enum):
    START = auto()
    PLAY = auto()
    """A muster, a tally, an attack or the like."""
    SECRET = auto()
    """A secret roll, which may come before its battle is opened."""
    REPORT = auto()


@dataclass(frozen=True)
class Clues:
    """All that a command or control says about the game."""

    rosters: Collection[int]
    """The player's rosters. One that has retired may still have a battle to report."""
    now: datetime
    number: int = 0
    """The battle whose control was tapped."""
    opponent: Collection[int] | str | None = None
    """The opposing player's rosters, or a guest's name."""
    said: Outcome | None = None
    holding_secrets: Collection[int] = ()
    """The battles in which the player has sealed something."""
    nothing_to_report: Collection[int] = ()
    """The battles whose waiting report would ask the player nothing."""


class Meant(NamedTuple):
    """With neither field, the player means a game that Warclerk has yet to hear of."""

    game: Battle | Arranged | None = None
    in_doubt: Sequence[Battle | Arranged] = ()
    """The games that it might be. The player has to pick one, or say that it is another."""


def is_tonight(moment: datetime, now: datetime) -> bool:
    return now - moment < _AN_EVENING


def battle_meant(
    purpose: Purpose, battles: Sequence[Battle], clues: Clues, arranged: Sequence[Arranged] = ()
) -> Meant:
    """`battles` and `arranged` are the player's own, oldest first."""
    fitting = [battle for battle in battles if _fits(battle, clues)]
    waiting = [battle for battle in fitting if _waits(battle, clues)]
    live = [battle for battle in waiting if battle.is_live]
    unplayed = [] if clues.number else [game for game in arranged if _is_against(game, clues)]
    match purpose:
        case Purpose.START:
            return _the_only_one([*live, *unplayed], clues)
        case Purpose.PLAY:
            return _the_first([*reversed(live), *reversed(waiting)])
        case Purpose.SECRET:
            # A roster holds one secret roll at a time, and asking again shows that one.
            holding = [b for b in battles if b.number in clues.holding_secrets and _waits(b, clues)]
            next_up = [b for b in live if clues.number or is_tonight(b.opened, clues.now)]
            return _the_first([*holding, *reversed(next_up)])
        case Purpose.REPORT if clues.said:
            repeat = [battle for battle in fitting[-1:] if _may_be_told_again(battle, clues)]
            return _the_only_one([*(waiting or repeat), *unplayed], clues)
        case Purpose.REPORT:
            owed = [battle for battle in waiting if _is_worth_going_on_with(battle, clues)]
            return _the_first(owed) if owed else _the_only_one(unplayed, clues)


def _the_first(battles: Sequence[Battle]) -> Meant:
    return Meant(battles[0]) if battles else Meant()


def _the_only_one(games: Sequence[Battle | Arranged], clues: Clues) -> Meant:
    if len(games) == 1 and _is_surely(games[0], clues):
        return Meant(games[0])
    return Meant(in_doubt=games)


def _is_surely(game: Battle | Arranged, clues: Clues) -> bool:
    """Whether the only game that fits is meant beyond doubt."""
    if isinstance(game, Arranged):
        # With no result yet, the next screen names the opponent and offers another.
        return not game.attack and (clues.opponent is not None or clues.said is None)
    seat = game.seat_among(clues.rosters)
    if clues.said and clues.said.contradicts(game, seat.team):
        return False
    if clues.number:
        return True
    return is_tonight(game.opened, clues.now) and _waits(game, clues) and not seat.gave_result


def _waits(battle: Battle, clues: Clues) -> bool:
    return any(seat.roster in clues.rosters for seat in battle.waiting)


def _is_worth_going_on_with(battle: Battle, clues: Clues) -> bool:
    """An old report that asks nothing is made along with the next, and needs no screen."""
    if battle.number not in clues.nothing_to_report or not battle.counts:
        return True
    return bool(clues.number) or is_tonight(battle.opened, clues.now)


def _may_be_told_again(battle: Battle, clues: Clues) -> bool:
    """A result may be for the last battle against this opponent, though that needs no report."""
    seat = battle.seat_among(clues.rosters)
    if clues.opponent is None or battle.is_void:
        return False
    reported_tonight = seat.reported is not None and is_tonight(seat.reported, clues.now)
    return reported_tonight or seat.unseen or battle.forfeit


def _fits(battle: Battle, clues: Clues) -> bool:
    if clues.number:
        return clues.number == battle.number
    enemies = battle.enemies(battle.seat_among(clues.rosters).team)
    if isinstance(clues.opponent, str):
        return any(_may_be(seat.name, clues.opponent) for seat in enemies if not seat.roster)
    return clues.opponent is None or any(seat.roster in clues.opponent for seat in enemies)


def _may_be(seated: str, guest: str) -> bool:
    """A control cuts a long name short, and a seat's may have "(guest)" after it."""
    if user_in(guest) and seated.startswith(OPENS):  # Both were picked from the server's members.
        return seated.startswith(guest)
    return ANY_GUEST in (seated, guest) or fold(seated).startswith(fold(guest))


def _is_against(game: Arranged, clues: Clues) -> bool:
    if game.is_open or game.is_queued or isinstance(clues.opponent, str):
        return False
    return clues.opponent is None or any(roster in clues.opponent for roster in game.rosters)
