"""A Company that comes from an export."""

from rules.common.transfers.arrival import OCCASION, tell_progress
from rules.common.transfers.checking import at_most, require
from rules.engine.log import Log
from rules.engine.text import count
from rules.games.champions.data.models import Champions
from rules.games.champions.data.tables import BEST_SKILL, MOST_UNITS

_MOST_HONOURS = 9_999


def settle(game: Champions, log: Log) -> None:
    company = game.roster
    leaders = [at for at, unit in enumerate(company.units) if unit.champion]
    require(leaders == [0], "the first unit, and no other, has to be the Champion")
    followers = len(company.units) - 1
    require(1 <= followers <= MOST_UNITS, f"the Champion needs 1 to {MOST_UNITS} units")
    for unit in company.units:
        at_most(unit.name, unit.honours, _MOST_HONOURS, "Battle Honours")
        at_most(unit.name, unit.upgrades_earned, unit.honours, "upgrades owed")
        for skill in unit.skills:
            at_most(unit.name, unit.level(skill), BEST_SKILL, f"in {skill.name}")
        log.award(unit, OCCASION, unit.honours)
    company.games = 0
    log.summary = f"{company.champion.name} and {count(followers, 'unit')}"
    skills = sum(len(unit.skills) for unit in company.units)
    tell_progress(
        log, (company.honours, "BH"), (skills, "skill"), (len(company.orders), "Faction Order")
    )
