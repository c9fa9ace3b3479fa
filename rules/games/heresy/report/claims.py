"""What one side's report says of the other, and where confirmed reports differ."""

from collections.abc import Iterator

from rules.common.forces.sheets import cp_text
from rules.common.reports import Report, confirmed, denied, opposed
from rules.games.heresy.data.models import Heresy, HeresySide, Unit


def enemy_id(roster: int, unit: str) -> str:
    return f"{roster}/{unit}"


def _claimed(game: Heresy, enemy: HeresySide) -> list[Unit]:
    """Our units that an enemy wiped out, less Uniques (no test) and the captive (asked apart)."""
    return [
        unit
        for unit in game.roster.units
        if enemy_id(game.roster_id, unit.id) in enemy.wiped_out
        and not unit.unique
        and not (unit.lone and unit.lone.id == game.side.captive)
    ]


def said_destroyed(game: Heresy) -> list[Unit]:
    """Our units that the enemy's confirmed reports picked as wiped out."""
    said = {u.id for enemy in confirmed(game, game.enemies) for u in _claimed(game, enemy.side)}
    return [unit for unit in game.roster.units if unit.id in said and unit.state == "ready"]


def _differences(
    game: Heresy, owner: Report[HeresySide], enemy: Report[HeresySide]
) -> Iterator[str]:
    side, theirs = owner.side, enemy.side
    # A loss that nobody claims is no disagreement: several units may have shared the kill.
    for unit in _claimed(game, theirs):
        if unit.id not in side.destroyed:
            yield denied(f"{game.name_of(unit)}: destroyed", enemy, owner)
    if theirs.slew_captive and side.captive_end not in ("", "slain"):
        yield denied(f"{side.captive_name}: freed and then slain", enemy, owner)
    at = game.battle.number_of(owner.seat)
    if at < len(theirs.idols_cp) and theirs.idols_cp[at] != side.cp:
        yield (
            f"{owner.seat.name} fielded {cp_text(side.cp)}, but {enemy.seat.name} counted "
            f"{cp_text(theirs.idols_cp[at])} for Casting Down Idols."
        )


def disagreements(game: Heresy) -> Iterator[str]:
    """Where confirmed reports differ. Each owner's word on their own units stands."""
    for owner, enemy in opposed(game):
        yield from _differences(game.about(owner.roster), owner, enemy)
