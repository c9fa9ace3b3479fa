"""A Battle Honour for each rank: the player picks its kind, and the dice do the rest."""

from collections.abc import Sequence

from rules.common.choices import choosing
from rules.common.forces.honours import owing, turn_to_next
from rules.common.steps import one_of
from rules.engine.ask import Ask
from rules.engine.dice import D3, D6, Dice
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.tables import Row, Table
from rules.engine.text import count, find
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import BattleHonour, Heresy, Unit

_LATER, _ALL_LATER = Option("later", "Decide later"), Option("all-later", "Decide all later")
_WEAPONS = (tables.RANGED.id, tables.MELEE.id)
_KINDS = {
    tables.FORTITUDES.id: tables.FORTITUDE,
    tables.RANGED.id: "Ranged weapon",
    tables.MELEE.id: "Melee weapon",
}


def _held(unit: Unit) -> list[Row]:
    return [row for honour in unit.honours for row in honour.rows]


def _dice(table: Table, unit: Unit) -> list[Dice]:
    """The dice for one honour, leaving out any that could only repeat what the unit has."""
    dice = [table.dice]
    if table.id in _WEAPONS and table.dice == D6:
        if tables.INDEPENDENT in unit.keywords:
            dice = [D3, D6]
        elif tables.SUPER_HEAVY in unit.keywords:
            dice = [D3]
    left = [row for row in table.rollable if not one_of(_held(unit))(row)]
    return [d for d in dice if any(d != D3 or row.low <= D3.sides for row in left)][: len(left)]


def open_tables(game: Heresy, unit: Unit) -> list[Table]:
    psychic = unit.characters or any(sub_type in unit.keywords for sub_type in tables.PSYCHIC)
    traits, _ = tables.TYPES[unit.type]
    offered = [traits, tables.FORTITUDES] if psychic else [traits]
    offered += [tables.RANGED, tables.MELEE]
    return [table for table in map(game.table, offered) if _dice(table, unit)]


def units_owed(game: Heresy, units: Sequence[Unit]) -> list[Unit]:
    """A unit with nothing left on any table is owed nothing, and nor are the dead."""
    return [u for u in units if u.honours_owed and u.state != "dead" and open_tables(game, u)]


def _battle_trait(ask: Ask, unit: Unit, table: Table) -> Row:
    key, held = unit.honour_key, _held(unit)
    row = ask.roll(key, table, unit, again=one_of(held), keep="roster")
    useless = one_of([*held, row])
    if row.known_as([tables.SWIFT]) and not ask.guessing and not all(map(useless, table.rollable)):
        label = f"{row.name}: can it benefit from Crusader?"
        benefits = YesNo(f"{key}/benefits", label, default=True, no="No, roll again")
        # Once the second roll has been seen, it stands.
        if ask.rolled_on(f"{key}/again") or not ask.one(ask.name_of(unit), benefits):
            row = ask.roll(f"{key}/again", table, unit, again=useless, keep="roster")
    chosen = ""
    if row.known_as([tables.APEX]):
        stat = Pick(f"{key}/stat", f"{row.name}: raise", ["WS", "BS"], default="WS")
        chosen = ask.one(ask.name_of(unit), stat)
    if row.known_as([tables.POWER_CELLS]) and unit.models != 1:
        model = Text(f"{key}/hull", f"{row.name}: which model?", optional=True)
        chosen = ask.one(ask.name_of(unit), model)
    return row.model_copy(update={"effect": f"{row.effect} ({chosen})"}) if chosen else row


def _weapon_enhancement(ask: Ask, unit: Unit, table: Table) -> BattleHonour:
    key, rows = unit.honour_key, list[Row]()
    weapon, model = ask.form(
        ask.name_of(unit),
        Text(f"{key}/weapon", "Which weapon? Not an artifact", hint=unit.wargear),
        Text(f"{key}/model", "Carried by which model?", when=not unit.lone and unit.models != 1),
    )
    for roll, dice in zip((key, f"{key}/second"), _dice(table, unit), strict=False):
        again = one_of([*_held(unit), *rows])
        rows.append(ask.roll(roll, table, unit, again=again, dice=dice, keep="roster"))
    return BattleHonour(kind=tables.ENHANCEMENT, rows=rows, cp=0, weapon=weapon, model=model)


def _take(game: Heresy, ask: Ask, log: Log, unit: Unit, table: Table) -> None:
    if table.id in _WEAPONS:
        honour = _weapon_enhancement(ask, unit, table)
    elif table.id == tables.FORTITUDES.id:
        row = ask.roll(unit.honour_key, table, unit, again=one_of(_held(unit)), keep="roster")
        honour = BattleHonour(kind=tables.FORTITUDE, rows=[row], cp=0)
    else:
        honour = BattleHonour(kind=tables.TRAIT, rows=[_battle_trait(ask, unit, table)], cp=0)
    appendix_cp = sum(row.cost for row in honour.rows)
    honour.cp = appendix_cp if appendix_cp and game.settings.honour_cp == "as the appendix" else 1
    unit.honours.append(honour)
    ask.chosen[unit.honour_key] = honour.name
    unit.settle_honour()
    log.unit(unit, f"{honour.kind}: {honour.name}")
    log.news(f"🎖️ {game.name_of(unit)}: {honour.name}")
    if honour.rows[0].name == tables.AWAKENING and tables.PSYKER not in unit.keywords:
        unit.keywords.append(tables.PSYKER)
        log.unit(unit, "Awakens as a Psyker")


def _option(table: Table) -> Option:
    return Option(table.id, _KINDS.get(table.id, tables.TRAIT), "The roll is final")


def _choose(ask: Ask, unit: Unit, offered: Sequence[Table], *, others_wait: bool) -> Option:
    """A trait is the usual roll. An organiser who closes a side leaves the choice to its player."""
    options = [*map(_option, offered), *([_LATER, _ALL_LATER] if others_wait else [_LATER])]
    usual = options[0] if options[0].name == tables.TRAIT and not ask.take_defaults else _LATER
    question = Pick(f"{unit.honour_key}/kind", "Roll which Battle Honour?", options, default=usual)
    intro = [Block(ask.name_of(unit), [tables.RANKS.progress(unit)])]
    return ask.one("Battle Honour", question, intro=intro)


def _roll_one(game: Heresy, ask: Ask, log: Log, unit: Unit, *, others_wait: bool) -> Option:
    offered = {table.id: table for table in open_tables(game, unit)}
    with choosing(game, ask, unit.honour_key):
        # Dice that have been seen keep their table.
        if seen := offered.get(ask.rolled_on(unit.honour_key) or ""):
            choice = _option(seen)
        else:
            choice = _choose(ask, unit, [*offered.values()], others_wait=others_wait)
        if choice.id in offered:
            _take(game, ask, log, unit, offered[choice.id])
    return choice


def roll_honours(game: Heresy, ask: Ask, log: Log, units: Sequence[Unit]) -> None:
    """Roll what these units are owed, or leave it for later."""
    waiting, choice = units_owed(game, owing(game.roster, ask, units)), None
    for unit in waiting:
        while choice is not _ALL_LATER and units_owed(game, [unit]) and turn_to_next(ask, unit):
            choice = _roll_one(game, ask, log, unit, others_wait=unit is not waiting[-1])
            if choice is _LATER:
                break
        if units_owed(game, [unit]):
            ask.put_off.add(unit.honour_key)
            log.unit(unit, f"{count(unit.honours_owed, 'honour')} to roll before the next battle")


def honours(game: Heresy, ask: Ask, log: Log) -> None:
    units = [find(game.roster.units, game.subject)] if game.subject else game.roster.units
    if not units_owed(game, owing(game.roster, ask, units)):
        raise Refusal("No Battle Honour is owed, so earn a rank first.")
    roll_honours(game, ask, log, units)
