"""Comparing the two sides' reports. Each counts its kills, and names only its own losses."""

from collections.abc import Iterator, Sequence

from rules.battle.model import Seat
from rules.common.reports import confirmed
from rules.engine.text import count
from rules.games.crusade.data.models import Crusade


def _totals(game: Crusade, seats: Sequence[Seat]) -> tuple[int, int] | None:
    """These seats' kills and losses, once all of them have reported. A guest never does."""
    tallies = [report.side.tallies for report in confirmed(game, seats)]
    if len(tallies) < len(seats):
        return None
    return sum(sum(t.kills.values()) for t in tallies), sum(len(t.destroyed) for t in tallies)


def reminders(game: Crusade) -> tuple[str, str]:
    """What the enemy has reported, as hints beside our losses and our kills."""
    totals = _totals(game, game.enemies)
    if totals is None or len(game.battle.teams) > 2:  # Their kills may be of each other's.
        return "", ""
    kills, lost = totals
    return f"The enemy reports {count(kills, 'kill')}.", f"The enemy reports losing {lost}."


def disagreements(game: Crusade) -> Iterator[str]:
    """Flag more kills than the enemy lost. Fewer is fine: a unit can die by its own hand."""
    battle = game.battle
    for team in battle.teams:
        ours, theirs = _totals(game, team.seats), _totals(game, battle.enemies(team.number))
        if ours and theirs and (kills := ours[0]) > (lost := theirs[1]):
            says, denies = team.name, battle.enemy_name(team.number)
            yield f"{count(kills, 'kill')}, says {says}. {count(lost, 'unit')} lost, says {denies}."
