from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from pydantic import Field

from rules.campaign.documents import State
from rules.campaign.game import Game
from rules.common.forces.models import Card, Force, ForceSettings, ForceSide, Honour
from rules.engine.sheets import whole_number
from rules.engine.stored import Model
from rules.engine.tables import Row
from rules.games.crusade.data import tables


class CrusadeSettings(ForceSettings):
    rp_cap: int = Field(10, ge=1, le=99, title="RP cap")
    agendas: int = Field(
        tables.AGENDAS_A_BATTLE,
        ge=0,
        le=tables.MOST_AGENDAS,
        title="Agendas a battle",
        description="For battles opened from now on.",
    )
    mission_focussed: bool = Field(
        True, title="Mission Focussed", description="1 XP for each action that scores."
    )
    relic_theft: bool = Field(
        True, title="Relic theft", description="Organisers can move a relic to another force."
    )
    everyone_tests: bool = Field(
        True,
        title="Epic Heroes test",
        description="They, Fortifications and Swarms take Out of Action tests.",
    )
    chosen_elimination: bool = Field(
        False,
        title="Elimination by choice",
        description="A unit with no honour may be lost instead of scarred.",
    )
    relic_bearers: Literal["any unit", "Characters"] = Field("any unit", title="Relic bearers")
    relic_cp: Literal["as any honour", "by tier"] = Field(
        "as any honour", title="Relic CP", description="By tier is 1, 2 or 3."
    )
    joining_enhancement: Literal["any Character", "first Character"] = Field(
        "any Character", title="Enhancement on joining"
    )
    rank_enhancement: Literal["beside the honour", "instead of the honour"] = Field(
        "beside the honour", title="Enhancement on a rank"
    )
    legendary_veterans: bool = Field(
        False, title="Legendary Veterans", description="The requisition that lifts a unit's caps."
    )
    one_blessing: int = Field(5, ge=1, le=999, title="CP gap for 1 Blessing")
    two_blessings: int = Field(10, ge=1, le=999, title="CP gap for 2 Blessings")
    three_blessings: int = Field(15, ge=1, le=999, title="CP gap for 3 Blessings")
    four_blessings: int = Field(20, ge=1, le=999, title="CP gap for 4 Blessings")


PRESETS = {
    "Club rules": CrusadeSettings(),
    "By the book": CrusadeSettings(
        mission_focussed=False,
        relic_theft=False,
        everyone_tests=False,
        chosen_elimination=True,
        relic_bearers="Characters",
        relic_cp="by tier",
        joining_enhancement="first Character",
        rank_enhancement="instead of the honour",
        legendary_veterans=True,
    ),
}


class BattleHonour(Honour):
    cp: int | None = None
    """The CP of a relic priced by its tier. Any other honour's follow its bearer's keywords."""
    tier: str = ""
    lore: str = ""
    bearers: list[str] = []


class Enhancement(Model):
    name: str
    points: int = 0
    """These are already counted in the unit's points."""


class Unit(Card):
    kills: int = 0
    honours: list[BattleHonour] = []
    scars: list[Row] = []
    enhancement: Enhancement | None = None
    keywords_partial: bool = False
    """Its list may have left some out, so its type is asked for when that first matters."""
    veteran: bool = False
    first_character: bool = False
    promoted: bool = False
    """It gained a rank in its force's latest battle, or since."""
    refit: bool = False
    """A victory bonus lets it change its wargear and size once."""

    @property
    def character(self) -> bool:
        return tables.CHARACTER in self.keywords

    @property
    def gains_xp(self) -> bool:
        return not any(keyword in self.keywords for keyword in tables.GAIN_NO_XP)

    @property
    def xp_cap(self) -> int | None:
        return None if self.character or self.veteran else tables.XP_CAP

    @property
    def honour_cap(self) -> int:
        return tables.HONOUR_CAP if self.xp_cap else tables.CHARACTER_HONOUR_CAP

    @property
    def honours_earned(self) -> int:
        """The honours held or owed. One that is owed at the cap will only replace another."""
        held = len(self.honours)
        return max(held, min(held + self.honours_owed, self.honour_cap))

    @property
    def cp(self) -> int:
        each = 2 if tables.TITANIC in self.keywords else 1
        by_tier = [honour.cp for honour in self.honours if honour.cp is not None]
        return sum(by_tier) + each * (self.honours_earned - len(by_tier)) - len(self.scars)

    @property
    def shamed_by(self) -> str:
        """The scar, if any, that bars it from being Marked and from Enhancements."""
        return self.scar_of(*tables.SHAMING_SCARS)

    def scar_of(self, *names: str) -> str:
        """The first of these scars that it has, as an organiser's table wrote it."""
        return next((s.name for s in self.scars if s.known_as(names)), "")

    @property
    def has_history(self) -> bool:
        return super().has_history or bool(self.enhancement)

    @property
    def locked(self) -> bool:
        return self.has_history and not self.refit

    @property
    def rank(self) -> int:
        return tables.RANKS.of(self)

    @property
    def may_be_marked(self) -> bool:
        return self.gains_xp and not self.shamed_by


class OrderOfBattle(Force[Unit]):
    faction: str = ""
    detachment: str = ""
    has_had_character: bool = False

    @property
    def enhancements(self) -> int:
        return sum(bool(unit.enhancement) for unit in self.units)

    def use_first_character(self, unit: Unit) -> None:
        """Of the Characters that tie for first, only one joins with an Enhancement."""
        if unit.first_character and not unit.battles:
            for other in self.units:
                other.first_character = False


class Tallies(Model):
    """What happened in a battle, by unit id."""

    kills: dict[str, int] = {}
    agendas: list[dict[str, int]] = [{} for _ in range(tables.AGENDAS_A_BATTLE)]
    """Read these through `CrusadeSide.agenda_tallies`, which says whose each is."""
    actions: dict[str, int] = {}
    destroyed: list[str] = []
    marked: str = ""

    @property
    def units(self) -> list[str]:
        """The ids of the units with any tally but the Mark."""
        counted = (self.kills, *self.agendas, self.actions)
        return [*self.destroyed, *(unit for counts in counted for unit in counts)]

    def forget(self, unit: str) -> None:
        for counts in (self.kills, *self.agendas, self.actions):
            counts.pop(unit, None)
        self.destroyed = [other for other in self.destroyed if other != unit]
        self.marked = "" if self.marked == unit else self.marked


class AgendaTally(NamedTuple):
    """One of a side's Agendas, with the XP that each unit has from it."""

    id: str
    """The pad's taps and the report's answers are kept under this, whatever it comes to be."""
    row: Row | None
    """None until a muster or the report says which Agenda it is."""
    counts: dict[str, int]

    @classmethod
    def numbered(cls, number: int, row: Row | None = None) -> "AgendaTally":
        return cls(f"agenda{number}", row, {})

    @property
    def number(self) -> int:
        return whole_number(self.id.removeprefix("agenda"))

    @property
    def name(self) -> str:
        return self.row.name if self.row else f"Agenda {self.number + 1}"


class CrusadeSide(ForceSide):
    detachment: str = ""
    agendas: list[Row] = []
    agenda_ids: list[str] = []
    """Empty while they are still `agenda0`, `agenda1` and so on, as a side begins."""
    blessings: list[Row] = []
    tallies: Tallies = Tallies()
    taps: dict[str, list[str]] = {}
    """Each tally's taps on the pad in their order, such as `+u3` and `-u3`."""
    tallied_late: bool = False
    """The pad was first used after the result, so it holds only a part of the battle."""

    @property
    def agendas_due(self) -> int:
        return len(self.tallies.agendas)

    @property
    def agenda_tallies(self) -> list[AgendaTally]:
        ids = self.agenda_ids or [AgendaTally.numbered(n).id for n in range(self.agendas_due)]
        return [AgendaTally(*one) for one in zip_longest(ids, self.agendas, self.tallies.agendas)]

    def keep_agendas(self, tallies: Sequence[AgendaTally]) -> None:
        named_first = sorted(tallies, key=lambda tally: tally.row is None)
        self.agenda_ids = [tally.id for tally in named_first]
        self.agendas = [tally.row for tally in named_first if tally.row]
        self.tallies.agendas = [tally.counts for tally in named_first]


Crusade = Game[CrusadeSettings, State, OrderOfBattle, CrusadeSide]
