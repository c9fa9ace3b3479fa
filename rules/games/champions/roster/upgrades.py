"""Every third Battle Honour: a skill or, for the Champion, perhaps a Faction Order."""

from collections import Counter

from rules.common.steps import among
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.text import count, fold, listed
from rules.games.champions.data.models import Champions, Unit
from rules.games.champions.data.tables import BEST_SKILL, FACTION_ORDERS, SKILLS, can_come_up

_LATER = Option("later", "Decide later")
_MOST_AT_ONCE = 24
"""All that the book's tables hold for one unit. An organiser's longer ones take several goes."""


def _levels(unit: Unit) -> Counter[str]:
    return Counter(fold(skill.name) for skill in unit.skills)


def _skills_left(game: Champions, unit: Unit) -> int:
    levels, skills = _levels(unit), can_come_up(game.table(SKILLS))
    return sum(max(0, BEST_SKILL - levels[fold(skill.name)]) for skill in skills)


def _orders_left(game: Champions, unit: Unit) -> int:
    if not unit.champion:
        return 0
    known = among(game.roster.orders)
    return sum(not known(row) for row in can_come_up(game.table(FACTION_ORDERS)))


def upgrades_owed(game: Champions, unit: Unit) -> int:
    """With nothing left on its tables, a unit is owed nothing."""
    earned = unit.upgrades_earned
    return earned and min(earned, _skills_left(game, unit) + _orders_left(game, unit))


def _key(unit: Unit) -> str:
    return f"upgrade/{unit.id}/{unit.upgrades_rolled}"


def _take(game: Champions, ask: Ask, log: Log, unit: Unit, *, order: bool) -> str:
    """Roll one upgrade, and give its name."""
    orders, levels = game.roster.orders, _levels(unit)
    if order:
        table = game.table(FACTION_ORDERS)
        row = ask.roll(_key(unit), table, unit, again=among(orders), keep="roster")
        orders.append(row)
        gained = row.name
    else:
        row = ask.roll(
            _key(unit),
            game.table(SKILLS),
            unit,
            again=lambda skill: levels[fold(skill.name)] >= BEST_SKILL,
            keep="roster",
        )
        unit.skills.append(row)
        gained = f"{row.name} +{levels[fold(row.name)] + 1}"
    log.unit(unit, f"{'Faction Order' if order else 'Skill'}: {gained}")
    unit.upgrades_taken += 1
    unit.upgrades_rolled += 1
    return gained


def _split(orders: int, owed: int) -> Option:
    parts = [(owed - orders, "skill"), (orders, "Order")]
    return Option(str(orders), listed(count(number, noun) for number, noun in parts if number))


def _take_those_seen(game: Champions, ask: Ask, log: Log) -> list[str]:
    """The Champion's upgrades whose dice have been seen keep their table, unless it has run out."""
    champion, gained = game.roster.champion, []
    while champion.upgrades_earned and (table := ask.rolled_on(_key(champion))):
        order = table == FACTION_ORDERS.id
        if not (_orders_left if order else _skills_left)(game, champion):
            break
        gained.append(_take(game, ask, log, champion, order=order))
    return gained


def _due_now(game: Champions, unit: Unit) -> int:
    return min(upgrades_owed(game, unit), _MOST_AT_ONCE)


def _choose_orders(game: Champions, ask: Ask) -> int | None:
    """How many of the Champion's upgrades are Faction Orders, or None to decide later."""
    champion = game.roster.champion
    owed = _due_now(game, champion)
    fewest = max(0, owed - _skills_left(game, champion))
    splits = [_split(n, owed) for n in range(fewest, min(owed, _orders_left(game, champion)) + 1)]
    choice = ask.one(
        game.name_of(champion),
        Pick(
            f"orders/{champion.upgrades_taken}",
            f"{count(owed, 'upgrade')}: roll on which table?",
            [*splits, _LATER] if len(splits) > 1 else splits,
            hint="A Champion may unlock a Faction Order instead of a skill.",
        ),
    )
    return None if choice is _LATER else int(choice.id)


def roll_upgrades(game: Champions, ask: Ask, log: Log) -> None:
    seen = _take_those_seen(game, ask, log)
    orders = _choose_orders(game, ask)
    for unit in game.roster.units:
        gained = seen if unit.champion else []
        if orders is not None or not unit.champion:
            gained += [
                _take(game, ask, log, unit, order=unit.champion and number < (orders or 0))
                for number in range(_due_now(game, unit))
            ]
        if gained:
            log.news(f"⭐ {game.name_of(unit)}: {', '.join(gained)}")
        if later := upgrades_owed(game, unit):
            log.unit(unit, f"{count(later, 'upgrade')} to roll later")


def upgrade(game: Champions, ask: Ask, log: Log) -> None:
    if not any(upgrades_owed(game, unit) for unit in game.roster.units):
        raise Refusal("No unit is owed an upgrade, so go and earn some Battle Honours.")
    roll_upgrades(game, ask, log)
