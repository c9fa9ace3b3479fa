from rules.campaign.documents import Roster, Settings, Side, State
from rules.campaign.game import Game
from rules.engine.stored import Model
from rules.engine.text import count, dotted


class Unit(Model):
    id: str
    name: str
    note: str = ""
    points: int = 0
    datasheet: str = ""
    """What its list called it. With `models`, that finds it in the next list, however renamed."""
    models: int = 0

    @property
    def former_datasheets(self) -> list[str]:
        return []

    @property
    def cost(self) -> str:
        return f"{self.points:,} pts" if self.points else ""


class Army(Roster):
    units: list[Unit] = []

    @property
    def totals(self) -> str:
        points = sum(unit.points for unit in self.units)
        return dotted(count(len(self.units), "unit"), f"{points:,} pts" if points else "")


Other = Game[Settings, State, Army, Side]
