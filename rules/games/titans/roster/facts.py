"""A battlegroup as a correction compares it, and what is always true of one."""

from collections.abc import Iterator

from rules.campaign.facts import Facts, Fault, History
from rules.games.titans.data.models import Engine, Titans
from rules.games.titans.roster.record import FIGURES


def _of_engine(engine: Engine) -> Facts:
    figures = {figure: engine.total(figure) for figure in FIGURES}
    levels = ((part.name, engine.damage.level(part.id)) for part in engine.parts)
    damage = [f"{level.name.lower()} damage to its {part}" for part, level in levels if level]
    return Facts(figures, damage, states=["wrecked"] if engine.wrecked else [])


def facts(game: Titans) -> dict[str, Facts]:
    return {engine.id: _of_engine(engine) for engine in game.roster.engines}


def audit(game: Titans, past: History) -> Iterator[Fault]:
    for engine in game.roster.engines:
        if any(engine.total(figure) < 0 for figure in FIGURES):
            remedy = "Set its record with /organiser adjust."
            yield Fault(game.name_of(engine), "has a record below 0", remedy)
