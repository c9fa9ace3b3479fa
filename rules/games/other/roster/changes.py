"""An army is a name and, if its player likes, a list of units."""

from rules.common.editing import edit_fields
from rules.common.steps import check_room, log_change, pick_unit, reason, roster_name
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import typed_names
from rules.games.other.data.models import Army, Other, Unit
from rules.lists.bounds import LARGEST_NUMBER


def create(game: Other, ask: Ask, log: Log) -> None:
    army = game.enrol(Army(name=ask.one("Your army", roster_name(game))))
    log.line(f"{army.name} takes the field.")
    log.offers += [Button("Add units", do("add")), Button("Paste a list", do("import"))]


def settle(game: Other, log: Log) -> None:
    """An army from an export has no rules to be held to."""
    log.summary = game.roster.totals


def add(game: Other, ask: Ask, log: Log) -> None:
    army = game.roster
    typed = Text("units", "Units", hint="One a line", lines=True, limit=limits.PASTE)
    names = typed_names(ask.one("Add units", typed))
    if not names:
        raise Refusal("That names no unit, so type one on each line.")
    check_room(len(army.units), len(names))
    for name in names:
        army.units.append(Unit(id=army.new_id(), name=name))
        log.line(name, "Joining")


def edit(game: Other, ask: Ask, log: Log) -> None:
    unit = pick_unit(game, ask, "Edit a unit", game.roster.units)
    name = Text("name", "Name", default=unit.name)
    note = Text("note", "Note", default=unit.note, optional=True, lines=True, limit=limits.NOTE)
    points = Number("points", "Points", high=LARGEST_NUMBER, default=unit.points)
    edit_fields(ask, log, "Edit a unit", unit, unit, name, points, note)


def remove(game: Other, ask: Ask, log: Log) -> None:
    unit = pick_unit(game, ask, "Remove a unit", game.roster.units)
    game.roster.units.remove(unit)
    log.unit(unit, "Leaves the army.")


def adjust(game: Other, ask: Ask, log: Log) -> None:
    """Names and points are all that there is to correct."""
    if game.subject:
        edit(game, ask, log)
        return
    army = game.roster
    name, _ = ask.form("Adjust", Text("name", "Army name", default=army.name), reason())
    log_change(log, None, "Army name", army.name, name)
    army.name = name
