"""What is stored. No record holds a total, so none waits on another to be undone or struck out.

A `position` is a number that only rises, taken when a record first stands. At 0 the document is
blank: never written, or undone. Records know a pack's parts by id.
"""

from bisect import bisect
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, PlainSerializer

from rules.engine.stored import Document, Model
from rules.season.packs.models import Counter, Level, Pack, Term, Value, is_blank


class UnitHolder(NamedTuple):
    """A unit that holds a counter. It is stored as a JSON array, so the fields keep this order."""

    roster: int
    unit: str


Holder = str | int | UnitHolder
"""An alliance's id, a roster's, or a unit."""


def roster_of(holder: int | UnitHolder) -> int:
    return holder if isinstance(holder, int) else holder.roster


class Pay(NamedTuple):
    """An award as it was granted, with its amount for each result.

    It is stored as a JSON array, so the fields keep this order.
    """

    counter: str
    """Empty if it builds, attacks or takes."""
    place: str
    unit: str
    won: int | None
    draw: int | None
    lost: int | None
    margin_over: int | None
    first: int
    """How many times a phase it pays a player. 0 for no limit."""
    award: int
    """The same for every grant of one award, also under a later pack."""
    per_score: int = 0
    """If it pays the side's own score, what that is divided by."""
    price: bool = False
    """A price is paid in full, as a `Change`'s is."""
    build: str = ""
    attack: bool = False

    @property
    def takes(self) -> bool:
        """Whether it takes a place: `place`, or else as many as the player picked."""
        return not (self.counter or self.build or self.attack)

    def stored(self) -> list[object]:
        """The fields that have defaults are left out where none is used, as format 2 has it."""
        usual = len(self) - len(self._field_defaults)
        return [*self] if any(self[usual:]) else [*self[:usual]]


Pays = tuple[Annotated[Pay, PlainSerializer(Pay.stored)], ...]


class Paid(Model):
    """Currency that was given to a roster there and then, and that the fold leaves alone."""

    currency: str
    amount: int
    roster: int
    award: int = 0


class Terms(Model):
    """How counters and places were kept before a change of pack."""

    until: int
    counters: list[Counter]
    places_held_by: Level
    safe: list[str] = Field(default=[], exclude_if=is_blank)


class Ended(Model):
    position: int
    """The position of the deed record that holds its `PhaseEnd`."""
    resets: list[str] | None = None
    """The counters that started again. None until another phase has opened."""


class Renaming(Model):
    """A change of pack that renamed something, for reading the lines written before it."""

    at: float
    names: dict[str, str]
    """What each name became. An unchanged name that has a changed one within it is here too."""


class Renames(Document):
    """Every renaming, oldest first. It is never undone: an undo adds one that goes back."""

    made: list[Renaming] = []


class Season(Document):
    """The pack in force and the phase reached. Only organisers write it."""

    pack: Pack | None = None
    earlier: list[Terms] = []
    ended: list[Ended] = []

    @property
    def phase(self) -> int:
        return len(self.ended) + 1

    def phase_of(self, record: "Stakes | DeedRecord") -> int:
        """A record of a phase whose opening was undone belongs to the one before."""
        ended_before = bisect(self.ended, record.position, key=lambda end: end.position)
        return min(record.phase, ended_before + 1)


class Members(Document):
    """Each roster's alliance, kept apart from the rosters so that no correction of one loses it."""

    alliances: dict[int, str] = {}
    """The present alliances. Records keep the alliance that they were earned for."""
    starting: dict[str, int] = Field(default={}, exclude_if=is_blank)
    """By place, the roster to which its starting `holder` is bound."""
    former_names: dict[int, str] = {}
    """The name by which a pack gave a renamed roster places. Only format 2 wrote it."""


class LastAnswers(Document):
    """A roster's last answers, to offer again."""

    answers: dict[str, Value] = {}


class Stakes(Document):
    """What a battle's result alone pays everyone in it. Like its header, it is never undone."""

    position: int = 0
    order: int = 0
    """The position at which it had its result. All that it pays is folded there, unless it is 0."""
    phase: int = 0
    alliances: dict[int, str] = {}
    """The alliance of each roster that had one."""
    pays: Pays = ()
    other_armies: dict[int, list[int]] = Field(default={}, exclude_if=is_blank)
    """By roster, the others that its player then had in play. It takes no place from those."""


class Agreed(Model):
    """A battle's shared answers, and what they pay everyone in it."""

    answers: dict[str, Value]
    pays: Pays


class Earnings(Document):
    """What one side's answers earned in a battle."""

    position: int = 0
    agreed: Agreed | None = None
    """Kept by the side that was asked, so that correcting its report corrects them."""
    answers: dict[str, Value] = {}
    pays: Pays = ()
    picks: tuple[str, ...] = ()
    paid: tuple[Paid, ...] = ()

    @property
    def awards(self) -> set[int]:
        return {pay.award for pay in self.pays} | {paid.award for paid in self.paid}


class Need(Model):
    """What a claim took for granted of a place. If a correction makes it untrue, it is dropped."""

    place: str
    kind: str = ""
    holder: str | int | None = None
    """Nobody is the empty string, and None is anyone."""
    not_held_by: str | int | None = Field(default=None, exclude_if=lambda side: side is None)
    """The side that attacks or takes it, or another army of its player's."""


class Claim(Model):
    kind: Literal["claim"] = "claim"
    name: str
    roster: int
    alliance: str
    earnings: Earnings
    needs: list[Need] = Field(default=[], exclude_if=is_blank)
    fought_for: list[str] = Field(default=[], exclude_if=is_blank)
    """The places that it attacked, and that a battle had to decide."""
    unpaid: bool = Field(default=False, exclude_if=is_blank)
    """It has been dropped, and so a correction has taken back the game's currency that it paid."""

    @property
    def paid(self) -> tuple[Paid, ...]:
        return () if self.unpaid else self.earnings.paid


class Revealed(Model):
    """One order, as its reveal left it."""

    roster: int
    wording: str
    proof: list[str]
    claim: Claim | None = None
    """What it came to, unless it failed."""
    failure: str = ""


class Reveal(Model):
    kind: Literal["reveal"] = "reveal"
    orders: list[Revealed]

    @property
    def claims(self) -> list[Claim]:
        return [order.claim for order in self.orders if order.claim]


class Seals(Document):
    """Who has sealed orders. What they say is with the other secrets. It is never undone."""

    made: int = 0
    rosters: dict[str, int] = {}
    """By the name of each secret, in the order given, whose it is."""
    phase: int = 0
    """The last phase in which an order was given."""
    revealed_in: int = 0
    """The last phase whose orders were revealed."""


class Bye(Model):
    """A round sat out that counts as a win."""

    kind: Literal["bye"] = "bye"
    roster: int
    alliance: str
    pays: Pays


class Change(Model):
    """A counter moved by hand, or spent."""

    kind: Literal["change"] = "change"
    counter: str
    holder: Holder
    amount: int
    place: str = ""
    alliance: str = ""
    """The roster's alliance at the time."""
    price: bool = Field(default=False, exclude_if=is_blank)
    """A price is paid in full, so a correction can leave the counter below its `min`, in debt."""


class NewHolder(Model):
    kind: Literal["holder"] = "holder"
    place: str
    holder: str | int | None


class NewKind(Model):
    kind: Literal["kind"] = "kind"
    place: str
    new_kind: str


class Ranking(Model):
    rank_by: str
    counter: str
    """Empty if the leader takes the place."""
    amounts: list[int]
    is_currency: bool = False


class Income(Model):
    each: Term
    counter: str
    amount: int
    per: int
    is_currency: bool


class PhaseEnd(Model):
    kind: Literal["phase"] = "phase"
    rankings: list[Ranking]
    alliances: list[str]
    members: dict[int, str]
    """The rosters then playing, each with its alliance."""
    paid: tuple[Paid, ...] = ()
    incomes: list[Income] = Field(default=[], exclude_if=is_blank)

    @property
    def pays_currency(self) -> bool:
        prizes: list[Ranking | Income] = [*self.rankings, *self.incomes]
        return any(one.is_currency for one in prizes)


Deed = Claim | Reveal | Bye | Change | NewHolder | NewKind | PhaseEnd


def claims_in(deed: Deed | None) -> list[Claim]:
    return [deed] if isinstance(deed, Claim) else deed.claims if isinstance(deed, Reveal) else []


class DeedRecord(Document):
    """Whatever happens outside a battle. The journal says who did it, and when."""

    position: int = 0
    phase: int = 0
    why: str = ""
    deed: Deed | None = Field(None, discriminator="kind")
