"""An army list as names and points, for the first time or as a points update."""

from rules.common.import_matching import match
from rules.common.importing import NOT_BROUGHT_IN, UNCHANGED, given_list, total_check
from rules.common.steps import check_room, log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import count, dotted
from rules.games.other.data.models import Army, Other, Unit
from rules.lists import ListedUnit


def import_list(game: Other, ask: Ask, log: Log) -> None:
    listed = given_list(game, ask)
    if not game.roster_id:
        game.enrol(Army(name=ask.one("Your army", Text("name", "Army name", default=listed.name))))
        log.title = f"{game.name_of(game.roster)} joins"
    army = game.roster
    pairs = match(army.units, listed.units)
    for at, unit in pairs.items():
        log_change(log, unit, "Points", unit.points, listed.units[at].points)
        _update(unit, listed.units[at])
    _drop(ask, log, army, [unit for unit in army.units if unit not in pairs.values()])
    new = [entry for at, entry in enumerate(listed.units) if at not in pairs]
    check_room(len(army.units), len(new))
    for entry in new:
        _join(log, army, entry)
    if not log.notes:
        raise Refusal(UNCHANGED)
    log.summary = army.totals
    log.line(dotted(count(len(listed.units), "unit"), f"{listed.points:,} pts"), "The list")
    log.line(total_check(listed), "The list")
    log.line(army.totals, "The army")
    for unread in listed.unread:
        log.line(unread, NOT_BROUGHT_IN)


def _update(unit: Unit, listed: ListedUnit) -> None:
    unit.points, unit.models = listed.points, listed.models or 0
    if listed.names_its_datasheet or not unit.datasheet:
        unit.datasheet = listed.name


def _drop(ask: Ask, log: Log, army: Army, unlisted: list[Unit]) -> None:
    question = Many("drop", "Do any of these leave?", unlisted, none="Keep them all")
    intro = [Block(lines=[dotted(ask.name_of(unit), unit.cost) for unit in unlisted])]
    for unit in ask.one("Not in the list", question, intro=intro):
        log.unit(unit, "Leaves the army.")
        army.units.remove(unit)


def _join(log: Log, army: Army, listed: ListedUnit) -> None:
    unit = Unit(id=army.new_id(listed.name), name=listed.custom_name or listed.name)
    _update(unit, listed)
    army.units.append(unit)
    log.line(dotted(unit.name, unit.cost), "New units")
