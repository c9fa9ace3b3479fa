"""The steps that begin and end a report in both games, and the rule of which battles pay."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.campaign.game import AnyGame
from rules.common.forces.armies import record_army
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.common.forces.supply import over_limit
from rules.common.latecomers import flag_latecomers
from rules.engine.log import Log
from rules.engine.text import count, dotted, signed


@dataclass(frozen=True)
class Allowance:
    """The house rule that only a phase's first few battles pay a force RP, and a unit XP."""

    phase: str
    most: int | None

    def pays(self, who: Card | Force[Any]) -> bool:
        return self.most is None or who.fought.get(self.phase, 0) < self.most

    def used_up(self, what: str) -> str:
        return f"No {what} after {count(self.most or 0, 'battle')} this phase"


def report_army(game: AnyGame, log: Log, army: Sequence[Card]) -> None:
    """Record who fought, and tell the other side of anything irregular in that."""
    record_army(game, army)
    flag_latecomers(game, log, army)
    if game.roster.excess:
        announce(log, f"❗ {over_limit(game.roster)}")


def close_report(game: ForceGame[U], log: Log, army: Sequence[U], allowance: Allowance) -> None:
    """Count the battle, keep its army and size as the next defaults, and sum it up for its card."""
    force = game.roster
    if allowance.most is not None:  # Other campaigns store nothing for it.
        for fought in (force.fought, *(unit.fought for unit in army)):
            fought[allowance.phase] = fought.get(allowance.phase, 0) + 1
    force.last_army = [unit.id for unit in army]
    force.battle_size = game.side.size or force.battle_size
    xp = sum(award.amount for award in log.awards)
    log.summary = dotted(f"{signed(xp)} XP", force.rp_text)


def announce(log: Log, text: str) -> None:
    """Put the same words in the ledger and in the news."""
    log.line(text)
    log.news(text)
