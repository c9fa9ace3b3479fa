"""An army list as an Order of Battle, with any Crusade progress that it carries."""

from collections.abc import Sequence

from rules.common.forces import imports, supply
from rules.common.importing import given_list
from rules.common.steps import log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Text, YesNo
from rules.engine.tables import Row, Table
from rules.engine.text import count, dotted, fold
from rules.games.crusade import tables
from rules.games.crusade.honours import relic_of
from rules.games.crusade.models import BattleHonour, Crusade, Enhancement, Unit
from rules.games.crusade.requisitions import RENOWNED_HEROES, heroes_cost
from rules.games.crusade.roster import (
    faction_question,
    found,
    keywords_question,
    note_first_characters,
)
from rules.lists import ArmyList, ListedUnit

_WHY_PAY = "In a Crusade they are bought with Renowned Heroes."


def _row(game: Crusade, name: str, *sources: Table) -> Row:
    """The campaign's entry of this name, which knows the effect, or else the bare name."""
    rows = (row for table in sources for row in game.table(table).rows)
    return next((row for row in rows if fold(row.name) == fold(name)), Row(name=name))


def _carry_over(game: Crusade, unit: Unit, listed: ListedUnit) -> None:
    unit.xp, unit.kills, unit.battles = listed.xp, listed.kills, listed.battles_played
    unit.scars = [_row(game, scar, tables.BATTLE_SCARS) for scar in listed.scars]
    for entry in listed.honours:
        if entry.kind == "relic":
            row = _row(game, entry.name, *tables.RELICS.values())
            honour = relic_of(game, unit, row, entry.tier or "Artificer")
        elif entry.kind == "trait":
            row = _row(game, entry.name, tables.GENERAL_TRAITS, *tables.TRAITS.values())
            honour = BattleHonour(kind=tables.TRAIT, rows=[row])
        else:
            row = _row(game, entry.name, tables.WEAPON_MODIFICATIONS)
            honour = BattleHonour(kind=tables.WEAPON, rows=[row])
            # Lists name each modification by itself, but two on one weapon are one honour.
            for other in unit.honours:
                if (other.kind, other.weapon, len(other.rows)) == (honour.kind, entry.weapon, 1):
                    unit.honours.remove(other)
                    honour.rows.insert(0, other.rows[0])
                    break
        honour.weapon = entry.weapon
        unit.honours.append(honour)


def _make(game: Crusade, listed: ListedUnit) -> Unit:
    unit = Unit(**imports.card(game.roster, listed).model_dump())
    unit.keywords = [keyword for keyword in tables.KEYWORDS if listed.has(keyword)]
    if listed.legends and tables.LEGENDS not in unit.keywords:
        unit.keywords.append(tables.LEGENDS)
    if listed.enhancement:
        name, points = listed.enhancement.name, listed.enhancement.points
        unit.enhancement = Enhancement(name=name, points=points or 0)
    # Once a force has fought here, Warclerk's books are the record.
    if not game.roster.battles:
        _carry_over(game, unit, listed)
    return unit


def _price(ask: Ask, log: Log, unit: Unit, listed: ListedUnit) -> int:
    """A points update neither gives an Enhancement nor takes its cost away."""
    held, named = unit.enhancement, listed.enhancement
    if named and not held:
        log.unit(unit, f"{named.name} is left out: buy it with {RENOWNED_HEROES.name}.")
        return max(0, listed.points - named.points) if named.points else listed.points
    if held and held.points and not named and listed.points != unit.points:
        question = YesNo(
            f"included/{unit.id}",
            f"Is its Enhancement in the {listed.points:,} pts?",
            default=2 * (unit.points - listed.points) < held.points,
            no=f"No, add {held.points}",
            hint=f"The list doesn't name {held.name}.",
        )
        if not ask.one(unit.name, question):
            return listed.points + held.points
    return listed.points


def _correct(ask: Ask, key: str, units: Sequence[Unit]) -> None:
    questions = [keywords_question(unit.keywords, f"{key}/{unit.id}", unit.name) for unit in units]
    for unit, keywords in zip(units, ask.form("Keywords", *questions), strict=True):
        unit.keywords = keywords


def _xp(unit: Unit) -> str:
    return f"{unit.xp} XP" if unit.xp else ""


def _progress(unit: Unit) -> list[str]:
    lines = [
        dotted(_xp(unit), count(unit.kills, "kill") if unit.kills else ""),
        *(f"{honour.kind}: {honour.name}" for honour in unit.honours),
        *(f"Battle Scar: {scar.name}" for scar in unit.scars),
        f"Enhancement: {unit.enhancement.name}" if unit.enhancement else "",
    ]
    return [line for line in lines if line]


def _pay_for_enhancements(game: Crusade, ask: Ask, log: Log, joining: list[Unit]) -> None:
    """A matched-play list takes its Enhancements for granted. A Crusade pays RP for them."""
    force, new = game.roster, sum(bool(unit.enhancement) for unit in joining)
    total = sum(bool(unit.enhancement) for unit in force.units)
    cost = sum(heroes_cost(held) for held in range(total - new, total))
    if not cost:
        return
    label = f"{count(new, 'Enhancement')}: pay {cost} RP?"
    question = YesNo(
        "pay", label, default=cost <= force.rp, yes="Pay now", no="Already paid", hint=_WHY_PAY
    )
    if ask.one(RENOWNED_HEROES.name, question):
        supply.spend_rp(force, cost, RENOWNED_HEROES.name, log)
    else:
        log.line(f"No RP spent here on {count(new, 'Enhancement')}.")


def _take_figures(game: Crusade, log: Log, army: ArmyList) -> None:
    force = game.roster
    limit = army.supply_limit or force.supply_limit
    rp = force.rp if army.requisition_points is None else army.requisition_points
    if not army.supply_limit and limit > game.settings.starting_supply:
        rp = min(rp, force.rp)  # The limit that RP have bought here stays, so they stay spent.
    log_change(log, None, "Supply Limit", force.supply_limit, limit)
    log_change(log, None, "RP", force.rp, min(rp, game.settings.rp_cap))
    if rp > game.settings.rp_cap:
        log.line(f"The list has {rp} RP, but the cap is {game.settings.rp_cap}.")
    force.supply_limit, force.rp = limit, min(rp, game.settings.rp_cap)


def import_list(game: Crusade, ask: Ask, log: Log) -> None:
    army = given_list(game, ask)
    if not game.roster_id:
        name = Text("name", "Order of Battle name", default=army.name)
        found(game, *ask.form("Your Crusade force", name, faction_question(army.faction)))
        log.title = f"{game.roster.name} joins"
    force = game.roster
    force.faction = force.faction or army.faction
    if not (force.units or force.battles):
        _take_figures(game, log, army)
    reading = imports.Reading[Unit](
        lambda listed: _make(game, listed),
        lambda unit: dotted(*unit.keywords, _xp(unit)),
        _correct,
        _progress,
        lambda unit, listed: _price(ask, log, unit, listed),
    )
    joining = imports.bring_in(force, ask, log, army, reading)
    note_first_characters(force, joining)
    if force.battles or not (army.supply_limit or any(unit.xp for unit in army.units)):
        _pay_for_enhancements(game, ask, log, joining)
    if force.battles and joining and any(unit.xp for unit in army.units):
        log.line("This force has fought here, so new units start without the list's progress.")
