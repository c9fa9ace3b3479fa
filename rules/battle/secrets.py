"""Which battle a secret roll belongs to. One rolled before its battle opens has to wait for it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Protocol, TypeVar

from rules.battle.model import Battle
from rules.battle.which import is_tonight

_SHORTEST_GAME = timedelta(minutes=15)


class Sealed(Protocol):
    """What may be known of a secret without opening it. Its battle is 0 while it waits."""

    @property
    def battle(self) -> int: ...
    @property
    def roster(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def public_value(self) -> str | None: ...
    @property
    def sealed_at(self) -> float: ...


S = TypeVar("S", bound=Sealed)


def may_be_for(battle: Battle | None, held: Sequence[S]) -> list[S]:
    """Those of a roster's secrets that wait, and could have been rolled for this battle."""
    waiting = [secret for secret in held if not secret.battle]
    if battle is None:
        return waiting
    has = {secret.name for secret in held if secret.battle == battle.number}
    waiting = [secret for secret in waiting if secret.name not in has]
    if battle.result_given is None:
        return waiting
    return [secret for secret in waiting if secret.sealed_at <= battle.result_given.timestamp()]


def surely_for(
    battle: Battle | None, held: Sequence[S], unreported: Sequence[Battle], now: datetime
) -> list[S]:
    """The secrets not to ask about when a player gives a result. `battle` is None for a new one.

    That takes a player with no other game in hand, and a secret with a game's time behind it.
    One that was sealed a moment ago is more likely for the game about to start.
    """
    for other in unreported:
        if other != battle or not other.is_live or not is_tonight(other.opened, now):
            return []
    latest = (now - _SHORTEST_GAME).timestamp()
    return [secret for secret in may_be_for(battle, held) if secret.sealed_at <= latest]


def takes_waiting_secrets(battle: Battle) -> bool:
    """Whether a player's waiting secrets join this battle once they are seen to be playing it."""
    return battle.is_live
