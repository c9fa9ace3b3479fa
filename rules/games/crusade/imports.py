"""An army list as an Order of Battle, with any Crusade progress that it carries."""

from collections.abc import Sequence

from rules.common.forces import imports, supply
from rules.common.forces.review import Reading, SupplyOffer
from rules.common.importing import given_list
from rules.common.steps import log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Text
from rules.engine.tables import Row, Table
from rules.engine.text import count, dotted, fold
from rules.games.crusade import listed_enhancements, tables
from rules.games.crusade.honours import relic_of
from rules.games.crusade.models import BattleHonour, Crusade, Enhancement, Unit
from rules.games.crusade.requisitions import SUPPLY
from rules.games.crusade.roster import (
    faction_question,
    found,
    keywords_question,
    note_first_characters,
)
from rules.lists import ArmyList, ListedHonour, ListedUnit

_TRAITS = (tables.GENERAL_TRAITS, *tables.TRAITS.values())


def _row(game: Crusade, name: str, *sources: Table) -> Row:
    """The campaign's entry of this name, which knows the effect, or else the bare name."""
    rows = (row for table in sources for row in game.table(table).rows)
    return next((row for row in rows if fold(row.name) == fold(name)), Row(name=name))


def _tier(game: Crusade, entry: ListedHonour) -> str:
    """Empty unless it is a relic. A spreadsheet gives every honour as a trait."""

    def is_in(table: Table) -> bool:
        return any(fold(row.name) == fold(entry.name) for row in game.table(table).rows)

    known = next((tier for tier, table in tables.RELICS.items() if is_in(table)), "")
    if entry.kind == "relic":
        return entry.tier or known or "Artificer"
    return known if entry.kind == "trait" and not any(map(is_in, _TRAITS)) else ""


def _carry_over(game: Crusade, unit: Unit, listed: ListedUnit) -> None:
    unit.xp, unit.kills, unit.battles = listed.xp, listed.kills, listed.battles_played
    unit.scars = [_row(game, scar, tables.BATTLE_SCARS) for scar in listed.scars]
    for entry in listed.honours:
        if tier := _tier(game, entry):
            honour = relic_of(game, unit, _row(game, entry.name, *tables.RELICS.values()), tier)
        elif entry.kind == "trait":
            row = _row(game, entry.name, *_TRAITS)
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
    if limit > force.supply_limit:
        log.news(f"Its list brings a Supply Limit of {limit:,}")
    force.supply_limit, force.rp = limit, min(rp, game.settings.rp_cap)


def import_list(game: Crusade, ask: Ask, log: Log) -> None:
    army = given_list(game, ask, of="40k")
    if not game.roster_id:
        name = Text("name", "Order of Battle name", default=army.name)
        found(game, *ask.form("Your Crusade force", name, faction_question(army.faction)))
        log.title = f"{game.name_of(game.roster)} joins"
    force = game.roster
    force.faction = force.faction or army.faction
    if not (force.units or force.battles):
        _take_figures(game, log, army)
    reading = Reading[Unit](
        make=lambda listed: _make(game, listed),
        describe=lambda unit: dotted(*unit.keywords, _xp(unit)),
        correct=_correct,
        progress=_progress,
        price=lambda unit, listed: listed_enhancements.price(ask, log, unit, listed),
        supply=SupplyOffer(
            tables.SUPPLY_INCREASE, lambda rp: supply.spend_rp(force, rp, SUPPLY.name, log)
        ),
    )
    proposal = imports.propose(force, log, army, reading)
    has_progress = any(unit.xp for unit in army.units)
    earned_elsewhere = not force.battles and (army.supply_limit or has_progress)
    decided = {} if earned_elsewhere else listed_enhancements.decide(game, ask, log, proposal.new)
    imports.bring_in(game, ask, log, proposal, reading)
    note_first_characters(force, proposal.joining)
    listed_enhancements.settle(game, log, proposal.joining, decided)
    if force.battles and proposal.joining and has_progress:
        log.line("This force has fought here, so new units start without the list's progress.")
    imports.sum_up(log, force)
