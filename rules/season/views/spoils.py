"""What a battle won, for its card. It comes from the fold, so it follows every correction."""

from dataclasses import dataclass, field

from rules.campaign.game import AnyGame
from rules.engine.sheets import Block
from rules.engine.text import dotted
from rules.season.ledger import current
from rules.season.ledger.gain_text import handover_text, netted, unit_name
from rules.season.ledger.records import UnitHolder


@dataclass
class Spoils:
    phase: str = ""
    alliances: dict[int, str] = field(default_factory=dict)
    """By roster, whom each fought for."""
    own: dict[int, list[str]] = field(default_factory=dict)
    """By roster, what it and its units gained."""
    blocks: list[Block] = field(default_factory=list)
    """What alliances gained, and the places that changed hands."""


def of_battle(game: AnyGame) -> Spoils:
    pack = current.pack(game)
    if pack is None:
        return Spoils()
    stakes, phase, battle = current.stakes(game), current.phase(game), game.battle
    fought_for = current.alliances(game) if battle.is_live else stakes.alliances
    names, spoils = pack.names("alliances"), Spoils()
    if battle.is_live or stakes.phase:
        spoils.alliances = {roster: names[id] for roster, id in fought_for.items()}
    if stakes.phase and phase and current.has_phases(game):
        spoils.phase = phase.name
    if battle.attack:
        spoils.phase = dotted(f"For {pack.names('places')[battle.attack.place]}", spoils.phase)
    if not (stakes.position and battle.counts):
        return spoils
    ledger, shared = current.ledger(game), dict[str, list[str]]()
    for move in netted(ledger, ledger.gains(battle=battle.number)):
        holder = move.holder
        if isinstance(holder, UnitHolder):
            spoils.own.setdefault(holder.roster, []).append(f"{unit_name(game, *holder)}: {move}")
        elif isinstance(holder, int) and holder in battle.rosters:
            spoils.own.setdefault(holder, []).append(str(move))
        else:
            shared.setdefault(ledger.name_of(holder), []).append(str(move))
    taken = [handover_text(ledger, one) for one in ledger.changed_hands(battle=battle.number)]
    spoils.blocks = [Block(name, lines) for name, lines in shared.items()]
    if taken:
        spoils.blocks.append(Block(lines=taken))
    return spoils
