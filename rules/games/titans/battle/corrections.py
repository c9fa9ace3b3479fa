"""Writing an engine's damage as someone says it is. What a level causes follows that level."""

from collections.abc import Sequence
from typing import Any

from rules.common.steps import check_changed
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Pick, Question, YesNo
from rules.engine.sheets import Block
from rules.games.titans.battle import damage
from rules.games.titans.battle.in_play import any_own_sheet
from rules.games.titans.battle.marking import offer_follow_up_roll
from rules.games.titans.data.classes import Part
from rules.games.titans.data.models import DamageSheet, Engine, Titans
from rules.games.titans.data.tables import GENERATORS, HEAD, REACTOR, Level

_LEVELS = {level.label: level for level in Level}


def which_parts(engine: Engine, label: str, *, least: int = 0, when: bool = True) -> Many[Part]:
    def level(part: Part) -> str:
        return engine.damage.level(part.id).label

    return Many(f"parts/{engine.id}", label, engine.parts, least=least, when=when, describe=level)


def _shields_destroyed(ask: Ask, engine: Engine, was: Level) -> int:
    """Count the shields destroyed, and ask only where the level leaves that open."""
    level, shields = engine.damage.level(GENERATORS), engine.kind.shields
    if level not in (Level.SUPERFICIAL, Level.MAJOR):
        return shields if level is Level.CATASTROPHIC else 0
    likely = 1 if level is Level.SUPERFICIAL else None
    default = engine.damage.shields_destroyed if level is was else likely
    key, hint = f"shields/{engine.id}", "In all. Superficial destroys 1, and Major D3."
    question = Number(key, "Shields destroyed", hint=hint, high=shields, default=default)
    return ask.one(ask.name_of(engine), question)


def _rewrite(ask: Ask, engine: Engine, parts: Sequence[Part]) -> None:
    held = engine.damage
    was = {part.id: held.level(part.id) for part in parts}
    levels = {
        part.id: Pick(
            f"level/{engine.id}/{part.id}", part.name, [*_LEVELS], default=was[part.id].label
        )
        for part in parts
    }
    has_gun = HEAD in was and HEAD in engine.weapons
    repaired = YesNo(
        f"head-gun/{engine.id}",
        "Head gun lost earlier?",
        hint="To Major damage that has been repaired.",
        default=held.head_gun_lost and held.level(HEAD) < Level.MAJOR,
        when=has_gun and was[HEAD] < Level.MAJOR,
    )
    questions: list[Question[Any]] = [*levels.values(), repaired]
    ask.form(ask.name_of(engine), *questions)
    for part, question in levels.items():
        level = _LEVELS[ask[question]]
        held.write(part, level)
        if level is Level.CRACKED and part not in held.cracked:
            held.cracked = sorted({*held.cracked, part})
        elif level is Level.NONE and part in held.cracked:
            held.cracked = sorted({*held.cracked} - {part})
    if GENERATORS in was:
        held.shields_destroyed = _shields_destroyed(ask, engine, was[GENERATORS])
    if has_gun:
        held.head_gun_lost = ask[repaired] or held.level(HEAD) >= Level.MAJOR


def rewrite_lasting(ask: Ask, log: Log, engine: Engine, parts: Sequence[Part]) -> None:
    """Leave a roster's engine with the damage that lasts, and tell the player what does not."""
    _rewrite(ask, engine, parts)
    given, engine.damage = engine.damage, damage.lasting(engine.damage)
    passing = [
        f"{part.name}: {given.level(part.id).label} → {engine.damage.level(part.id).label}"
        for part in parts
        if given.level(part.id) is not engine.damage.level(part.id)
    ]
    if passing:
        log.private.append(Block(f"{log.name_of(engine)} is repaired between battles", passing))


def _follow_generators(sheet: DamageSheet, before: DamageSheet) -> None:
    """Destroy or restore the difference, so that downed shields are accounted for."""
    more = sheet.damage.shields_destroyed - before.damage.shields_destroyed
    sheet.damage.shields_destroyed = before.damage.shields_destroyed
    if more > 0:
        damage.destroy_shields(sheet, more)
    else:
        damage.restore_shields(sheet, -more)


def _follow_head(sheet: DamageSheet, before: DamageSheet) -> None:
    if before.damage.level(HEAD) >= Level.MAJOR:
        sheet.damage.head_gun_lost |= sheet.traces.gun_already_lost
    elif sheet.damage.level(HEAD) >= Level.MAJOR:
        sheet.traces.gun_already_lost = before.damage.head_gun_lost


def _follow_weapon(sheet: DamageSheet, before: DamageSheet, weapon: str) -> None:
    if sheet.damage.level(weapon) is Level.CATASTROPHIC:
        if before.damage.level(weapon) is not Level.CATASTROPHIC:
            sheet.spreading.append(weapon)
        return
    sheet.spreading = [other for other in sheet.spreading if other != weapon]
    for spread in [spread for spread in sheet.traces.spreads if spread.weapon == weapon]:
        sheet.traces.spreads.remove(spread)
        sheet.damage.write(spread.part, min(spread.without, sheet.damage.level(spread.part)))
        if spread.part == GENERATORS and spread.without is not Level.CATASTROPHIC:
            damage.restore_shields(sheet, 1)


def _log_differences(log: Log, sheet: DamageSheet, before: DamageSheet) -> None:
    engine = sheet.engine
    for part in engine.parts:
        was, now = before.damage.level(part.id), sheet.damage.level(part.id)
        if was is not now:
            log.unit(engine, f"{part.name} corrected: {was.label} → {now.label}")
    if damage.shields_text(before) != damage.shields_text(sheet):
        log.unit(engine, damage.shields_text(sheet))
    if before.damage.head_gun_lost != sheet.damage.head_gun_lost:
        log.unit(engine, "Head gun lost" if sheet.damage.head_gun_lost else "Head gun restored")
    if (before.unpowered, before.may_move) != (sheet.unpowered, sheet.may_move):
        log.unit(engine, "Reactor rolls cleared")
    if before.blast_rolled and not sheet.blast_rolled:
        log.unit(engine, "Its blast's hits are still marked, so correct those sheets too.")


def correct(game: Titans, ask: Ask, log: Log) -> None:
    """Correct a sheet, even a destroyed engine's, until this side has reported."""
    sheet = any_own_sheet(game, ask, "Correct a sheet")
    engine, before = sheet.engine, sheet.model_copy(deep=True)
    parts = ask.one(sheet.name, which_parts(engine, "Correct which locations?", least=1))
    _rewrite(ask, engine, parts)
    chosen = [part.id for part in parts]
    for part in chosen:
        damage.forget_spreads(sheet, part)
    _follow_generators(sheet, before)
    _follow_head(sheet, before)
    for weapon in filter(damage.is_weapon, chosen):
        _follow_weapon(sheet, before, weapon)
    if REACTOR in chosen or sheet.damage.level(REACTOR) < Level.SUPERFICIAL:
        sheet.unpowered, sheet.may_move = [], None
    if sheet.damage.level(REACTOR) is not Level.CATASTROPHIC:
        sheet.blast_rolled = False
    _log_differences(log, sheet, before)
    check_changed(log)

    # A kill is taken away, so the other side is called to see it.
    if before.engine.destroyed and not engine.destroyed:
        sheet.destroyed_by = ""
        log.title = f"{sheet.name} is not destroyed"
        log.pings += [seat.player for seat in game.enemies if seat.player]
    offer_follow_up_roll(log, sheet, spreads=not {*sheet.spreading} <= {*before.spreading})
