"""A Registry as a correction compares it, and what is always true of one."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign.facts import Facts, Fault, History
from rules.common.forces.facts import audit_card, card_facts, force_facts
from rules.games.heresy.data.models import Character, Heresy, Member, Registry, Unit
from rules.games.heresy.data.tables import RANKS
from rules.games.heresy.roster.casualties import died_a_captive


def _holds(character: Character) -> list[str]:
    rows = [*character.warlord_traits, *character.skills, *character.promotions]
    return [*(f"the scar {scar.name}" for scar in character.scars), *(row.name for row in rows)]


def _states(registry: Registry, member: Member) -> list[str]:
    character = member.character
    states = {
        "Shaken": character.shaken,
        f"held by {character.captor_name}": character.state == "captured",
        "captured, never liberated": died_a_captive(registry, member),
        "dead": character.state == "dead",
    }
    return [state for state, holds in states.items() if holds]


def _of_unit(registry: Registry, unit: Unit) -> Facts:
    holds, states = [item.name for item in unit.armoury], []
    for character in unit.characters:
        whose = "" if unit.lone else f" ({character.name})"
        holds += [thing + whose for thing in _holds(character)]
        states += [state + whose for state in _states(registry, Member(unit, character))]
    return replace(card_facts(unit, holds, {"pts destroyed": unit.destroyed}), states=states)


def facts(game: Heresy) -> dict[str, Facts]:
    own = force_facts(game.roster)
    if game.roster.fruit:
        own = replace(own, holds=[*own.holds, "a Fruit of Victory to use"])
    return {"": own} | {unit.id: _of_unit(game.roster, unit) for unit in game.roster.units}


def audit(game: Heresy, past: History) -> Iterator[Fault]:
    from_missions = [id for said in past.reports.values() for id in said.get("reward/honours", ())]
    for unit in game.roster.units:
        # A Character who is interred brings the squad's honours to a card of their own.
        granted = from_missions.count(unit.id) + (len(from_missions) if unit.lone else 0)
        yield from audit_card(game, past, unit, RANKS, granted)
        for character in unit.characters:
            if (character.state == "captured") != bool(character.captor_name):
                remedy = "Set “Shaken, captured or dead” with /organiser adjust."
                yield Fault(character.name, "is a captive with no captor, or the reverse", remedy)
