"""Writing an engine's damage exactly as someone says it is, with none of a result's effects."""

from collections.abc import Sequence
from typing import Any

from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Pick, Question, YesNo
from rules.games.titans.classes import Part
from rules.games.titans.models import Engine
from rules.games.titans.tables import GENERATORS, HEAD, Level

_LEVELS = {level.label: level for level in Level}


def which_parts(engine: Engine, label: str, *, least: int = 0, when: bool = True) -> Many[Part]:
    return Many(
        f"parts/{engine.id}",
        label,
        engine.parts,
        least=least,
        when=when,
        describe=lambda part: engine.damage.level(part.id).label,
    )


def rewrite(ask: Ask, engine: Engine, parts: Sequence[Part]) -> None:
    damage, chosen = engine.damage, [part.id for part in parts]
    levels = {
        part.id: Pick(
            f"level/{engine.id}/{part.id}",
            part.name,
            [*_LEVELS],
            default=damage.level(part.id).label,
        )
        for part in parts
    }
    shields = Number(
        f"shields/{engine.id}",
        "Shields destroyed",
        high=engine.kind.shields,
        default=damage.shields_destroyed,
        when=GENERATORS in chosen,
    )
    head_gun = YesNo(
        f"head-gun/{engine.id}",
        "Head gun lost?",
        hint="It is after Major damage, even once that is repaired.",
        default=damage.head_gun_lost,
        when=HEAD in chosen and HEAD in engine.weapons,
    )
    questions: list[Question[Any]] = [*levels.values(), shields, head_gun]
    ask.form(engine.name, *questions)
    for part, question in levels.items():
        level = _LEVELS[ask[question]]
        damage.write(part, level)
        if level <= Level.CRACKED and bool(level) != (part in damage.cracked):
            damage.cracked = sorted({*damage.cracked} ^ {part})
    damage.shields_destroyed = ask[shields]
    shot_away = HEAD in engine.weapons and damage.level(HEAD) >= Level.MAJOR
    damage.head_gun_lost = ask[head_gun] or shot_away
