"""Wording what a record moved: counters gained and lost, and places that changed hands."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.text import signed
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Gain, Handover, Ledger
from rules.season.packs.models import Counter


class NetGain(NamedTuple):
    holder: Holder
    counter: Counter
    place: str
    place_name: str
    amount: int

    def __str__(self) -> str:
        gain = f"{signed(self.amount)} {self.counter.name}"
        return f"{gain} at {self.place_name}" if self.place else gain


def netted(ledger: Ledger, gains: Iterable[Gain]) -> list[NetGain]:
    """The net gain of each figure that ended up different, of those that the pack still has."""
    totals: dict[tuple[Holder, str, str], int] = {}
    for gain in gains:
        figure = (gain.holder, gain.counter, gain.place)
        totals[figure] = totals.get(figure, 0) + gain.amount
    return [
        NetGain(holder, counter, place, ledger.place_names[place], amount)
        for (holder, id, place), amount in totals.items()
        if amount and (counter := ledger.pack.counter(id))
    ]


def unit_name(game: AnyGame, roster: int, unit: str) -> str:
    held = game.system.units(game.roster_of(roster))
    return next((game.name_of(one) for one in held if str(one.id) == unit), "A former unit")


def handover_text(ledger: Ledger, handover: Handover) -> str:
    place, before, after = ledger.place_names[handover.place], handover.before, handover.after
    if after is None:
        return f"🏳️ {place} is held by nobody"
    taken_from = f", from {ledger.name_of(before)}" if before else ""
    return f"🚩 {place} falls to {ledger.name_of(after)}{taken_from}"


def log_gains(game: AnyGame, log: Log, ledger: Ledger, positions: Sequence[int]) -> None:
    """Log what the records at these positions moved, and where each figure now stands."""
    log_figures(game, log, ledger, (gain for at in positions for gain in ledger.gains(position=at)))
    for at in positions:
        for handover in ledger.changed_hands(position=at):
            log.line(handover_text(ledger, handover), "Changing hands")


def log_figures(game: AnyGame, log: Log, ledger: Ledger, gains: Iterable[Gain]) -> None:
    reading = game.read_only()
    for net in netted(ledger, gains):
        holder = net.holder
        line = f"{net}, now {ledger.value(net.counter, holder, net.place):,}"
        if isinstance(holder, str):
            log.line(line, ledger.name_of(holder))
        elif isinstance(holder, int):
            log.roster(reading.directory.rosters[holder], line)
        else:
            roster = reading.directory.rosters[holder.roster]
            log.roster(roster, f"{unit_name(reading, *holder)}: {line}")
