"""The Chaos armoury, and the Imperial weapons that the data sheets name."""

import re
from collections.abc import Sequence

from rules.engine.stored import Model
from rules.engine.text import dotted, fold, signed

HAVOC_RACK, HELLSTRIKE, ENERGY_WHIP = "Havoc Rack", "Hellstrike Cannon", "Energy Whip"


class Profile(Model):
    """The figures of a gun, or of a close combat weapon if it has a Swiftness."""

    accuracy: int
    dice: str
    """Rate of fire or Attacks: a number, or dice such as D6."""
    strength: int
    range_cm: str = ""
    firepower: str = ""
    swiftness: int | None = None

    @property
    def close_combat(self) -> bool:
        return self.swiftness is not None

    def __str__(self) -> str:
        return dotted(
            f"Swiftness {self.swiftness}" if self.close_combat else f"{self.range_cm} cm",
            f"Acc {signed(self.accuracy)}" if self.accuracy else "",
            f"{'Attacks' if self.close_combat else 'RoF'} {self.dice}",
            f"Str {self.strength}",
        )


class Weapon(Model):
    name: str
    profiles: list[Profile] = []
    """An Imperial weapon has no profile until a player enters its figures."""
    close_combat: bool = False
    """Whether the mount restrictions count it as a close combat weapon."""
    rule: str = ""

    @property
    def id(self) -> str:
        return self.name

    @property
    def figures(self) -> str:
        return " / ".join(map(str, self.profiles)) or "Imperial: figures not entered yet"


def _gun(
    name: str, cm: str, firepower: str, accuracy: int, rof: str, strength: int, rule: str = ""
) -> Weapon:
    gun = Profile(range_cm=cm, firepower=firepower, accuracy=accuracy, dice=rof, strength=strength)
    return Weapon(name=name, profiles=[gun], rule=rule)


def _melee(
    name: str, swiftness: int, accuracy: int, attacks: str, strength: int, rule: str = ""
) -> Weapon:
    blow = Profile(swiftness=swiftness, accuracy=accuracy, dice=attacks, strength=strength)
    return Weapon(name=name, profiles=[blow], close_combat=True, rule=rule)


_DOOMFIST = _melee("Doomfist", 3, 0, "2", 7, "Shoots and fights from one mount.")
_DOOMFIST.profiles[:0] = _gun("Doomfist", "30", "6", 0, "6", 6).profiles

# fmt: off
MOUNTABLE = (
    _gun("Doom Burner", "45", "Death Ray", 0, "1", 8),
    _gun("Death Storm", "45", "8", 0, "6", 5),
    _gun(HELLSTRIKE, "60", "Mega Cannon", 0, "1", 7,
         "Past the shields, a hit is at least Armour Cracked."),
    _gun(HAVOC_RACK, "60", "Heavy Barrage", -1, "1–6", 6,
         "Six missiles a game. A salvo is one roll to hit, at +1 Strength for each extra missile."),
    _gun("Castigator Cannon", "60", "6", 0, "1", 6),
    _gun("Quake Cannon", "90", "Mega Cannon", 0, "1", 7),
    _DOOMFIST,
    _melee("Hellblades", 6, 0, "2", 6),
    _melee("Hellslicer", 5, 0, "1", 7),
    _melee(ENERGY_WHIP, 2, -1, "3", 6,
           "Any natural 6 to hit drops D3 shields. What is left over adds Strength to the hits "
           "that were not 6s."),
)
BUILT_IN = (
    _gun("Battlehead", "30", "4", 0, "4", 5, "Follows the head's damage."),
    _gun("Cannon Tail", "30", "4", -1, "3", 5, "No use in close combat."),
    _melee("Close Combat Tail", 3, -1, "1", 7),
    _gun("Torso Battery", "30", "4", 0, "2", 4),
    _gun("Head Battery", "30", "2", 0, "1", 4, "Follows the head's damage."),
    _gun("Tower Battery", "45", "8", 0, "4", 5),
    _gun("Plague Cannon", "30–90", "Heavy Barrage", -1, "D6", 5,
         "Rolls its rate of fire. No target under 30 cm."),
)
"""These fit only a mount that names them."""
IMPERIAL = (
    *(Weapon(name=name) for name in (
        "Gatling Blaster", "Laser Blaster", "Melta-cannon", "Volcano Cannon", "Plasma Destructor",
        "Support Missile",
    )),
    *(Weapon(name=name, close_combat=True) for name in ("Chainfist", "Powerfist", "Wrecker Ball")),
)
# fmt: on


def armoury(entered: Sequence[Weapon] = ()) -> list[Weapon]:
    """Every weapon, with the Imperial profiles that a campaign's players have entered."""
    return list({w.name: w for w in (*MOUNTABLE, *BUILT_IN, *IMPERIAL, *entered)}.values())


def spelling(name: str) -> re.Pattern[str]:
    """Matches a folded name as whole words, wherever spaces and hyphens are put or left out."""
    letters = r"[\W_]*".join(filter(str.isalnum, fold(name)))
    return re.compile(rf"(?<![^\W_]){letters}s?(?![^\W_])")


def named(name: str, entered: Sequence[Weapon] = ()) -> Weapon:
    """The weapon of this name, or else the listed one that it spells, or one without figures."""
    wanted, known = fold(name), armoury(entered)
    exact = (weapon for weapon in known if fold(weapon.name) == wanted)
    listed = {weapon.name for weapon in armoury()}
    spelt = (w for w in known if w.name in listed and spelling(w.name).fullmatch(wanted))
    return next(exact, None) or next(spelt, None) or Weapon(name=name)


def is_imperial(weapon: Weapon) -> bool:
    return all(weapon.name != printed.name for printed in (*MOUNTABLE, *BUILT_IN))
