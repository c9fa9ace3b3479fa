"""Every third Battle Honour: a skill or, for the Champion, perhaps a Faction Order."""

from rules.common.choices import choosing
from rules.common.steps import one_of
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.text import count, listed
from rules.games.champions.data.models import Champions, Unit
from rules.games.champions.data.tables import BEST_SKILL, FACTION_ORDERS, SKILLS, can_come_up

_LATER = Option("later", "Decide later")
_MOST_AT_ONCE = 24
"""This is all that the book's tables hold for a unit. Longer tables take several goes."""


def _skills_left(game: Champions, unit: Unit) -> int:
    skills = can_come_up(game.table(SKILLS))
    return sum(max(0, BEST_SKILL - unit.level(skill)) for skill in skills)


def _orders_left(game: Champions, unit: Unit) -> int:
    if not unit.champion:
        return 0
    known = one_of(game.roster.orders)
    return sum(not known(row) for row in can_come_up(game.table(FACTION_ORDERS)))


def upgrades_owed(game: Champions, unit: Unit) -> int:
    """With nothing left on its tables, a unit is owed nothing."""
    earned = unit.upgrades_earned
    return min(earned, _skills_left(game, unit) + _orders_left(game, unit)) if earned else 0


def _key(unit: Unit) -> str:
    """The key of its next upgrade's dice, which also say what table was chosen."""
    return f"upgrade/{unit.id}/{unit.upgrades_rolled}"


def _roll_upgrade(game: Champions, ask: Ask, log: Log, unit: Unit, *, order: bool) -> str:
    """Roll one upgrade, and give its name."""
    orders, key = game.roster.orders, _key(unit)
    maxed = one_of(skill for skill in unit.skills if unit.level(skill) >= BEST_SKILL)
    table, again = (FACTION_ORDERS, one_of(orders)) if order else (SKILLS, maxed)
    with choosing(game, ask, key):
        row = ask.roll(key, game.table(table), unit, again=again, keep="roster")
        (orders if order else unit.skills).append(row)
        ask.chosen[key] = row.name if order else f"+1 {row.name}"
    gained = row.name if order else f"{row.name} +{unit.level(row)}"
    log.unit(unit, f"{'Faction Order' if order else 'Skill'}: {gained}")
    unit.upgrades_taken += 1
    unit.upgrades_rolled += 1
    return gained


def _take_kept(game: Champions, ask: Ask, log: Log, unit: Unit) -> list[str]:
    """In a correction, a unit has the upgrades that its player rolled, and no new ones."""
    gained, kept = [], ask.kept_choices(f"upgrade/{unit.id}")
    while unit.upgrades_earned and unit.upgrades_rolled in kept:
        throw = ask.first_throw(_key(unit))
        order = throw is not None and throw.table == FACTION_ORDERS.id
        gained.append(_roll_upgrade(game, ask, log, unit, order=order))
    return gained


def _split(orders: int, owed: int) -> Option:
    parts = [(owed - orders, "skill"), (orders, "Order")]
    return Option(str(orders), listed(count(number, noun) for number, noun in parts if number))


def _take_already_rolled(game: Champions, ask: Ask, log: Log) -> list[str]:
    """The Champion's upgrades whose dice have been seen keep their table, unless it has run out."""
    champion, gained = game.roster.champion, []
    while champion.upgrades_earned and (table := ask.rolled_on(_key(champion))):
        order = table == FACTION_ORDERS.id
        left = _orders_left(game, champion) if order else _skills_left(game, champion)
        if not left:
            break
        gained.append(_roll_upgrade(game, ask, log, champion, order=order))
    return gained


def _due_now(game: Champions, unit: Unit) -> int:
    return min(upgrades_owed(game, unit), _MOST_AT_ONCE)


def _choose_orders(game: Champions, ask: Ask) -> int | None:
    """How many of the Champion's upgrades are Faction Orders, or None to decide later."""
    champion = game.roster.champion
    owed = _due_now(game, champion)
    fewest = max(0, owed - _skills_left(game, champion))
    splits = [_split(n, owed) for n in range(fewest, min(owed, _orders_left(game, champion)) + 1)]
    label = f"{count(owed, 'upgrade')}: roll on which table?"
    hint = "A Champion may unlock a Faction Order instead of a skill."
    options = [*splits, _LATER] if len(splits) > 1 else splits
    question = Pick(f"orders/{champion.upgrades_taken}", label, options, hint=hint)
    choice = ask.one(game.name_of(champion), question)
    return None if choice is _LATER else int(choice.id)


def roll_upgrades(game: Champions, ask: Ask, log: Log) -> None:
    seen = _take_already_rolled(game, ask, log) if ask.may_choose else []
    orders = _choose_orders(game, ask) if ask.may_choose else None
    for unit in game.roster.units:
        gained = seen if unit.champion else []
        if not ask.may_choose:
            gained = _take_kept(game, ask, log, unit)
        elif orders is not None or not unit.champion:
            gained += [
                _roll_upgrade(game, ask, log, unit, order=unit.champion and number < (orders or 0))
                for number in range(_due_now(game, unit))
            ]
        if gained:
            log.news(f"⭐ {game.name_of(unit)}: {', '.join(gained)}")
        if later := upgrades_owed(game, unit):
            ask.put_off.add(_key(unit))
            log.unit(unit, f"{count(later, 'upgrade')} to roll later")


def upgrade(game: Champions, ask: Ask, log: Log) -> None:
    if not any(upgrades_owed(game, unit) for unit in game.roster.units):
        raise Refusal("No unit is owed an upgrade, so go and earn some Battle Honours.")
    roll_upgrades(game, ask, log)
