"""An Order of Battle that comes from an export."""

from rules.common.forces.transfers import Capped, settle_force
from rules.common.transfers.checking import require
from rules.engine.log import Log
from rules.games.crusade.data import tables
from rules.games.crusade.data.models import Crusade


def settle(game: Crusade, log: Log) -> None:
    capped = []
    for unit in game.roster.units:
        for honour in unit.honours:
            priced = honour.cp in (None, *tables.RELIC_CP.values())
            require(priced, f"{honour.name} on {unit.name} is worth {honour.cp} CP")
        capped += [
            Capped(unit.name, unit.xp, (unit.xp_cap or unit.xp) if unit.gains_xp else 0, "XP"),
            Capped(unit.name, len(unit.honours), unit.honour_cap, "honours"),
            Capped(unit.name, len(unit.scars), tables.MOST_SCARS, "scars"),
        ]
    settle_force(game, log, capped)
