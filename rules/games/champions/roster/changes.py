"""Founding and changing a Company."""

from rules.common.editing import edit_fields
from rules.common.steps import log_change, once_each, pick_unit, reason, roster_name
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Text, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.tables import Row
from rules.engine.text import count, listed, signed, typed_names
from rules.games.champions.data import tables
from rules.games.champions.data.models import Champions, Company, Unit


def _check_size(units: int) -> None:
    if not 1 <= units <= tables.MOST_UNITS:
        raise Refusal(
            f"A Company is a Champion and 1 to {tables.MOST_UNITS} units, so keep within that."
        )


def create(game: Champions, ask: Ask, log: Log) -> None:
    name, champion, typed = ask.form(
        "Your Company",
        roster_name(game),
        Text("champion", "Champion"),
        Text("units", "Units", hint="One a line, usually three.", lines=True, limit=limits.NOTE),
    )
    names = typed_names(typed)
    _check_size(len(names))
    company = game.enrol(Company(name=name))
    company.units.append(Unit(id=company.new_id(), name=champion, champion=True))
    company.units += [Unit(id=company.new_id(), name=unit) for unit in names]
    log.summary = f"{champion} and {count(len(names), 'unit')}"
    log.line(f"{champion} (Champion)")
    for unit in names:
        log.line(unit)
    log.offers.append(Button("Roll Secret Mission", do("secret-mission")))


def add(game: Champions, ask: Ask, log: Log) -> None:
    company = game.roster
    _check_size(len(company.units))
    unit = Unit(id=company.new_id(), name=ask.one("Add a unit", Text("name", "Unit name")))
    company.units.append(unit)
    log.unit(unit, "Joins the Company.")


def edit(game: Champions, ask: Ask, log: Log) -> None:
    unit = pick_unit(game, ask, "Edit a unit", game.roster.units)
    edit_fields(ask, log, "Edit a unit", unit, unit, Text("name", "Name", default=unit.name))


def remove(game: Champions, ask: Ask, log: Log) -> None:
    company = game.roster
    unit = pick_unit(game, ask, "Remove a unit", company.units)
    if unit.champion:
        raise Refusal("A Company needs its Champion, so rename them with /roster edit instead.")
    _check_size(len(company.units) - 2)
    company.units.remove(unit)
    log.unit(unit, f"Leaves the Company, with {unit.honours} BH.")


def grant_honours(game: Champions, amount: int, log: Log) -> None:
    champion = game.roster.champion
    champion.honours += amount
    log.award(champion, "Granted", amount)
    log.unit(champion, f"{signed(amount)} BH, now {champion.honours}")


def adjust(game: Champions, ask: Ask, log: Log) -> None:
    """An organiser's correction of anything that a unit has."""
    company = game.roster
    unit = pick_unit(game, ask, "Adjust", company.units)
    # What was granted from an earlier version of a table stays on offer.
    damages = once_each(filter(None, [*game.table(tables.BATTLE_DAMAGE).rows, unit.damage]))
    orders = once_each([*game.table(tables.FACTION_ORDERS).rows, *company.orders])
    skills = once_each([*game.table(tables.SKILLS).rows, *unit.skills])
    honours, damage, known, change_skills, why = ask.form(
        game.name_of(unit),
        Number("honours", "Battle Honours", high=9_999, default=unit.honours),
        Maybe("damage", "Battle Damage", damages, default=unit.damage),
        Many("orders", "Faction Orders", orders, default=company.orders, when=unit.champion),
        YesNo("skills", "Change its skills too?", default=False),
        reason(),
    )
    best = tables.BEST_SKILL
    questions = [
        Number(f"skill/{s.id}", s.name, high=best, default=unit.level(s), when=change_skills)
        for s in skills
    ]
    levels = ask.form(f"{game.name_of(unit)}: skills", *questions)
    log_change(log, unit, "Battle Honours", unit.honours, honours)
    if honours != unit.honours:
        log.award(unit, "Adjusted", honours - unit.honours, [why])
        unit.honours = honours
    log_change(log, unit, "Battle Damage", unit.damage and unit.damage.name, damage and damage.name)
    log_change(log, unit, "Faction Orders", _names(company.orders), _names(known))
    for skill, level in zip(skills, levels, strict=True):
        log_change(log, unit, skill.name, unit.level(skill), level)
    # What is taken away is owed again if the unit's Battle Honours still earn it.
    unit.upgrades_taken += sum(levels) - len(unit.skills) + len(known) - len(company.orders)
    unit.skills = [s for s, level in zip(skills, levels, strict=True) for _ in range(level)]
    unit.damage, company.orders = damage, known


def _names(rows: list[Row]) -> str:
    return listed(sorted(row.name for row in rows))
