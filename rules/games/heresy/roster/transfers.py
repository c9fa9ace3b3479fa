"""A Registry that comes from an export."""

from rules.common.forces.transfers import Capped, check_progress, settle_force
from rules.common.transfers.checking import at_most, require
from rules.engine.log import Log
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Heresy, Registry
from rules.games.heresy.roster.changes import MOST_CHARACTERS


def _leave_the_old_chapters(registry: Registry) -> None:
    registry.chapter_fought = registry.chapter_finished = registry.chapter_overrun = 0
    registry.new_rp = registry.over_cap = registry.drills = 0
    registry.fruit, registry.conscripts = "", []


def settle(game: Heresy, log: Log) -> None:
    registry, scars = game.roster, list[Capped]()
    require(registry.allegiance in tables.ALLEGIANCES, "the Allegiance is not one of the four")
    _leave_the_old_chapters(registry)
    for unit in registry.units:
        require(unit.type in tables.TYPES, f"{unit.name} has the unknown type “{unit.type[:30]}”")
        for keyword in unit.keywords:
            known = keyword in tables.SUB_TYPES
            require(known, f"{unit.name} has the unknown keyword “{keyword[:30]}”")
        living = sum(character.state != "dead" for character in unit.characters)
        at_most(unit.name, living, MOST_CHARACTERS, "Characters")
        for character in unit.characters:
            scars.append(Capped(character.name, len(character.scars), tables.MOST_SCARS, "scars"))
            if share := character.left_with:
                check_progress(character.name, share.xp, share.honours, share.honours_owed)
            # Whoever holds a captive is no roster of this campaign, and so fights as a guest.
            character.captor = None
    settle_force(game, log, scars)
