"""A Company as a correction compares it, and what is always true of one."""

from collections.abc import Iterator

from rules.campaign.facts import Facts, Fault, History
from rules.games.champions.data.models import Champions, Unit
from rules.games.champions.data.tables import HONOURS_AN_UPGRADE
from rules.games.champions.roster.upgrades import upgrades_owed


def _of_unit(game: Champions, unit: Unit) -> Facts:
    holds = [f"+1 {skill.name}" for skill in unit.skills]
    holds += [order.name for order in game.roster.orders if unit.champion]
    holds += ["an upgrade to roll"] * upgrades_owed(game, unit)
    return Facts({"BH": unit.honours}, [*holds, unit.damage.name] if unit.damage else holds)


def facts(game: Champions) -> dict[str, Facts]:
    return {unit.id: _of_unit(game, unit) for unit in game.roster.units}


def audit(game: Champions, past: History) -> Iterator[Fault]:
    for unit in game.roster.units:
        name, earned = game.name_of(unit), unit.honours // HONOURS_AN_UPGRADE
        yield from past.check_total(unit, name, unit.honours, "Battle Honours")
        held = len(unit.skills) + (len(game.roster.orders) if unit.champion else 0)
        if held > earned and unit.id not in past.set_by_hand:
            remedy = (
                "Take off the skills or Faction Orders that it has twice, with /organiser adjust."
            )
            figures = f"{held}, and {earned} earned"
            yield Fault(name, "has more upgrades than it has earned", remedy, figures)
