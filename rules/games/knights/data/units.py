"""Banners of Knights, and Titans."""

from rules.engine.stored import Model


class Knight(Model):
    number: int
    """Its place in the Banner. The leader is 1."""
    arms: str = ""
    options: list[str] = []
    cost: int
    """The cost includes its weapons."""
    lost: bool = False

    @property
    def id(self) -> str:
        return str(self.number)

    @property
    def name(self) -> str:
        return "Leader" if self.number == 1 else f"Knight {self.number}"

    @property
    def gear(self) -> str:
        return ", ".join(filter(None, [self.arms, *self.options]))


class Banner(Model):
    id: str
    name: str
    type: str
    scale: int
    knights: list[Knight]
    """Lost Knights stay listed, to be replaced."""
    freeblade: bool = False
    veteran: bool = False
    note: str = ""

    @property
    def standing(self) -> list[Knight]:
        """The Knights not lost. The first carries the Banner's commander or High Scion."""
        return [knight for knight in self.knights if not knight.lost]

    @property
    def losses(self) -> list[Knight]:
        return [knight for knight in self.knights if knight.lost]

    @property
    def cost(self) -> int:
        return sum(knight.cost for knight in self.standing)


class Weapon(Model):
    mount: str
    name: str
    cost: int

    @property
    def id(self) -> str:
        return self.mount


class Titan(Model):
    id: str
    name: str
    type: str
    scale: int
    hull: int
    """Its cost without weapons."""
    weapons: list[Weapon]
    legion: str = ""
    damage: str = ""

    @property
    def cost(self) -> int:
        return self.hull + sum(weapon.cost for weapon in self.weapons)


Unit = Banner | Titan
