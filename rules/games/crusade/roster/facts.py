"""An Order of Battle as a correction compares it, and what is always true of one."""

from collections.abc import Iterator

from rules.campaign.facts import Facts, Fault, History
from rules.common.forces.facts import audit_card, card_facts, force_facts
from rules.games.crusade.data.models import Crusade, Unit
from rules.games.crusade.data.tables import RANKS


def _of_unit(unit: Unit) -> Facts:
    holds = [f"the scar {scar.name}" for scar in unit.scars]
    if unit.enhancement:
        holds.append(unit.enhancement.name)
    if unit.refit:
        holds.append("a free change of wargear")
    return card_facts(unit, holds, {"kills": unit.kills})


def facts(game: Crusade) -> dict[str, Facts]:
    return {"": force_facts(game.roster)} | {u.id: _of_unit(u) for u in game.roster.units}


def audit(game: Crusade, past: History) -> Iterator[Fault]:
    for unit in game.roster.units:
        yield from audit_card(game, past, unit, RANKS)
        has_one_twice = len({scar.id for scar in unit.scars}) < len(unit.scars)
        if has_one_twice and unit.id not in past.set_by_hand:
            remedy = "Set its Battle Scars with /organiser adjust."
            yield Fault(game.name_of(unit), "has one Battle Scar twice", remedy)
