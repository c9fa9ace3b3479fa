"""Which battle does a player mean? Every command and control asks `battle_meant`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from rules.battle.model import Battle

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
    """All that a command or control says about the battle."""

    roster: int
    now: datetime
    number: int = 0
    """The battle whose control was tapped."""
    opponent: int | str | None = None
    """A roster's id, or a guest's name."""
    holding_secrets: Collection[int] = ()
    """The battles in which this roster has sealed something."""
    another_game: bool = False
    """The player has said that this is not a game that they reported earlier."""


class Meant(NamedTuple):
    """With neither field, the player means a battle that has yet to be opened."""

    battle: Battle | None = None
    might_repeat: Battle | None = None
    """A battle that is already reported, and that the player has to be asked about."""


def is_tonight(moment: datetime, now: datetime) -> bool:
    return now - moment < _AN_EVENING


def battle_meant(purpose: Purpose, battles: Sequence[Battle], clues: Clues) -> Meant:
    """`battles` are the roster's own, oldest first."""
    waiting = [battle for battle in battles if battle.waits_for(clues.roster)]
    fitting = [battle for battle in waiting if _fits(battle, clues)]
    live = [battle for battle in fitting if battle.is_live]
    match purpose:
        case Purpose.START:
            likeliest = live
        case Purpose.PLAY:
            likeliest = [*reversed(live), *reversed(fitting)]
        case Purpose.SECRET:
            # A roster holds one secret roll at a time, and asking again shows that one.
            holding = [battle for battle in waiting if battle.number in clues.holding_secrets]
            next_up = [b for b in live if clues.number or is_tonight(b.opened, clues.now)]
            likeliest = [*holding, *reversed(next_up)]
        case Purpose.REPORT:
            likeliest = fitting
    if likeliest:
        return Meant(likeliest[0])
    if purpose is Purpose.REPORT and not clues.another_game:
        return Meant(might_repeat=_reported_tonight(battles, clues))
    return Meant()


def _fits(battle: Battle, clues: Clues) -> bool:
    if clues.number and clues.number != battle.number:
        return False
    enemies = [seat.roster for seat in battle.enemies(battle.seat(clues.roster).team)]
    if isinstance(clues.opponent, str):
        return None in enemies
    return clues.opponent is None or clues.opponent in enemies


def _reported_tonight(battles: Sequence[Battle], clues: Clues) -> Battle | None:
    """A second report against the same opponent in one evening may be the same game."""
    if isinstance(clues.opponent, str):
        last = battles[-1] if battles else None
        if last and not any(s.name == clues.opponent and not s.roster for s in last.seats):
            return None
    else:
        last = next((b for b in reversed(battles) if clues.opponent in b.rosters), None)
    if last is None or last.is_void:
        return None
    reported = last.seat(clues.roster).reported
    return last if reported and is_tonight(reported, clues.now) else None
