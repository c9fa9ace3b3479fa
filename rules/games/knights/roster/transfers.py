"""A Household or Legion that comes from an export, and one that goes into it."""

from rules.common.transfers.arrival import OCCASION, tell_progress
from rules.common.transfers.checking import at_most, require
from rules.engine.log import Log
from rules.engine.text import count, dotted
from rules.games.knights.data.catalogue import BANNER_TYPES, TITAN_CLASSES
from rules.games.knights.data.models import Force, Household, Knights
from rules.games.knights.data.tables import MOST_SENESCHALS
from rules.games.knights.roster import armoury

_BANNERS = {kind.name: kind for kind in BANNER_TYPES}
_TITANS = {kind.name: kind for kind in TITAN_CLASSES}


def exported(game: Knights) -> Household:
    """Return the roster with every line of the Armoury's statement."""
    return game.roster.model_copy(update={"statement": armoury.statement_lines(game)})


def _check_machines(roster: Household) -> None:
    require(not (roster.legion and roster.banners), "a Titan Legion has Banners")
    for banner in roster.banners:
        require(banner.type in _BANNERS, f"{banner.name} is of no known type")
        kind = _BANNERS[banner.type]
        at_most(banner.name, len(banner.knights), kind.most, "Knights")
        numbers = [knight.number for knight in banner.knights]
        in_order = numbers == list(range(1, len(numbers) + 1))
        require(in_order, f"the Knights of {banner.name} are not numbered from 1")
        require(banner.standing, f"{banner.name} has no Knight standing")
    for titan in roster.titans:
        require(titan.type in _TITANS, f"{titan.name} is of no known class")
        mounts = sorted(weapon.mount for weapon in titan.weapons)
        fits = mounts == sorted(_TITANS[titan.type].mounts)
        require(fits, f"{titan.name} does not have one weapon on each of its mounts")


def _check_pilots(roster: Household) -> None:
    at_most("the roster", len(roster.seneschals), MOST_SENESCHALS, "Seneschals")
    at_most("the roster", len(roster.commanders) - len(roster.seneschals), 1, "High Kings")
    led = [banner for banner in roster.banners if not banner.freeblade]
    for pilots, machines in ((roster.commanders, led), (roster.crews, roster.titans)):
        free = {machine.id for machine in machines}
        for pilot in (pilot for pilot in pilots if pilot.unit):
            require(pilot.unit in free, f"{pilot.name} is with a unit that can't take them")
            free -= {pilot.unit}


def settle(game: Knights, log: Log) -> None:
    roster, usual = game.roster, armoury.agreed(game.settings.armoury)
    armoury.agreed(game.settings.income)
    _check_machines(roster)
    _check_pilots(roster)
    balance = roster.armoury
    roster.statement, roster.wrecked, roster.last_force = [], [], Force()
    armoury.credit(roster, log, OCCASION, balance)
    for pilot in roster.pilots:
        log.award(pilot, OCCASION, pilot.xp)
    log.summary = dotted(roster.house, roster.allegiance, count(len(roster.units), "unit"))
    xp = sum(pilot.xp for pilot in roster.pilots)
    kings = len(roster.commanders) - len(roster.seneschals)
    tell_progress(log, (len(roster.seneschals), "Seneschal"), (kings, "High King"), (xp, "XP"))
    agreed = f"the agreed level is {usual:,}"
    log.news(dotted(f"{roster.points:,} pts", f"Armoury {balance:,}", agreed))
