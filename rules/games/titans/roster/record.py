"""An engine's record: totals on the roster, and each battle's lines in the journal."""

from rules.engine.log import Log
from rules.engine.sheets import Block
from rules.games.titans.data.models import Engine, Service, Titans

FIGURES = {
    "battles": "Battles",
    "victories": "Victories",
    "kills": "Kills",
    "losses": "Times destroyed",
}
_RUNNING = "Running total"


def add_service(log: Log, engine: Engine, service: Service) -> None:
    running = next((held for held in engine.record if held.occasion == _RUNNING), None)
    if running is None:
        running = Service(occasion=_RUNNING)
        engine.record.append(running)
    for figure in FIGURES:
        setattr(running, figure, getattr(running, figure) + getattr(service, figure))
    log.award(engine, service.occasion, service.kills, service.notes)


def history(game: Titans, engine: Engine) -> list[Block]:
    """List an engine's battles and adjustments, oldest first."""
    return [
        *(Block(held.occasion, held.notes) for held in engine.record if held.occasion != _RUNNING),
        *(Block(award.occasion, award.reasons) for award in game.awards(engine)),
    ]
