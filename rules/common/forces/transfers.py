"""What both games ask and tell of a force that comes from an export."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.common.forces import supply
from rules.common.forces.editing import MOST_OWED, MOST_XP
from rules.common.forces.imports import summarise_force
from rules.common.forces.models import ForceGame, Honour, U
from rules.common.transfers.arrival import OCCASION, tell_progress
from rules.common.transfers.checking import at_most, require
from rules.engine.log import Log
from rules.engine.text import count


class Capped(NamedTuple):
    who: str
    held: int
    cap: int
    what: str


def _tell_over_caps(log: Log, figures: Iterable[Capped]) -> None:
    """Flag what is over a cap. It is no fault: a list or an organiser can go over one too."""
    over = [figure for figure in figures if figure.held > figure.cap]
    for who, held, cap, what in over:
        log.line(f"{who} has {held:,} {what}, over the cap of {cap}", "❗ Over a cap")
    if over:
        log.news(f"❗ {count(len(over), 'figure')} over the game's caps")


def check_progress(who: str, xp: int, honours: Sequence[Honour], owed: int) -> None:
    at_most(who, xp, MOST_XP, "XP")
    at_most(who, owed, MOST_OWED, "honours owed")
    require(all(honour.rows for honour in honours), f"an honour of {who} has no name")


def settle_force(game: ForceGame[U], log: Log, capped: Sequence[Capped]) -> None:
    """A force keeps the Supply Limit that it bought, and as many RP as this campaign allows."""
    force, usual_supply, rp_cap = game.roster, game.settings.starting_supply, game.settings.rp_cap
    force.counted_from, force.limit_held, force.fought = usual_supply, False, {}
    for unit in force.units:
        unit.fought = {}
        at_most(unit.name, unit.points, supply.MOST_POINTS, "points")
        check_progress(unit.name, unit.xp, unit.honours, unit.honours_owed)
        log.award(unit, OCCASION, unit.xp)
    honours = sum(len(unit.honours) + unit.honours_owed for unit in force.units)
    xp = sum(unit.xp for unit in force.units)
    scars = sum(figure.held for figure in capped if figure.what == "scars")
    tell_progress(log, (xp, "XP"), (honours, "honour"), (scars, "scar"))
    lost, force.rp = max(0, force.rp - rp_cap), min(force.rp, rp_cap)
    if lost:
        log.news(f"{lost:,} RP lost at this campaign's cap of {rp_cap}")
    if force.supply_limit != usual_supply:
        log.news(f"Supply Limit {force.supply_limit:,} · new forces have {usual_supply:,}")
    if force.excess:
        log.news(f"❗ {supply.over_limit(force)}")
    summarise_force(log, force)
    _tell_over_caps(log, capped)
