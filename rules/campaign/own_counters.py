"""Counters that a player keeps on their roster or its units. They are plain figures."""

from rules.campaign.documents import OwnCounter, Roster
from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.engine.text import fold, tidy, tidy_name


def of(roster: Roster, unit: str = "") -> list[OwnCounter]:
    return [counter for counter in roster.own_counters if counter.unit == unit]


def named(roster: Roster, name: str, unit: str = "") -> OwnCounter | None:
    return next((one for one in of(roster, unit) if fold(one.name) == fold(tidy(name))), None)


def add(roster: Roster, name: str, amount: int, unit: str = "") -> OwnCounter:
    """Move a counter, or start one from 0. Spending is an amount below 0."""
    known = named(roster, name, unit)
    counter = known or OwnCounter(name=tidy_name(name), unit=unit)
    most = limits.OWN_COUNTERS_A_UNIT if unit else limits.OWN_COUNTERS
    if known is None and len(of(roster, unit)) >= most:
        raise Refusal(f"There is room for {most} counters here, so remove one first.")
    if not 0 <= counter.value + amount <= limits.FIGURE:
        raise Refusal(
            f"{counter.name} is at {counter.value:,} and runs from 0 to {limits.FIGURE:,}, "
            "so change it by less."
        )
    counter.value += amount
    if known is None:
        roster.own_counters.append(counter)
    return counter
