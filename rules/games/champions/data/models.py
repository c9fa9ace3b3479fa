from collections import Counter
from typing import Self

from pydantic import Field

from rules.campaign.documents import Roster, Settings, Side, State
from rules.campaign.game import Game
from rules.common.steps import once_each
from rules.engine.stored import Model
from rules.engine.tables import Row
from rules.engine.text import fold
from rules.games.champions.data.tables import HONOURS_AN_UPGRADE, STAT_CHANGES


class ChampionsSettings(Settings):
    games: int = Field(3, ge=1, le=20, title="Planned games")
    bye_wins: bool = Field(
        True, title="A bye counts as a win", description="It never gives Battle Honours."
    )


class Unit(Model):
    id: str
    name: str
    champion: bool = False
    honours: int = 0
    skills: list[Row] = []
    """A skill is listed once for each +1."""
    upgrades_taken: int = 0
    upgrades_rolled: int = 0
    """This count is never lowered, so that each upgrade has dice of its own."""
    damage: Row | None = None

    @property
    def upgrades_earned(self) -> int:
        """Battle Honours are never spent: every third one earns an upgrade."""
        return max(0, self.honours // HONOURS_AN_UPGRADE - self.upgrades_taken)

    def level(self, skill: Row) -> int:
        return sum(fold(known.id) == fold(skill.id) for known in self.skills)

    @property
    def modifiers(self) -> dict[str, int]:
        """Skills and Battle Damage netted, as they apply in the next game. Some net to 0."""
        net: Counter[str] = Counter()
        for skill in once_each(self.skills):
            stat, change = STAT_CHANGES.get(skill.known_as(STAT_CHANGES), (skill.name, 1))
            net[stat] += change * self.level(skill)
        if self.damage and (name := self.damage.known_as(STAT_CHANGES)):
            stat, change = STAT_CHANGES[name]
            net[stat] += change
        return dict(net)


class Company(Roster):
    units: list[Unit] = []
    """The Champion is always the first unit."""
    orders: list[Row] = []
    games: int = 0

    @property
    def champion(self) -> Unit:
        return self.units[0]

    @property
    def honours(self) -> int:
        return sum(unit.honours for unit in self.units)


class Fighter(Model):
    """A unit as its enemy knows it."""

    id: str
    name: str
    champion: bool


class Rout(Model):
    """An enemy unit that was Routed, and the unit of this Company that did it, if one did."""

    roster: int
    unit: str
    by: str | None


class CompanySide(Side):
    honours: int
    games: int
    honours_stated: list[int] = []
    """Each seat's Battle Honours as this player gave them, where the frozen ones would not do."""
    bonuses_spent: int = 0
    army: list[Fighter] = []
    """Who fought, once reported, so that a unit which then leaves can still be Routed."""
    routed: list[str] = []
    routs: list[Rout] = []

    def refreeze(self, fresh: Self) -> None:
        self.honours, self.games = fresh.honours, fresh.games
        # Once the late report is in, these replace any figure that the opponent stated.
        self.provisional = self.provisional and fresh.provisional


Champions = Game[ChampionsSettings, State, Company, CompanySide]
