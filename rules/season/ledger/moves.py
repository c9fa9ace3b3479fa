"""Wording what a record moved: counters gained and lost, and places that changed hands."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.text import signed
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Gain, Handover, Ledger


class Move(NamedTuple):
    holder: Holder
    counter: str
    place: str
    amount: int

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.counter}" + (f" at {self.place}" if self.place else "")


def netted(ledger: Ledger, gains: Iterable[Gain]) -> list[Move]:
    """One for each figure that ended up different, of those that the pack still has."""
    net: dict[tuple[Holder, str, str], int] = {}
    for gain in gains:
        figure = (gain.holder, gain.counter, gain.place)
        net[figure] = net.get(figure, 0) + gain.amount
    moves = (Move(*figure, amount) for figure, amount in net.items() if amount)
    return [move for move in moves if ledger.pack.counter(move.counter)]


def unit_name(game: AnyGame, roster: int, unit: str) -> str:
    held = game.system.units(game.roster_of(roster))
    return next((game.name_of(one) for one in held if str(one.id) == unit), "A former unit")


def handover_text(ledger: Ledger, handover: Handover) -> str:
    place, before, after = handover.place, handover.before, handover.after
    if after is None:
        return f"🏳️ {place} is held by nobody"
    return f"🚩 {place} falls to {ledger.name_of(after)}" + (
        f", from {ledger.name_of(before)}" if before else ""
    )


def log_moves(game: AnyGame, log: Log, ledger: Ledger, positions: Sequence[int]) -> None:
    """Log what the records at these positions moved, and where each figure now stands."""
    looking = game.read_only()
    for move in netted(ledger, (gain for at in positions for gain in ledger.gains(position=at))):
        counter, holder = ledger.pack.counter(move.counter), move.holder
        assert counter is not None
        line = f"{move}, now {ledger.value(counter, holder, move.place):,}"
        if isinstance(holder, str):
            log.line(line, holder)
        elif isinstance(holder, int):
            log.roster(looking.directory.rosters[holder], line)
        else:
            roster = looking.directory.rosters[holder.roster]
            log.roster(roster, f"{unit_name(looking, *holder)}: {line}")
    for at in positions:
        for handover in ledger.changed_hands(position=at):
            log.line(handover_text(ledger, handover), "Changing hands")
