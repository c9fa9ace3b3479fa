"""Marking a damage sheet by hand, for dice that were rolled at the table."""

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import find
from rules.games.titans.battle import damage
from rules.games.titans.battle.in_play import (
    SheetSubject,
    any_own_sheet,
    blast_button,
    offer_next,
    own_sheet,
)
from rules.games.titans.battle.rolls import next_rolls
from rules.games.titans.data.classes import Part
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


def offer_follow_up_roll(log: Log, sheet: DamageSheet, *, spreads: bool) -> None:
    """Offer the blast or the spread that a level written by hand calls for."""
    if sheet.blast_due:
        log.offers.append(blast_button(sheet))
    elif spreads and not sheet.engine.destroyed:
        hint = "Its damage spreads. Roll that location here, or mark it yourself."
        log.private.append(Block(lines=[hint]))
        log.offers.append(Button("Roll the location", do("spread", sheet.engine.id), "primary"))


def mark(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Mark damage")
    parts = sheet.engine.parts
    if detail := SheetSubject.parse(game.subject).detail:
        part = find(parts, detail, "location")
    else:
        part = ask.one(sheet.name, Pick("part", "Which location?", parts))
    now = sheet.damage.level(part.id)
    effects = [f"{level.label}: {e}" for level in Level if (e := damage.effect(part.id, level))]
    hint = f"Now {now.label}. It keeps its worst level: Correct erases a wrong mark." if now else ""
    question = Pick("level", "What level?", _results(sheet, part), hint=hint)
    result = ask.one(sheet.name, question, intro=[Block(part.name, effects)])
    log.title = "Marked"
    if result is _REPAIRED:
        log.unit(sheet.engine, damage.repair(sheet, part))
        return
    name, _, d3 = result.id.partition("/")
    level = Level[name.upper()]
    log.unit(sheet.engine, damage.inflict(sheet, part, level))
    if d3:
        log.unit(sheet.engine, damage.destroy_shields(sheet, int(d3)))
    elif part.id == GENERATORS and level is Level.MAJOR:
        rolls = next_rolls(ask, sheet, GENERATORS)
        log.unit(sheet.engine, damage.roll_generators(rolls, sheet))
    spreads = damage.is_weapon(part.id) and level is Level.CATASTROPHIC
    if spreads and part.id not in sheet.spreading:
        sheet.spreading.append(part.id)
    offer_follow_up_roll(log, sheet, spreads=spreads)


def spread(game: Titans, ask: Ask, log: Log) -> None:
    """Roll where the damage spreads from a weapon that was marked Catastrophic by hand."""
    sheet = any_own_sheet(game, ask, "Other location")
    if not sheet.spreading or sheet.engine.destroyed:
        raise Refusal("Damage spreads once from a Catastrophic weapon, so there is none to roll.")
    rolls = next_rolls(ask, sheet, "spread")
    log.unit(sheet.engine, damage.roll_spread(rolls, sheet, sheet.spreading.pop()))
    offer_next(game, log, sheet)


def _gains(game: Titans, ask: Ask, sheet: DamageSheet, label: str, plus: str, minus: str) -> bool:
    if detail := SheetSubject.parse(game.subject).detail:
        return detail == "+"
    return ask.one(sheet.name, YesNo("gain", label, yes=plus, no=minus))


def shield(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Shields")
    if _gains(game, ask, sheet, "One shield", "Comes up", "Goes down"):
        if not sheet.shields_down:
            raise Refusal(
                f"Only a downed shield comes back and {sheet.name} has none, "
                "so use Correct if one was destroyed by mistake."
            )
        sheet.shields_down -= 1
    elif sheet.shields_up:
        sheet.shields_down += 1
    else:
        raise Refusal(f"{sheet.name} has no shield up, so mark the hit on a location.")
    log.unit(sheet.engine, damage.shields_text(sheet))


def missile(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Missiles")
    if not sheet.has_havoc_rack:
        raise Refusal(
            f"Only a Havoc Rack counts missiles, so there is none to mark on {sheet.name}."
        )
    sheet.missiles += 1 if _gains(game, ask, sheet, "One missile", "Put back", "Fired") else -1
    if sheet.missiles < 0:
        raise Refusal(f"All {HAVOC_MISSILES} Havoc missiles are fired, so use another weapon.")
    if sheet.missiles > HAVOC_MISSILES:
        raise Refusal(
            f"A Havoc Rack holds {HAVOC_MISSILES} missiles, so there is none to put back."
        )
    log.unit(sheet.engine, f"Missiles left: {sheet.missiles}")
