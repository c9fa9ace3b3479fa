"""What can be bought, at costs that a player can always overwrite."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement


@dataclass(frozen=True, slots=True)
class _Item:
    name: str

    @property
    def id(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Gear(_Item):
    cost: int


@dataclass(frozen=True, slots=True)
class BannerType(_Item):
    scale: int
    fewest: int
    most: int
    leader_cost: int
    other_cost: int
    arms: Sequence[Gear] = ()
    """Each Knight takes exactly one, where there are any."""
    options: Sequence[Gear] = ()


@dataclass(frozen=True, slots=True)
class TitanClass(_Item):
    hull: int
    scale: int
    mounts: dict[str, Sequence[Gear]]


def _gear(costs: dict[str, int]) -> list[Gear]:
    return [Gear(name, cost) for name, cost in costs.items()]


def _two_arms(costs: dict[str, int]) -> list[Gear]:
    """Every pair of arms, the unlike pairs first."""
    pairs = sorted(combinations_with_replacement(costs, 2), key=lambda pair: pair[0] == pair[1])
    return [Gear(f"{a} + {b.lower()}", costs[a] + costs[b]) for a, b in pairs]


def _both(mount: str, weapons: Sequence[Gear]) -> dict[str, Sequence[Gear]]:
    return {f"Left {mount}": weapons, f"Right {mount}": weapons}


BATTLE_STANDARD = Gear("Battle Standard", 50)

# fmt: off
BANNER_TYPES = (
    BannerType("Questoris", 3, 3, 6, 50, 35,
               _two_arms({"Avenger": 5, "Battlecannon": 10, "Thermal": 10, "Melee": 5}),
               _gear({"Rocket pod": 15, "Meltagun": 15})),
    BannerType("Questoris Magaera", 3, 2, 4, 55, 45,
               _two_arms({"Lightning cannon": 10, "Siege claw": 10}), _gear({"Plasma-fusil": 10})),
    BannerType("Questoris Styrix", 3, 2, 4, 55, 45,
               _two_arms({"Volkite": 15, "Siege claw": 10}), _gear({"Graviton gun": 10})),
    BannerType("Cerastus", 4, 2, 4, 70, 60, _gear({"Lancer": 20, "Castigator": 20, "Acheron": 25})),
    BannerType("Cerastus Atrapos", 4, 2, 4, 105, 95),
    BannerType("Acastus Porphyrion", 5, 1, 2, 150, 130,
               _gear({"Main weapons": 35}), _gear({"Lascannon": 10})),
    BannerType("Acastus Asterius", 5, 1, 2, 210, 190),
    BannerType("Armiger", 2, 3, 9, 35, 25, options=_gear({"Meltagun": 10})),
    BannerType("Moirax", 2, 3, 9, 45, 30),
)

_WARHOUND_ARM = _gear({
    "Mega-bolter": 10, "Ursus claw": 10, "Swarmer": 10, "Inferno": 20, "Turbo laser": 20,
    "Shock lance": 20, "Volkite": 20, "Graviton": 20, "Shudder": 20, "Conversion beam": 25,
    "Melta lance": 25, "Plasma": 30,
})
_REAVER_ARM = _gear({
    "Gatling": 15, "Fist": 20, "Chainfist": 20, "Laser blaster": 25, "Volcano": 25, "Graviton": 25,
    "Volkite": 30, "Melta": 35,
})
_REAVER_CARAPACE = _gear({
    "Apocalypse": 10, "Warp missile": 10, "Mega-bolter": 10, "Turbo laser": 20, "Volkite": 20,
    "Graviton": 20, "Conversion beam": 25,
})
_WARLORD_ARM = _gear({
    "Quake": 20, "Claw": 25, "Macro-gatling": 30, "Graviton": 30, "Volkite": 40, "Sunfury": 45,
    "Belicosa": 55, "Conversion beam": 60,
})
_WARLORD_CARAPACE = _gear({
    "Apocalypse": 15, "Mega-bolters": 20, "Gatlings": 30, "Turbo lasers": 35, "Laser blasters": 50,
})
_SHOULDERS = _both("shoulder", _gear({
    "Apocalypse": 10, "Mega-bolter": 20, "Inferno": 25, "Melta": 30, "Turbo laser": 30,
    "Plasma": 40,
}))

TITAN_CLASSES = (
    TitanClass("Warhound", 180, 6, _both("arm", _WARHOUND_ARM)),
    TitanClass("Dire Wolf", 210, 6, {
        "Torso": _gear({"Mega-bolter": 10}),
        "Carapace": _gear({"Volcano": 25, "Conversion beam": 35, "Neutron laser": 45}),
    }),
    TitanClass("Reaver", 250, 8, {**_both("arm", _REAVER_ARM), "Carapace": _REAVER_CARAPACE}),
    TitanClass("Warbringer Nemesis", 325, 9, {
        **_both("arm", _gear({"Gatling": 15, "Laser blaster": 25, "Volcano": 25, "Melta": 35})),
        "Carapace": _gear({"Quake": 20, "Belicosa": 55}),
    }),
    TitanClass("Warlord", 385, 10, {**_both("arm", _WARLORD_ARM), "Carapace": _WARLORD_CARAPACE}),
    TitanClass("Warlord-Sinister", 685, 10, {
        "Left arm": _gear({"Fixed weapon": 0}),
        "Right arm": _WARLORD_ARM,
        "Carapace": _WARLORD_CARAPACE,
    }),
    TitanClass("Warmaster", 850, 12, {
        **_both("arm", _gear({"Arm weapon": 70})),
        "Carapace": _gear({"Carapace weapon": 50}),
        **_SHOULDERS,
    }),
    TitanClass("Warmaster Iconoclast", 850, 12, {
        **_both("arm", _gear({"Chainsword": 50, "Drill": 50, "Grav imploder": 60})),
        "Carapace": _gear({"Carapace weapon": 40}),
        **_SHOULDERS,
    }),
)
# fmt: on

CATALOGUE: tuple[BannerType | TitanClass, ...] = (*BANNER_TYPES, *TITAN_CLASSES)


def describe(kind: BannerType | TitanClass) -> str:
    if isinstance(kind, TitanClass):
        return f"Titan · {kind.hull} pts + weapons"
    cheapest = min((arms.cost for arms in kind.arms), default=0)
    least = kind.leader_cost + kind.other_cost * (kind.fewest - 1) + cheapest * kind.fewest
    return f"{kind.fewest}-{kind.most} Knights · from {least} pts"
