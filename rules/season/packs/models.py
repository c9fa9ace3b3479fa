"""The words of a pack.

These models check shape alone, so that a stored pack opens quickly. `checking.checked` does the
rest once, and respells every reference as its entry is spelled, so other code compares with `==`.
In the pack that a campaign plays, a reference is an id: see `identity.py`.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from rules.engine.stored import FrozenModel
from rules.engine.tables import ANYONE, Row, Who, parse_rows
from rules.engine.text import tidy
from rules.season.packs import limits
from rules.season.packs.names import key

FORMAT = 1
ANY = "any"
"""As a pack's `system`, every game. As a term's `places`, every kind."""
NOT_SET = "not set"
"""A setting's empty value, which TOML has no word for."""

SCORE, US = "score", "us"
"""What a file may write in place of a question's name: as an `amount`, and as a `next_to`."""
NOTHING = "nothing"
"""The `beside` of a table that is only for `/roll table`."""

Figure = Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE)]
Count = Annotated[int, Field(ge=0, le=limits.FIGURE)]
Positive = Annotated[int, Field(ge=1, le=limits.FIGURE)]
Value = bool | int | str
"""An answer or a setting."""
Level = Literal["roster", "alliance"]
Sort = Literal["alliances", "counters", "places", "questions", "phases"]
"""The lists of a pack whose entries are parts."""
SORTS: tuple[Sort, ...] = get_args(Sort)
NOT_IN_FILES = ("kept_as", "removed", "by_score", "next_to_us")
"""The fields that only a checked or a played pack has."""
Held = Literal["us", "enemy", "nobody"]
RESULTS = ("won", "draw", "lost")


def is_blank(value: object) -> bool:
    return not value


class PackModel(FrozenModel):
    def edited(self, **fields: object) -> Self:
        """A copy in which these fields have other values."""
        return self.model_copy(update=fields)


class Part(PackModel):
    """Something of a pack's that can be renamed, and keep all that it has."""

    name: str
    was: str = Field(default="", exclude_if=is_blank)
    """The name that it had before this one."""
    kept_as: str = Field(default="", exclude_if=is_blank)
    """Its id, where that is not its name."""

    @property
    def id(self) -> str:
        """The name that the part first had, made unique. It never changes."""
        return self.kept_as or self.name


class PartNames(dict[str, str]):
    """Names by id. Anything else, such as a currency of the game's, is its own name."""

    def __missing__(self, id: str) -> str:
        # A record from before format 3 may spell an id with other capitals.
        matches = (name for known, name in self.items() if key(known) == key(id))
        return next(matches, id) if id else id


class Alliance(Part):
    """An alliance is written and stored as a bare name, unless it has more to say."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"name": given} if isinstance(given, str) else given

    @model_serializer(mode="wrap")
    def _as_name(self, fields: SerializerFunctionWrapHandler) -> object:
        return fields(self) if self.was or self.kept_as else self.name


class Counter(Part):
    holder: Literal["unit", "roster", "alliance"] = "roster"
    per_place: bool = False
    start: Figure = 0
    min: Figure = 0
    max: Figure | None = None
    reset: bool = False
    holds_at: Positive | None = None
    tug: bool = False
    pool: Positive | None = None


class Place(Part):
    kind: str = ""
    holder: str = ""
    note: str = ""
    hex: tuple[Figure, Figure] | None = None
    next_to: tuple[str, ...] = ()
    safe: bool = Field(default=False, exclude_if=is_blank)


class PackQuestion(Part):
    type: Literal["tick", "number", "choice", "place"]
    options: list[str] = []
    shared: bool = False
    kind: str = ""
    next_to: str = ""
    next_to_us: bool = Field(default=False, exclude_if=is_blank)
    """What `next_to = "us"` becomes once the pack is checked."""
    held: list[Held] = Field(default=[], exclude_if=is_blank)
    max: Positive | None = Field(default=None, exclude_if=is_blank)
    sizes: list[Positive] = Field(default=[], exclude_if=is_blank)
    """For each option, the largest agreed size, in points, that means it."""

    @property
    def reads_the_map(self) -> bool:
        return bool(self.kind or self.held or self.next_to_us)


class ByResult(FrozenModel):
    """A result that is left out earns nothing, and uses up none of an award's `first`."""

    won: Figure | None = None
    draw: Figure | None = None
    lost: Figure | None = None


class Term(PackModel):
    counter: str = ""
    at_least: Positive | None = None
    kind: str = ""
    places: str = ""
    scores: Literal["for", "difference"] | None = Field(default=None, exclude_if=is_blank)
    """It counts the scores of the battles themselves, which players hold."""
    worth: Figure = 1


class PackAward(PackModel):
    counter: str = ""
    take: Literal["here", "pick"] | None = None
    at: str = ""
    amount: Figure | str | ByResult | list[Figure] = 1
    per: Positive = 1
    answers: dict[str, Value] = {}
    margin_over: Count | None = None
    phases: list[int | str] = []
    """The phases are all numbers once the pack is checked."""
    first: Positive | None = None
    claim: str = ""
    rank_by: str = ""
    order: str = Field(default="", exclude_if=is_blank)
    for_each: Term | None = Field(default=None, exclude_if=is_blank)
    build: str = Field(default="", exclude_if=is_blank)
    attack: Literal["here"] | None = Field(default=None, exclude_if=is_blank)
    by_score: bool = Field(default=False, exclude_if=is_blank)
    """What `amount = "score"` becomes once the pack is checked."""

    @property
    def asked_by(self) -> str:
        """The name of the claim or order that it is part of, if it is."""
        return self.claim or self.order

    @property
    def after_battle(self) -> bool:
        return not (self.asked_by or self.rank_by or self.for_each)

    @property
    def is_price(self) -> bool:
        return bool(self.asked_by) and min(self.figures, default=0) < 0

    @property
    def reads(self) -> set[str]:
        """The questions that it needs answered."""
        number = self.amount if isinstance(self.amount, str) else ""
        return {*self.answers, self.at, number} - {""}

    @property
    def results(self) -> list[str]:
        """The results to which it applies."""
        results = ["won"] if self.margin_over is not None else RESULTS
        return [result for result in results if self.amount_on(result) is not None]

    def amount_on(self, result: str) -> int | str | list[int] | None:
        """Its amount after a win, a draw or a loss. Only a `ByResult` tells those apart."""
        return getattr(self.amount, result) if isinstance(self.amount, ByResult) else self.amount

    @property
    def figures(self) -> list[int]:
        """Every amount that it names. There is none if a question gives the amount."""
        amount = self.amount
        if isinstance(amount, ByResult):
            return [one for one in (amount.won, amount.draw, amount.lost) if one is not None]
        return [] if isinstance(amount, str) else amount if isinstance(amount, list) else [amount]

    def holds_for(self, answers: Mapping[str, Value]) -> bool:
        return self.answers.items() <= answers.items()

    def runs_in(self, phase: int) -> bool:
        return not self.phases or phase in self.phases


class PhaseNote(PackModel):
    text: str
    alliance: str = ""
    led: bool | None = None


class Phase(Part):
    settings: dict[str, Value] = {}
    note: str | list[PhaseNote] = ""

    @property
    def notes(self) -> list[PhaseNote]:
        if isinstance(self.note, str):
            return [PhaseNote(text=self.note)] if self.note else []
        return self.note

    def notes_for(self, alliance: str, *, led: bool) -> list[str]:
        return [n.text for n in self.notes if n.alliance in ("", alliance) and n.led in (None, led)]


class PackRequisition(PackModel):
    name: str
    cost: Count | None = None
    """The cost is None if the player types it."""
    counter: str = "RP"
    note: str = ""


class ForKeywords(PackModel):
    keywords: list[str] = []
    """A unit needs any one of these."""
    without: list[str] = []

    @property
    def who(self) -> Who:
        return Who(keywords=tuple(self.keywords), without=tuple(self.without))


class PackRow(ForKeywords):
    row: str


class PackTable(ForKeywords):
    rows: list[str | PackRow]
    beside: str = ""
    """For a table that the game lacks: the id of the game's table that it is offered with."""

    @classmethod
    def of(cls, rows: Sequence[Row], who: Who = ANYONE, beside: str = "") -> Self:
        """Rows that are rolled evenly are written with no numbers."""
        even = all(row.low == row.high == at for at, row in enumerate(rows, 1))
        bare = even and not any(row.name[0].isdigit() for row in rows)
        lines: list[str | PackRow] = []
        for row in rows:
            low, high = (0, 0) if bare else (row.low, row.high)
            line = row.model_copy(update={"who": ANYONE, "low": low, "high": high}).pasted
            limited = PackRow(row=line, keywords=[*row.who.keywords], without=[*row.who.without])
            lines.append(limited if row.who.named else line)
        return cls(rows=lines, keywords=[*who.keywords], without=[*who.without], beside=beside)

    @property
    def entries(self) -> list[PackRow]:
        return [PackRow(row=row) if isinstance(row, str) else row for row in self.rows]

    @property
    def parsed(self) -> list[Row]:
        """One row for each of `entries`. Lines with no die numbers are numbered from 1."""
        rows = parse_rows("\n".join(entry.row for entry in self.entries))
        return [
            row.model_copy(update={"who": entry.who}) if entry.who.named else row
            for entry, row in zip(self.entries, rows, strict=True)
        ]

    @property
    def numbered(self) -> bool:
        """Whether the die numbers are the pack's own. If not, they only make the roll even."""
        return bool(self.rows) and not tidy(self.entries[0].row).startswith(self.parsed[0].name)


class Pack(PackModel):
    name: str
    system: str
    format: Positive = FORMAT
    about: str = ""
    alliances: list[Alliance] = []
    requisitions_off: list[str] = []
    settings: dict[str, Value] = {}
    """The settings are by field name once the pack is checked."""
    tables: dict[str, PackTable] = {}
    """By the game's table id, once checked, or by its own name if it is `beside` one."""
    counters: list[Counter] = []
    places: list[Place] = []
    questions: list[PackQuestion] = []
    awards: list[PackAward] = []
    phases: list[Phase] = []
    score: list[Term] = []
    tiebreak: list[Term] = []
    requisitions: list[PackRequisition] = []
    removed: dict[Sort, dict[str, str]] = Field(default={}, exclude_if=is_blank)
    """The last name of each part that the campaign's earlier packs had and this lacks, by id."""

    def parts(self, sort: Sort) -> Sequence[Part]:
        parts: Sequence[Part] = getattr(self, sort)
        return parts

    def names(self, sort: Sort) -> PartNames:
        present = {part.id: part.name for part in self.parts(sort)}
        return PartNames(self.removed.get(sort, {}) | present)

    @property
    def alliance_ids(self) -> list[str]:
        return [alliance.id for alliance in self.alliances]

    def counter(self, id: str) -> Counter | None:
        """The counter with this id, or None for a currency of the game's own."""
        return next((counter for counter in self.counters if counter.id == id), None)

    def may_win_a_place(self, award: PackAward) -> bool:
        counter = self.counter(award.counter)
        contests = counter and counter.holds_at and not award.is_price
        return bool(award.take or award.attack or contests)

    def phase(self, number: int) -> Phase | None:
        """A phase, or None past the last. A pack that lists no phases has them all, unnamed."""
        if not self.phases and number <= limits.PHASES:
            return Phase(name=f"Phase {number}")
        return self.phases[number - 1] if number <= len(self.phases) else None

    def with_awards(self, awards: Sequence[PackAward]) -> Self:
        """A copy with these awards, and without the questions that were only for its others."""
        unused = {name for award in self.awards for name in award.reads}
        unused -= {name for award in awards for name in award.reads}
        unused -= {question.next_to for question in self.questions if question.id not in unused}
        questions = [question for question in self.questions if question.id not in unused]
        return self.edited(awards=awards, questions=questions)

    def replacing(self, gone: Sequence[PackAward | None], new: Sequence[PackAward]) -> Self:
        """Awards that stay keep their order, which is the order in which they pay."""
        kept = [award for award in self.awards if award not in gone or award in new]
        return self.with_awards([*kept, *(award for award in new if award not in kept)])

    @property
    def claims(self) -> list[str]:
        return list(dict.fromkeys(award.claim for award in self.awards if award.claim))

    @property
    def orders(self) -> list[str]:
        return list(dict.fromkeys(award.order for award in self.awards if award.order))

    @property
    def targets(self) -> set[str]:
        """The place questions that an attack answers. No report asks them."""
        return {award.at for award in self.awards if award.attack}

    @property
    def safe_places(self) -> list[str]:
        return [place.id for place in self.places if place.safe]

    @property
    def has_adjoining_places(self) -> bool:
        return any(place.hex or place.next_to for place in self.places)

    @property
    def places_held_by(self) -> Level:
        by_rosters = any(c.holds_at and c.holder == "roster" for c in self.counters)
        return "alliance" if self.alliances and not by_rosters else "roster"

    def level_of(self, term: Term) -> Level:
        counter = self.counter(term.counter)
        if term.places:
            return self.places_held_by
        return "alliance" if counter and counter.holder == "alliance" else "roster"

    @property
    def counts_scores(self) -> bool:
        counted = (award.for_each for award in self.awards if award.for_each)
        return any(term.scores for term in (*self.score, *self.tiebreak, *counted))

    @property
    def ranks(self) -> Level | None:
        """Whom the standings rank. None leaves them to wins and draws."""
        levels = {self.level_of(term) for term in self.score}
        return "alliance" if "alliance" in levels else "roster" if levels else None


LISTS: dict[str, tuple[str, type[FrozenModel]]] = {
    "counter": ("counters", Counter),
    "place": ("places", Place),
    "ask": ("questions", PackQuestion),
    "award": ("awards", PackAward),
    "phase": ("phases", Phase),
    "score": ("score", Term),
    "tiebreak": ("tiebreak", Term),
    "requisition": ("requisitions", PackRequisition),
}
"""Each list of a file, with its field in `Pack` and the model of its entries."""
