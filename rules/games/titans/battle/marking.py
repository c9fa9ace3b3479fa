"""Marking a damage sheet by hand, for dice that were rolled at the table."""

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import find
from rules.games.titans.battle import damage, history
from rules.games.titans.battle.in_play import any_own_sheet, detail_named, own_sheet
from rules.games.titans.battle.offers import in_private, offer_next, offer_spread
from rules.games.titans.battle.rolls import next_rolls
from rules.games.titans.data.classes import Part
from rules.games.titans.data.events import Mark, Repair, ShieldTap, marks_in
from rules.games.titans.data.models import DamageSheet, Titans
from rules.games.titans.data.tables import GENERATORS, HAVOC_MISSILES, Level

_REPAIRED = Option("repaired", "Repaired")


def _results(sheet: DamageSheet, part: Part) -> list[Option]:
    """The D3 of Major generators is part of the answer, so that every mark is two steps."""
    options = []
    for level in Level:
        if part.id == GENERATORS and level is Level.MAJOR:
            options += [Option(f"major/{d3}", f"Major, D3 of {d3}") for d3 in (1, 2, 3)]
            options.append(Option("major", "Major, roll the D3 for me"))
        elif level:
            options.append(Option(level.name.lower(), level.label))
    if damage.repairs_needed(sheet.damage, part.id):
        options.append(_REPAIRED)
    return options


def mark(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Mark damage")
    part = find(sheet.engine.parts, detail_named(game), "location")
    now = sheet.damage.level(part.id)
    effects = [f"{level.label}: {e}" for level in Level if (e := damage.effect(part.id, level))]
    hint = f"Now {now.label}. It keeps its worst level: Correct erases a wrong mark." if now else ""
    question = Pick("level", "What level?", _results(sheet, part), hint=hint)
    result = ask.one(sheet.name, question, intro=[Block(part.name, effects)])
    log.title = "Marked"
    if result is _REPAIRED:
        history.happen(game, ask, log, sheet, Repair(chosen=[part.id]))
    else:
        name, _, d3 = result.id.partition("/")
        marked = Mark(part=part.id, level=Level[name.upper()], d3=int(d3 or 0))
        history.happen(game, ask, log, sheet, marked)
        if damage.spreads(marked):
            offer_spread(log, sheet)
    if sheet.engine.destroyed:
        history.announce_fate(game, log, sheet)
    offer_next(game, log)


def spread(game: Titans, ask: Ask, log: Log) -> None:
    """Roll where the damage spreads from a weapon that was marked Catastrophic by hand."""
    sheet = any_own_sheet(game, ask, "Other location")
    if not sheet.spreading or sheet.engine.destroyed:
        raise Refusal("Damage spreads once from a Catastrophic weapon, so there is none to roll.")
    start, weapon = history.start_of(sheet), sheet.spreading[-1]
    rolled = damage.roll_spread(next_rolls(ask, sheet, "spread"), sheet, weapon)
    log.unit(sheet.engine, f"It spreads. {damage.inflict(sheet, rolled)}")
    # It belongs to the moment of the weapon's mark, whatever has happened since.
    marks = (mark for event in sheet.history for mark in marks_in(event) if mark.counts)
    if waiting := [m for m in marks if m.part == weapon and damage.spreads(m) and not m.spread]:
        waiting[-1].spread = rolled
    else:
        start.spreading.remove(weapon)
        sheet.history.insert(0, rolled)
    history.work_out_again(game, ask, log, sheet)
    offer_next(game, log)


def shield(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Shields")
    up = detail_named(game) == "+"
    if up and not sheet.shields_down:
        raise Refusal(
            f"Only a downed shield comes back and {sheet.name} has none, "
            "so use Correct if one was destroyed by mistake."
        )
    if not up and not sheet.shields_up:
        raise Refusal(f"{sheet.name} has no shield up, so mark the hit on a location.")
    history.happen(game, ask, log, sheet, ShieldTap(up=up))
    log.then = in_private(sheet)


def missile(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Missiles")
    if not sheet.has_havoc_rack:
        raise Refusal(
            f"Only a Havoc Rack counts missiles, so there is none to mark on {sheet.name}."
        )
    sheet.missiles += 1 if detail_named(game) == "+" else -1
    if sheet.missiles < 0:
        raise Refusal(f"All {HAVOC_MISSILES} Havoc missiles are fired, so use another weapon.")
    if sheet.missiles > HAVOC_MISSILES:
        raise Refusal(
            f"A Havoc Rack holds {HAVOC_MISSILES} missiles, so there is none to put back."
        )
    log.unit(sheet.engine, f"Missiles left: {sheet.missiles}")
    log.then = in_private(sheet)
