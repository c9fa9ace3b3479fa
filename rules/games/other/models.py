from rules.campaign.documents import Model, Roster, Settings, Side, State
from rules.campaign.game import Game


class Unit(Model):
    id: str
    name: str
    note: str = ""


class Army(Roster):
    units: list[Unit] = []


Other = Game[Settings, State, Army, Side]
