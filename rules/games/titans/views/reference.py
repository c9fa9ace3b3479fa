"""Looking up a weapon or a data sheet. Neither needs a campaign."""

from collections.abc import Sequence

from rules.engine.sheets import Block, Sheet
from rules.engine.text import count, dotted, find, listed
from rules.games.titans.data import weapons
from rules.games.titans.data.classes import CLASSES, EngineClass, Mount, Spot
from rules.games.titans.data.tables import EFFECTS, SKILL
from rules.games.titans.data.weapons import Weapon
from rules.games.titans.roster.loadout import objection

COLOUR = 0xB3261E


def weapon_lines(weapon: Weapon) -> list[str]:
    lines = [
        dotted(str(profile), f"FP {profile.firepower}" if profile.firepower else "")
        for profile in weapon.profiles
    ]
    return lines or [weapon.figures]


def weapon_sheet(name: str, imperial: Sequence[Weapon]) -> Sheet:
    weapon = find(weapons.armoury(imperial), name, "weapon")
    carriers = [
        f"{kind.name}: {', '.join(mounts)}"
        for kind in CLASSES.values()
        if (mounts := [m.name for m in kind.mounts if not objection(kind, m, weapon)])
    ]
    small = ""
    if weapons.is_imperial(weapon):
        entered = "As a player entered them for this campaign."
        small = entered if weapon.profiles else "In a campaign, /titans profile enters them."
    blocks = [Block(lines=[*weapon_lines(weapon), weapon.rule], small=small)]
    return Sheet(weapon.name, blocks=[*blocks, Block("Fits", carriers)], colour=COLOUR)


def stat_lines(kind: EngineClass) -> list[str]:
    return [
        f"Speed {kind.speed} cm · Manoeuvre {kind.manoeuvre}",
        f"Gunnery {SKILL}+ · CC Skill {SKILL}+",
        dotted(count(kind.shields, "shield"), f"{kind.repair_dice} repair dice"),
        f"Improvised attacks: {kind.improvised}",
    ]


def location_blocks(kind: EngineClass) -> list[Block]:
    def row(spot: Spot) -> str:
        rolls = f"{spot.low}–{spot.high}" if spot.high > spot.low else str(spot.low)
        return f"{rolls}: {spot.name}, Armour {spot.armour}"

    return [Block(facing, [*map(row, spots)]) for facing, spots in kind.facings.items()]


def _mount(mount: Mount) -> str:
    bans = f"no {listed(mount.bans, 'or')}" if mount.bans else "any weapon"
    return f"{mount.name} ({mount.arc}): {listed(mount.only, 'or') or bans}"


def data_sheet(name: str) -> Sheet:
    kind = find([*CLASSES.values()], name, "engine class")
    never = f"Never a {listed(kind.bans, 'or')}." if kind.bans else ""
    blocks = [Block("Mounts", [*map(_mount, kind.mounts)], never), *location_blocks(kind)]
    small = "Where a roll could be several weapons, the closest is hit."
    return Sheet(kind.name, stat_lines(kind), blocks, small=small, colour=COLOUR)


def damage_effects() -> Sheet:
    levels = ("Superficial", "Major", "Catastrophic")
    blocks = [
        Block(part, [f"{level}: {effect}" for level, effect in zip(levels, effects, strict=True)])
        for part, effects in EFFECTS.items()
    ]
    small = "For Armour Cracked, and which margin gives which level, see your rulebook."
    return Sheet("Damage effects", blocks=blocks, small=small, colour=COLOUR)
