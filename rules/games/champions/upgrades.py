"""Every third Battle Honour: a skill or, for the Champion, perhaps a Faction Order."""

from rules.common.steps import among
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.text import count, listed
from rules.games.champions.models import Champions, Unit
from rules.games.champions.tables import BEST_SKILL, FACTION_ORDERS, SKILLS

_LATER = Option("later", "Decide later")


def _skills_left(game: Champions, unit: Unit) -> int:
    return sum(max(0, BEST_SKILL - unit.level(skill)) for skill in game.table(SKILLS).rollable)


def _orders_left(game: Champions, unit: Unit) -> int:
    if not unit.champion:
        return 0
    known = among(game.roster.orders)
    return sum(not known(row) for row in game.table(FACTION_ORDERS).rollable)


def upgrades_owed(game: Champions, unit: Unit) -> int:
    """With nothing left on its tables, a unit is owed nothing."""
    earned = unit.upgrades_earned
    return earned and min(earned, _skills_left(game, unit) + _orders_left(game, unit))


def _key(unit: Unit) -> str:
    return f"upgrade/{unit.id}/{unit.upgrades_rolled}"


def _take(game: Champions, ask: Ask, log: Log, unit: Unit, *, order: bool) -> None:
    orders = game.roster.orders
    if order:
        table = game.table(FACTION_ORDERS)
        row = ask.roll(_key(unit), table, unit.name, again=among(orders), keep="roster")
        orders.append(row)
        log.unit(unit, f"Faction Order: {row.name}")
    else:
        row = ask.roll(
            _key(unit),
            game.table(SKILLS),
            unit.name,
            again=lambda skill: unit.level(skill) >= BEST_SKILL,
            keep="roster",
        )
        unit.skills.append(row)
        log.unit(unit, f"Skill: {row.name} +{unit.level(row)}")
    unit.upgrades_taken += 1
    unit.upgrades_rolled += 1


def _split(orders: int, owed: int) -> Option:
    parts = [(owed - orders, "skill"), (orders, "Order")]
    return Option(str(orders), listed(count(number, noun) for number, noun in parts if number))


def choose_orders(game: Champions, ask: Ask, log: Log) -> int | None:
    """How many of the Champion's upgrades are Faction Orders, or None to decide later."""
    champion = game.roster.champion
    # Upgrades whose dice have been seen keep their table.
    while upgrades_owed(game, champion) and (table := ask.rolled_on(_key(champion))):
        _take(game, ask, log, champion, order=table == FACTION_ORDERS.id)
    owed = upgrades_owed(game, champion)
    fewest = max(0, owed - _skills_left(game, champion))
    splits = [_split(n, owed) for n in range(fewest, min(owed, _orders_left(game, champion)) + 1)]
    choice = ask.one(
        champion.name,
        Pick(
            f"orders/{champion.upgrades_taken}",
            f"{count(owed, 'upgrade')}: roll on which table?",
            [*splits, _LATER] if len(splits) > 1 else splits,
            hint="A Champion may unlock a Faction Order instead of a skill.",
        ),
    )
    return None if choice is _LATER else int(choice.id)


def roll_upgrades(game: Champions, ask: Ask, log: Log, orders: int | None) -> None:
    for unit in game.roster.units:
        owed = upgrades_owed(game, unit)
        if unit.champion and orders is None:
            log.unit(unit, f"{count(owed, 'upgrade')} to roll later")
            continue
        for number in range(owed):
            _take(game, ask, log, unit, order=unit.champion and number < (orders or 0))


def upgrade(game: Champions, ask: Ask, log: Log) -> None:
    if not any(upgrades_owed(game, unit) for unit in game.roster.units):
        raise Refusal("No unit is owed an upgrade, so go and earn some Battle Honours.")
    roll_upgrades(game, ask, log, choose_orders(game, ask, log))
