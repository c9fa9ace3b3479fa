"""The present phase, in words."""

from rules.campaign.game import AnyGame
from rules.season.ledger import current, phases


def phase_title(game: AnyGame) -> str:
    """The phase's name and number, or "" in a campaign that has no phases."""
    pack, phase = current.pack(game), current.phase(game)
    if pack is None or not current.has_phases(game):
        return ""
    if phase is None:
        return "The last phase has ended"
    number = current.phase_number(game)
    return f"{phase.name} ({number} of {len(pack.phases)})" if pack.phases else phase.name


def phase_notes(game: AnyGame) -> list[str]:
    """The present phase's notes: those for everyone, and then each alliance's under its name."""
    pack, phase = current.pack(game), current.phase(game)
    if pack is None or phase is None:
        return []
    led = current.ledger(game).leader if any(n.led is not None for n in phase.notes) else None
    return phases.notes_for_all(phase, led, game.directory.names if led else {}, pack)
