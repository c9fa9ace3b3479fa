"""The ways an engine can attack, and what stands in the way of each right now."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.titans.battle import damage
from rules.games.titans.data import weapons
from rules.games.titans.data.models import DamageSheet
from rules.games.titans.data.tables import HEAD, Level
from rules.games.titans.data.weapons import HAVOC_RACK, Profile, Weapon

IMPROVISED = "improvised"


@dataclass(frozen=True, slots=True)
class WeaponMode:
    """One profile of one mounted weapon, so a Doomfist is two."""

    id: str
    name: str
    mount: str
    weapon: Weapon
    profile: Profile | None

    @property
    def close_combat(self) -> bool:
        return self.profile.close_combat if self.profile else self.weapon.close_combat


def modes_of(sheet: DamageSheet, imperial: Sequence[Weapon]) -> list[WeaponMode]:
    found = []
    for mount in sheet.engine.mounts:
        weapon = weapons.named(sheet.engine.weapons[mount.id], imperial)
        name = f"{mount.short}: {weapon.name}"
        first = next(iter(weapon.profiles), None)
        found.append(WeaponMode(mount.id, name, mount.id, weapon, first))
        for profile in weapon.profiles[1:]:
            in_melee = f"{name}, close combat"
            found.append(WeaponMode(f"{mount.id}+cc", in_melee, mount.id, weapon, profile))
    bare_hands = Weapon(name="Improvised attacks", close_combat=True)
    return [*found, WeaponMode(IMPROVISED, bare_hands.name, "", bare_hands, None)]


def figures(sheet: DamageSheet, mode: WeaponMode) -> str:
    if mode.id == IMPROVISED:
        return f"Attacks {sheet.engine.kind.improvised} · you give the Strength"
    return str(mode.profile or mode.weapon.figures)


@dataclass(frozen=True, slots=True)
class Hindrance:
    word: str
    """The word is what the damage sheet shows."""
    refusal: str


def hindrance(sheet: DamageSheet, mode: WeaponMode) -> Hindrance | None:
    name = f"The {mode.weapon.name}"
    if damage.weapon_lost(sheet, mode.mount):
        return Hindrance("lost", f"{name} is out for the battle, so use another weapon.")
    if sheet.damage.level(mode.mount) is Level.SUPERFICIAL:
        where = "head" if mode.mount == HEAD else "weapon"
        refusal = f"{name} is out while the {where} is damaged, so repair that first."
        return Hindrance(f"{where} damage", refusal)
    if mode.weapon.name == HAVOC_RACK and not sheet.missiles:
        return Hindrance("empty", f"{name} has no missiles left, so use another weapon.")
    if not (mode.close_combat or damage.may_shoot(sheet)):
        refusal = "Major head damage stops all shooting, so repair the head first."
        return Hindrance("head damage", refusal)
    if mode.mount in sheet.unpowered:
        return Hindrance("no power", f"{name} failed its reactor roll, so roll again next turn.")
    return None
