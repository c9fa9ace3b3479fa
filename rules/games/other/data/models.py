from rules.campaign.documents import Roster, Settings, Side, State
from rules.campaign.game import Game
from rules.engine.stored import Model


class Unit(Model):
    id: str
    name: str
    note: str = ""


class Army(Roster):
    units: list[Unit] = []


Other = Game[Settings, State, Army, Side]
