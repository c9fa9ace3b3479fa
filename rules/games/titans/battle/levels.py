"""Writing an engine's damage as someone says it is, where no history lies behind it."""

from collections.abc import Sequence

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Pick, YesNo
from rules.engine.sheets import Block
from rules.games.titans.battle import damage
from rules.games.titans.data.classes import Part
from rules.games.titans.data.models import Engine
from rules.games.titans.data.tables import GENERATORS, HEAD, Level

LEVELS = {level.label: level for level in Level}


def which_parts(engine: Engine, label: str, *, least: int = 0, when: bool = True) -> Many[Part]:
    def level(part: Part) -> str:
        return engine.damage.level(part.id).label

    return Many(f"parts/{engine.id}", label, engine.parts, least=least, when=when, describe=level)


def level_question(engine: Engine, part: Part, was: Level, *, is_wrong: bool) -> Pick[str]:
    """A level that the player has called wrong is not offered as the likely answer."""
    key = f"level/{engine.id}/{part.id}"
    if is_wrong:
        return Pick(key, f"{part.name}: what should it be?", [*LEVELS], hint=f"Now {was.label}.")
    return Pick(key, part.name, [*LEVELS], default=was.label)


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


def rewrite(ask: Ask, engine: Engine, parts: Sequence[Part], *, is_wrong: bool = False) -> None:
    held = engine.damage
    was = {part.id: held.level(part.id) for part in parts}
    levels = {p.id: level_question(engine, p, was[p.id], is_wrong=is_wrong) for p in parts}
    has_gun = HEAD in was and HEAD in engine.weapons
    repaired = YesNo(
        f"head-gun/{engine.id}",
        "Head gun lost earlier?",
        hint="To Major damage that has been repaired.",
        default=held.head_gun_lost and held.level(HEAD) < Level.MAJOR,
        when=has_gun and was[HEAD] < Level.MAJOR,
    )
    ask.form(ask.name_of(engine), *levels.values(), repaired)
    for part, question in levels.items():
        level = LEVELS[ask[question]]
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
    rewrite(ask, engine, parts)
    given, engine.damage = engine.damage, damage.lasting(engine.damage)
    passing = [
        f"{part.name}: {given.level(part.id).label} → {engine.damage.level(part.id).label}"
        for part in parts
        if given.level(part.id) is not engine.damage.level(part.id)
    ]
    if passing:
        log.private.append(Block(f"{log.name_of(engine)} is repaired between battles", passing))
