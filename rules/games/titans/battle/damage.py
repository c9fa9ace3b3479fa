"""What damage does to an engine, and what can be repaired."""

from rules.engine.ask import Ask
from rules.engine.dice import D3, Dice
from rules.engine.text import count, dotted, find
from rules.games.titans.battle.rolls import Rolls, next_rolls
from rules.games.titans.data import tables
from rules.games.titans.data.classes import Part
from rules.games.titans.data.events import Mark
from rules.games.titans.data.models import Damage, DamageSheet, Engine
from rules.games.titans.data.tables import GENERATORS, HEAD, LEGS, REACTOR, Level


def is_weapon(part: str) -> bool:
    return part not in (GENERATORS, LEGS, HEAD, REACTOR)


def effect(part: str, level: Level) -> str:
    """Say what a level does. Warclerk does not have the effect of Armour Cracked."""
    if level < Level.SUPERFICIAL:
        return ""
    return tables.EFFECTS["Weapon" if is_weapon(part) else part.title()][level - Level.SUPERFICIAL]


def inflict(sheet: DamageSheet, mark: Mark) -> str:
    """Apply one result, short of the dice that it calls for, and say what it did."""
    part, level = find(sheet.engine.parts, mark.part), mark.level
    damage, worst = sheet.damage, sheet.damage.level(part.id)
    mark.counts = True
    damage.write(part.id, max(level, worst))
    if level is Level.CRACKED and part.id not in damage.cracked:
        damage.cracked.append(part.id)
    if part.id == HEAD and level >= Level.MAJOR and HEAD in sheet.engine.weapons:
        damage.head_gun_lost = True
    # Every result on the generators destroys shields, even one milder than their worst.
    if part.id == GENERATORS and level >= Level.SUPERFICIAL:
        shields = {Level.SUPERFICIAL: 1, Level.CATASTROPHIC: sheet.engine.kind.shields}
        destroy_shields(sheet, shields.get(level, 0))
    elif Level.NONE < level < worst:
        return f"{part.name}: {level.label}, so it stays {worst.label}"
    return ", ".join(filter(None, [f"{part.name}: {level.label}", effect(part.id, level)]))


def destroy_shields(sheet: DamageSheet, number: int) -> str:
    """Downed shields go first."""
    number = min(number, sheet.shields_up + sheet.shields_down)
    sheet.damage.shields_destroyed += number
    sheet.shields_down = max(0, sheet.shields_down - number)
    return f"{count(number, 'shield')} destroyed"


def spreads(mark: Mark) -> bool:
    return is_weapon(mark.part) and mark.level is Level.CATASTROPHIC


def roll_spread(rolls: Rolls, sheet: DamageSheet, weapon: str) -> Mark:
    """A Catastrophic weapon does Superficial damage to one other location, rolled evenly."""
    others = [part for part in sheet.engine.parts if part.id != weapon]
    die, label = Dice(sides=len(others)), f"{sheet.name} · Other location"
    (face,) = rolls.dice("spread", die, label, read=lambda faces: others[faces[0] - 1].name)
    return Mark(part=others[face - 1].id, level=Level.SUPERFICIAL)


def follow_up(ask: Ask, sheet: DamageSheet, mark: Mark, rolls: Rolls | None = None) -> list[str]:
    """Apply the dice that a result calls for. One by hand has no `rolls`, so its spread waits."""
    if mark.part == GENERATORS and mark.level is Level.MAJOR:
        if not mark.d3:
            rolls = rolls or next_rolls(ask, sheet, GENERATORS)
            (mark.d3,) = rolls.dice("generators", D3, f"{sheet.name} · Shields destroyed")
        return [destroy_shields(sheet, mark.d3)]
    if not spreads(mark):
        return []
    if rolls and not mark.spread:
        mark.spread = roll_spread(rolls, sheet, mark.part)
    if mark.spread:
        return [f"It spreads. {inflict(sheet, mark.spread)}", *follow_up(ask, sheet, mark.spread)]
    if mark.part not in sheet.spreading:
        sheet.spreading.append(mark.part)
    return []


def repairs_needed(damage: Damage, part: str) -> int:
    """How many repairs a part can take: two for a Major head or reactor."""
    level = damage.level(part)
    if level is Level.MAJOR and part in (HEAD, REACTOR):
        return 2
    if level is Level.SUPERFICIAL and part != GENERATORS:
        return 1
    return 0


def can_repair(sheet: DamageSheet) -> bool:
    damaged = (repairs_needed(sheet.damage, part.id) for part in sheet.engine.parts)
    return bool(sheet.shields_down) or any(damaged)


def _repaired(damage: Damage, part: str) -> Level:
    return Level.CRACKED if part in damage.cracked else Level.NONE


def repair(sheet: DamageSheet, part: Part) -> str:
    damage, before = sheet.damage, sheet.damage.level(part.id)
    after = Level.SUPERFICIAL if before is Level.MAJOR else _repaired(damage, part.id)
    damage.write(part.id, after)
    if part.id == REACTOR:
        sheet.may_move = None
        sheet.unpowered = sheet.unpowered if after is Level.SUPERFICIAL else []
    return f"{part.name} repaired: {before.label} → {after.label}"


def lasting(damage: Damage) -> Damage:
    """What a surviving engine keeps when everything repairable has been repaired."""
    kept = damage.model_copy(deep=True)
    for part, level in damage.levels.items():
        if repairs_needed(damage, part) or part in (HEAD, REACTOR):
            kept.write(part, _repaired(damage, part))
        elif part == LEGS:
            # Its owner says that it survived, whatever the sheet shows.
            kept.write(part, min(level, Level.MAJOR))
    return kept


def summary(engine: Engine) -> list[str]:
    damage = engine.damage
    lines = [f"{p.name}: {damage.level(p.id).label}" for p in engine.parts if damage.level(p.id)]
    if damage.shields_destroyed:
        lines.append(f"{count(damage.shields_destroyed, 'shield')} destroyed")
    if damage.head_gun_lost:
        lines.append("Head gun lost")
    return lines


def speed(sheet: DamageSheet) -> int:
    """Speed is in cm. Damaged legs cost the same at either level, and only once."""
    if sheet.damage.level(HEAD) >= Level.SUPERFICIAL or sheet.may_move is False:
        return 0
    if sheet.damage.level(LEGS) >= Level.SUPERFICIAL:
        return sheet.engine.kind.speed - tables.DAMAGED_LEGS_CM
    return sheet.engine.kind.speed


def may_shoot(sheet: DamageSheet) -> bool:
    return sheet.damage.level(HEAD) < Level.MAJOR


def weapon_lost(sheet: DamageSheet, mount: str) -> bool:
    """Whether a weapon is out for the rest of the battle."""
    if mount == HEAD:
        return sheet.damage.head_gun_lost
    return sheet.damage.level(mount) >= Level.MAJOR


def shields_text(sheet: DamageSheet) -> str:
    down, destroyed = sheet.shields_down, sheet.damage.shields_destroyed
    return dotted(
        f"Shields {sheet.shields_up} up",
        f"{down} down" if down else "",
        f"{destroyed} lost" if destroyed else "",
    )
