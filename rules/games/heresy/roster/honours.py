"""A Battle Honour for each rank: the player picks its kind, and the dice do the rest."""

from collections.abc import Sequence

from rules.common.forces.honours import LATER, Honours, record_honour
from rules.common.steps import one_of
from rules.engine.ask import Ask
from rules.engine.dice import D3, D6, Dice
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.tables import Row, Table
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import BattleHonour, Heresy, Unit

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


def _open_tables(game: Heresy, unit: Unit) -> list[Table]:
    psychic = unit.characters or any(sub_type in unit.keywords for sub_type in tables.PSYCHIC)
    traits, _ = tables.TYPES[unit.type]
    offered = [traits, tables.FORTITUDES] if psychic else [traits]
    offered += [tables.RANGED, tables.MELEE]
    return [table for table in map(game.table, offered) if _dice(table, unit)]


def _is_owed(game: Heresy, unit: Unit) -> bool:
    """A unit with nothing left on any table is owed nothing, and nor are the dead."""
    return bool(unit.honours_owed and not unit.is_dead and _open_tables(game, unit))


def units_owed(game: Heresy, units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if _is_owed(game, unit)]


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
    key, rows, due = unit.honour_key, list[Row](), _dice(table, unit)
    # Other dice may have faces from an honour that a correction took away, for another weapon.
    sides = " ".join(str(dice.sides) for dice in due)
    if ask.on_the_day(f"{key}/{table.id}-dice", sides) != sides:
        raise Refusal("That honour was rolled with other dice, so take it with /heresy honours.")
    weapon, model = ask.form(
        ask.name_of(unit),
        Text(f"{key}/weapon", "Which weapon? Not an artifact", hint=unit.wargear),
        Text(f"{key}/model", "Carried by which model?", when=not unit.lone and unit.models != 1),
    )
    for roll, dice in zip((key, f"{key}/second"), due, strict=False):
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
    record_honour(ask, log, unit, honour)
    if honour.rows[0].known_as([tables.AWAKENING]) and tables.PSYKER not in unit.keywords:
        unit.keywords.append(tables.PSYKER)
        log.unit(unit, "Awakens as a Psyker")


def _ask_kind(ask: Ask, unit: Unit, options: list[Option]) -> Option:
    """A trait is the usual roll. An organiser who closes a side leaves the choice to its player."""
    usual = options[0] if options[0].name == tables.TRAIT and not ask.take_defaults else LATER
    question = Pick(f"{unit.honour_key}/kind", "Roll which Battle Honour?", options, default=usual)
    intro = [Block(ask.name_of(unit), [tables.RANKS.progress(unit)])]
    return ask.one("Battle Honour", question, intro=intro)


def _choose(game: Heresy, ask: Ask, log: Log, unit: Unit, put_off: list[Option]) -> Option:
    kinds = {
        Option(table.id, _KINDS.get(table.id, tables.TRAIT), "The roll is final"): table
        for table in _open_tables(game, unit)
    }
    # Dice that have been seen keep their table.
    seen = next((kind for kind in kinds if kind.id == ask.rolled_on(unit.honour_key)), None)
    kind = seen or _ask_kind(ask, unit, [*kinds, *put_off])
    if kind in kinds:
        _take(game, ask, log, unit, kinds[kind])
    return kind


HONOURS = Honours(_choose, "to roll before the next battle", is_owed=_is_owed)
