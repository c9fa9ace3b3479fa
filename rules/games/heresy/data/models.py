from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from pydantic import Field

from rules.campaign.copies import Unreadable
from rules.campaign.documents import Army, State
from rules.campaign.game import Game
from rules.common.forces.models import Card, Force, ForceSettings, ForceSide, Honour
from rules.engine.stored import Model
from rules.engine.tables import Row
from rules.engine.text import Namer, dotted, own_name
from rules.games.heresy.data import tables


class HeresySettings(ForceSettings):
    rp_cap: int = Field(15, ge=1, le=99, title="RP cap")
    honour_cp: Literal["1 each", "as the appendix"] = Field(
        "1 each", title="CP per honour", description="The appendix gives 2 to 8. For new honours."
    )
    enrol_rp: int = Field(1, ge=0, le=15, title="RP to enrol a Conscript")


class Chapter(State):
    number: int = 1
    name: str = ""

    @property
    def title(self) -> str:
        return dotted(f"Chapter {self.number}", self.name)


class BattleHonour(Honour):
    cp: int
    model: str = ""
    """Who carries the weapon."""


class Share(Model):
    """What a squad has earned, all of which its Characters share while they are with it."""

    battles: int
    xp: int
    honours: list[BattleHonour]
    honours_owed: int


class Character(Model):
    id: str
    name: str
    state: Literal["ready", "captured", "dead"] = "ready"
    shaken: bool = False
    recovering: bool = False
    """Whether it is in the Apothecarium after a Liberation."""
    captor: int | None = None
    captor_name: str = ""
    scars: list[Row] = []
    warlord_traits: list[Row] = []
    skills: list[Row] = []
    promotions: list[Row] = []
    """Field Promotions and the refits that followed, each with its Crusade Points."""
    liberations: int = 0
    """The attempts to free it reported so far, so that each has a Casualty roll of its own."""
    fatalities: int = 0
    fell_after: int | None = None
    """How many battles its Company had fought when it died, until its player has decided."""
    left_with: Share | None = None
    """What its squad had earned when it was killed or captured."""

    @property
    def cp(self) -> int:
        return sum(row.cost for row in [*self.skills, *self.promotions]) - len(self.scars)


class Unit(Card):
    type: str = tables.INFANTRY
    destroyed: int = 0
    """The points of enemy models that it has destroyed, over the whole campaign."""
    honours: list[BattleHonour] = []
    armoury: list[Row] = []
    characters: list[Character] = []

    @property
    def unique(self) -> bool:
        return tables.UNIQUE in self.keywords or tables.AGENT in self.keywords

    @property
    def lone(self) -> Character | None:
        """The Character who is the whole unit, if there is one."""
        alone = tables.INDEPENDENT in self.keywords or self.models == 1
        return self.characters[0] if alone and len(self.characters) == 1 else None

    @property
    def state(self) -> str:
        return self.lone.state if self.lone else "ready"

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters if character.state == "ready"]

    @property
    def share(self) -> Share:
        return Share.model_validate(self.model_dump(include={*Share.model_fields}))

    @property
    def has_history(self) -> bool:
        # Only a Unique has a Warlord Trait for nothing.
        bought = (c.skills or (c.warlord_traits and not self.unique) for c in self.characters)
        return super().has_history or bool(self.armoury) or any(bought)

    @property
    def is_dead(self) -> bool:
        return self.state == "dead"

    @property
    def cp(self) -> int:
        """The unit's CP count 1 for an honour not yet rolled, and omit absent Characters."""
        characters = [self.lone] if self.lone else self.present
        honours = sum(honour.cp for honour in self.honours) + self.honours_owed
        return honours + sum(character.cp for character in characters)

    @property
    def rank(self) -> int:
        return 0 if self.unique else tables.RANKS.of(self)


class Member:
    """A Character with its unit, as an item of a menu."""

    def __init__(self, unit: Unit, character: Character, name_of: Namer = own_name) -> None:
        self.unit, self.character, self.id = unit, character, character.id
        self.name = name_of(unit) if unit.lone else f"{character.name} ({name_of(unit)})"

    @property
    def epitaph(self) -> str:
        """Its name on the roll of the fallen, without the number that tells namesakes apart."""
        return Member(self.unit, self.character).name


class Conscript(Model):
    name: str
    points: int
    unique: bool = False
    chapter: int = 0
    fought_after: int = 0
    """How many battles the Company had fought, counting this Conscript's."""

    @property
    def id(self) -> str:
        return self.name


def held_by(captor: int | None) -> str:
    """The tag of a Registry that has lost a captive to this roster, or to a guest."""
    return f"held by {captor or 'a guest'}"


class Registry(Force[Unit]):
    allegiance: str
    legion: str = ""
    chapter_fought: int = 0
    """The latest Chapter in which it has reported a battle."""
    chapter_finished: int = 0
    """The Chapter whose last battle it has declared played."""
    chapter_overrun: int = 0
    """The Chapter in which it fought again after declaring that."""
    new_rp: int = 0
    """RP just gained, which may still be gifted."""
    over_cap: int = 0
    """The part of `new_rp` that did not fit, and is lost unless gifted or spent on a Fruit."""
    fruit: str = ""
    """The requisition that the last victory lets it buy at once."""
    drills: int = 0
    conscripts: list[Conscript] = []

    @property
    def usual_army(self) -> list[Unit]:
        return [unit for unit in super().usual_army if unit.state == "ready"]

    @property
    def tags(self) -> list[str]:
        captors = {c.captor for u in self.units for c in u.characters if c.state == "captured"}
        return [self.allegiance, *sorted(map(held_by, captors))]

    @property
    def giftable(self) -> int:
        """Its new RP, less any that have paid off a debt."""
        return min(self.new_rp, self.rp + self.over_cap)

    def barred_in(self, chapter: int) -> list[Conscript]:
        """The Uniques that it has conscripted in this Chapter, and so can't take again."""
        return [one for one in self.conscripts if one.unique and one.chapter == chapter]

    def has_declared(self, chapter: int) -> bool:
        return chapter in (self.chapter_finished, self.chapter_overrun)

    def members(self, state: str, name_of: Namer) -> list[Member]:
        return [Member(u, c, name_of) for u in self.units for c in u.characters if c.state == state]


class HeresySide(ForceSide):
    chapter: int
    conscripts: list[Conscript] = []
    warlord: str = ""
    rerolls_spent: int = 0
    rerolls_given: list[int] = []
    """The seat that each re-roll given away went to."""
    captive: str = ""
    """In a Liberation, the id of the Character that this side came for."""
    captive_name: str = ""
    captive_end: str = ""
    captive_demise: list[str] = []
    slew_captive: bool = False
    """As the Defender, it took the reward for slaying the freed captive."""
    destroyed: list[str] = []
    wiped_out: list[str] = []
    """The enemy units that its report picked, each as `roster/unit`."""
    idols_cp: list[int] = []
    """Each seat's Crusade Points, as its victory was judged for Casting Down Idols."""


Heresy = Game[HeresySettings, Chapter, Registry, HeresySide]


def listed_with(game: Heresy, tag: str) -> Sequence[Army]:
    """The Registries in play that have this among their `tags`. None of them is opened."""
    read_only = game.read_only()
    listings = read_only.directory.rosters.values()
    maybe = [one for one in listings if (one.tags is None or tag in one.tags) and not one.retired]
    if any(listing.tags is None for listing in maybe):
        return [registry for registry in read_only.rosters if tag in registry.tags]
    return sorted(maybe, key=lambda listing: listing.id)


def tagged(game: Heresy, tag: str) -> list[Registry]:
    found = []
    for army in listed_with(game, tag):
        with suppress(Unreadable):
            found.append(game.roster_of(army.id))
    return found
