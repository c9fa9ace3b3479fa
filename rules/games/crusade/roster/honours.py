"""A Battle Honour for each rank: a trait, Weapon Modifications or a relic, chosen or rolled."""

from collections.abc import Callable, Sequence

from rules.common.experience import Earned
from rules.common.forces.honours import LATER, Honours, record_honour
from rules.common.steps import one_of, options_for, pick_or_type
from rules.engine import limits
from rules.engine.ask import Ask, NeedsAnswers
from rules.engine.log import Log
from rules.engine.questions import Many, Option, Pick, Text
from rules.engine.sheets import Block
from rules.engine.tables import Row, Table
from rules.engine.text import find
from rules.games.crusade.data import offered, tables
from rules.games.crusade.data.models import BattleHonour, Crusade, Unit
from rules.games.crusade.data.tables import RANKS, WEAPON_MODIFICATIONS
from rules.games.crusade.roster import requisitions, unit_keywords

_ENHANCEMENT = Option("enhancement", "An Enhancement instead", "Renowned Heroes, for RP")


def gain_xp(log: Log, unit: Unit, occasion: str, earned: Earned) -> None:
    if RANKS.award(log, unit, occasion, earned, unit.xp_cap):
        unit.promoted = True


def may_bear_relics(game: Crusade, unit: Unit) -> bool:
    return unit.character or game.settings.relic_bearers == "any unit"


def bearer(game: Crusade, unit: Unit) -> str:
    return f"{game.name_of(unit)} ({game.name_of(game.roster)})"


def relic_of(game: Crusade, unit: Unit, row: Row, tier: str) -> BattleHonour:
    cp = tables.RELIC_CP[tier] if game.settings.relic_cp == "by tier" else None
    return BattleHonour(
        kind=tables.RELIC, rows=[row], tier=tier, cp=cp, bearers=[bearer(game, unit)]
    )


def _relic_tables(game: Crusade, unit: Unit) -> list[Table]:
    return [
        table
        for tier, rank in tables.RELIC_RANKS.items()
        if may_bear_relics(game, unit) and unit.rank >= RANKS.named(rank)
        for table in offered.relic_tables(game, tier)
    ]


def _open_tables(game: Crusade, unit: Unit, rolled_on: str | None) -> list[Table]:
    """A table that has been rolled on stays open, whatever keywords the unit is given after."""

    def open_to_it(among_these: Sequence[Table]) -> list[Table]:
        return [t for t in among_these if t.allows(unit.keywords) or t.id == rolled_on]

    traits = open_to_it(offered.trait_tables(game))
    general = game.table(tables.GENERAL_TRAITS)
    if len(traits) > 1 and not offered.faction_table(game, general).rows:
        traits = [table for table in traits if table.id != general.id]
    return [*traits, game.table(WEAPON_MODIFICATIONS), *open_to_it(_relic_tables(game, unit))]


def _barred(unit: Unit) -> Callable[[Row], bool]:
    held = one_of(row for honour in unit.honours for row in honour.rows)
    return lambda row: held(row) or not row.who.allows(unit.keywords)


def _ways_to_gain(game: Crusade, unit: Unit, rolled_on: str | None) -> list[Option]:
    """Offer each table twice: to choose from and, while it has something left, to roll on."""
    ways, barred = [], _barred(unit)
    for table in _open_tables(game, unit, rolled_on):
        hint = "Choose" if table.rows else "Type one, as from your codex"
        ways.append(Option(f"choose {table.id}", table.name, hint))
        if any(table.id == WEAPON_MODIFICATIONS.id or not barred(row) for row in table.rollable):
            ways.append(Option(f"roll {table.id}", f"Roll {table.name}", "The roll is final"))
    return ways


def held_by(unit: Unit) -> dict[Option, BattleHonour]:
    return options_for(unit.honours, lambda honour: honour.id, lambda honour: honour.name)


def make_room(ask: Ask, unit: Unit, key: str) -> str:
    """At the cap, a new honour replaces one. Gives the name of the one that goes, if any."""
    if len(unit.honours) < unit.honour_cap:
        return ""
    label = f"It holds {len(unit.honours)} honours: replace which?"
    held = held_by(unit)
    gone = ask.one(ask.name_of(unit), Pick(f"{key}/replace", label, [*held]))
    unit.honours.remove(held[gone])
    return gone.name


def _modifications(game: Crusade, ask: Ask, unit: Unit, *, rolled: bool) -> BattleHonour:
    key, table = unit.honour_key, game.table(WEAPON_MODIFICATIONS)
    weapon, rows = ask.form(
        game.name_of(unit),
        Text(f"{key}/weapon", "Which weapon?", hint=unit.wargear),
        Many(
            f"{key}/modifications",
            "One or two modifications",
            table.rows,
            least=1,
            most=tables.MOST_MODIFICATIONS,
            describe=lambda row: row.effect,
            when=not rolled,
        ),
    )
    if rolled:
        for roll in (key, f"{key}/second")[: len(table.rollable)]:
            rows.append(ask.roll(roll, table, unit, again=one_of(rows), keep="roster"))
    return BattleHonour(kind=tables.WEAPON, rows=rows, weapon=weapon)


def _relic(game: Crusade, ask: Ask, log: Log, unit: Unit, row: Row, tier: str) -> BattleHonour:
    relic, key = relic_of(game, unit, row, tier), unit.honour_key
    relic.weapon, relic.lore = ask.form(
        row.name,
        Text(f"{key}/weapon", "The weapon it upgrades, if any", optional=True),
        Text(f"{key}/lore", "Its lore, if you have some", optional=True, limit=limits.NOTE),
    )
    log.public.append(Block(f"A relic: {row.name}", [f"Borne by {game.name_of(unit)}."]))
    log.pings += game.campaign.organisers
    return relic


def _take(game: Crusade, ask: Ask, log: Log, unit: Unit, way: str) -> None:
    key = unit.honour_key
    how, _, table_id = way.partition(" ")
    table = find([WEAPON_MODIFICATIONS, *offered.honour_tables(game)], table_id, "table")
    barred = _barred(unit)
    replaced = make_room(ask, unit, key)
    if table is WEAPON_MODIFICATIONS:
        honour = _modifications(game, ask, unit, rolled=how == "roll")
    else:
        if how == "roll":
            row = ask.roll(key, table, unit, again=barred, keep="roster")
        else:
            name, own = game.name_of(unit), offered.faction_table(game, table)
            row = pick_or_type(game, ask, f"{key}/{table.id}", name, own, barred=barred)
        if tier := offered.tier_of(table):
            honour = _relic(game, ask, log, unit, row, tier)
        else:
            honour = BattleHonour(kind=tables.TRAIT, rows=[row])
    unit.honours.append(honour)
    record_honour(ask, log, unit, honour, replaced)


def _way_question(game: Crusade, ask: Ask, unit: Unit, put_off: list[Option]) -> Pick[Option]:
    """The default is to roll a trait. An organiser closing a side leaves it to the player."""
    key, label = f"{unit.honour_key}/way", "Which Battle Honour?"
    rolled_on = ask.rolled_on(unit.honour_key)
    ways = _ways_to_gain(game, unit, rolled_on)
    # Dice that have been seen keep their table, for as long as it can be rolled on.
    for way in ways:
        if way.id == f"roll {rolled_on}":
            return Pick(key, label, [way], when=False)
    may_buy = not requisitions.RENOWNED_HEROES.barred(game, unit)
    if may_buy and requisitions.replaces_honour(game, unit):
        ways.append(_ENHANCEMENT)
    traits = {f"roll {table.id}" for table in offered.trait_tables(game)}
    rolls = [] if ask.take_defaults else [way for way in ways if way.id in traits]
    usual = rolls[0] if rolls else LATER
    return Pick(key, label, [*ways, *put_off], default=usual, rolls=len(rolls) == 1)


def _settle_type(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    within_reach = [*offered.trait_tables(game), *_relic_tables(game, unit)]
    unit_keywords.settle_type(game, ask, log, unit, within_reach)


def _choose_way(game: Crusade, ask: Ask, log: Log, unit: Unit, put_off: list[Option]) -> Option:
    """A type that is in doubt is asked on the same screen, whose honours follow each tap on it."""
    intro = [Block(game.name_of(unit), [RANKS.progress(unit, unit.xp_cap)])]
    try:
        _settle_type(game, ask, log, unit)
    except NeedsAnswers as unsettled:
        if game.replaying:  # A correction can't see what is tapped and not yet given.
            raise
        (keywords,) = unsettled.form.questions
        so_far = ask.filled_in.get(keywords.key, keywords.suggested or keywords.prefill)
        unit_keywords.state_type(game, unit, keywords.read(so_far or []))
        way = _way_question(game, ask, unit, put_off)
        ask.form("Battle Honour", keywords, way, intro=intro, inline=True)
        raise
    way = _way_question(game, ask, unit, put_off)
    return ask.one("Battle Honour", way, intro=intro)


def _choose(game: Crusade, ask: Ask, log: Log, unit: Unit, put_off: list[Option]) -> Option:
    key, way = unit.honour_key, _choose_way(game, ask, log, unit, put_off)
    if way is _ENHANCEMENT:
        ask.chosen[key] = requisitions.renowned_heroes(game, ask, log, unit)
        log.news(f"🎖️ {game.name_of(unit)} takes an Enhancement")
    elif way not in put_off:
        _take(game, ask, log, unit, way.id)
    return way


def _keep_stated_type(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    """A correction keeps a type that was stated for an honour which was then put off."""
    if ask.earlier(f"type/{unit.id}") and not ask.kept_choices(unit.honour_choices):
        _settle_type(game, ask, log, unit)


HONOURS = Honours(_choose, "to pick later", prepare=_keep_stated_type)
