"""What one side's report says of the other, and where confirmed reports differ."""

from collections.abc import Iterator

from rules.campaign.documents import Seat
from rules.common.forces.armies import confirmed
from rules.common.forces.sheets import cp_text
from rules.common.steps import labels
from rules.games.heresy.models import Heresy, HeresySide, Unit


def enemy_id(roster: int, unit: str) -> str:
    return f"{roster}/{unit}"


def _claimed(game: Heresy, enemy: HeresySide) -> list[Unit]:
    """Our units that it wiped out. Uniques take no test, and a captive's fate is asked apart."""
    return [
        unit
        for unit in game.roster.units
        if enemy_id(game.roster_id, unit.id) in enemy.wiped_out
        and not unit.unique
        and not (unit.lone and unit.lone.id == game.side.captive)
    ]


def said_destroyed(game: Heresy) -> list[Unit]:
    """Our units that the enemy's confirmed reports picked as wiped out."""
    said = {u.id for _, side in confirmed(game, game.enemies) for u in _claimed(game, side)}
    return [unit for unit in game.roster.units if unit.id in said and unit.state == "ready"]


def _denied(game: Heresy, enemy: Seat, theirs: HeresySide) -> Iterator[str]:
    owner, side, names = game.seat, game.side, labels(game.roster.units)
    verdict = f"says {enemy.name}. Not so, says {owner.name}."
    # A loss that nobody claims is no disagreement: several units may have shared the kill.
    for unit in _claimed(game, theirs):
        if unit.id not in side.destroyed:
            yield f"{names[unit.id]}: destroyed, {verdict}"
    if theirs.slew_captive and side.captive_end not in ("", "slain"):
        yield f"{side.captive_name}: freed and then slain, {verdict}"
    at = game.battle.seats.index(owner)
    if at < len(theirs.idols_cp) and theirs.idols_cp[at] != side.cp:
        yield (
            f"{owner.name} fielded {cp_text(side.cp)}, but {enemy.name} counted "
            f"{cp_text(theirs.idols_cp[at])} for Casting Down Idols."
        )


def disagreements(game: Heresy) -> Iterator[str]:
    """Where confirmed reports differ. Each owner's word on their own units stands."""
    for seat in game.battle.seats:
        if seat.roster and seat.reported:
            owner = game.about(seat.roster)
            for enemy, theirs in confirmed(owner, owner.enemies):
                yield from _denied(owner, enemy, theirs)
