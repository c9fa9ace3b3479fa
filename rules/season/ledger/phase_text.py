"""The present phase, in words."""

from collections.abc import Mapping

from rules.campaign.game import AnyGame
from rules.season.ledger import current
from rules.season.ledger.records import Holder
from rules.season.packs.models import Pack, Phase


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
    return notes_for_all(phase, led, game.directory.names if led else {}, pack)


def notes_for_all(
    phase: Phase, leader: Holder | None, rosters: Mapping[int, str], pack: Pack
) -> list[str]:
    """A phase's notes, each under the name of whoever it is for. `leader` led the last phase."""
    lines = [note.text for note in phase.notes if not note.alliance and note.led is None]
    ours = [note for note in phase.notes if note.alliance or note.led is not None]
    by_roster = isinstance(leader, int) or not pack.alliances
    for alliance in pack.alliances:
        lines += [
            f"{alliance.name}: {note.text}"
            for note in ours
            if note.alliance == alliance.id or not (note.alliance or by_roster)
            if note.led in (None, leader == alliance.id)
        ]
    for note in (note for note in ours if by_roster and not note.alliance):
        if not note.led:
            lines.append(f"Everyone else: {note.text}" if leader else note.text)
        elif isinstance(leader, int):
            lines.append(f"{rosters[leader]}: {note.text}")
    return lines
