"""Choosing places. On a big map the likely ones come first, under the names that the map has."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many, Option, Pick, Question, Raw
from rules.engine.refusal import Refusal
from rules.engine.text import count, dotted
from rules.season.ledger import current
from rules.season.ledger.totals import Earner, Ledger, holder_for
from rules.season.packs.maps import adjoining
from rules.season.packs.models import Pack, PackAward, PackQuestion
from rules.season.standings import atlas

_NOWHERE = Option("", "None of them")
_RECENT = 5
_ORDER = "The likeliest are in the first list."


def likely_first(ledger: Ledger, places: Sequence[str], side: Earner) -> list[Option]:
    """Offer places: those last fought over, those next to a side's own, its own, and the rest."""
    own = holder_for(ledger.pack.places_held_by, side)
    held = [place for place, holder in ledger.holders.items() if holder == own]
    ours = set(held)
    border = [place for place in adjoining(ledger.pack.places, held) if place not in ours]
    likely = dict.fromkeys([*ledger.fought_over()[:_RECENT], *border, *held, *places])
    offered = set(places)
    return described(ledger, [place for place in likely if place in offered])


def on_offer(
    ledger: Ledger,
    question: PackQuestion,
    side: Earner,
    awards: Sequence[PackAward] = (),
    attacked: Collection[str] = (),
) -> list[str]:
    """The places that the map lets a side give as an answer, for a claim of these awards."""
    pack, whose = ledger.pack, {place: ledger.held_by(place, side) for place in ledger.kinds}
    uses = [award for award in awards if award.at == question.id and award.asked_by]
    held = {*question.held} or {"us", "enemy", "nobody"}
    barred = set[str]()
    if any(award.attack for award in uses):
        held.discard("us")
    if any(award.attack or award.take for award in uses):
        barred |= {place for place in pack.safe_places if whose[place] == "enemy"}
    if any(map(pack.may_win_a_place, uses)) and (others := ledger.other_armies(side.roster)):
        barred |= {place for place in whose if ledger.holder_of(place) in others}
    if any(not award.counter for award in uses):
        barred |= {*attacked}
    places = [*whose]
    if question.next_to_us:
        places = adjoining(pack.places, (place for place in whose if whose[place] == "us"))
    return [
        place
        for place in places
        if whose[place] in held
        and place not in barred
        and question.kind in ("", ledger.kinds[place])
    ]


def described(ledger: Ledger, places: Sequence[str]) -> list[Option]:
    """Places as options, with kind, holder and, on a big map, the number in the picture."""
    holders, known = ledger.holders, ledger.pack.places
    names: Mapping[str, str] = ledger.place_names
    if len(known) >= limits.SHORT_LIST:
        labels = atlas.labels(known)
        names = {place.id: atlas.titled(place, labels[place.id]) for place in known}
    options = []
    for place in places:
        holder = ledger.name_of(holders[place]) if place in holders else ""
        options.append(Option(place, names.get(place, place), dotted(ledger.kinds[place], holder)))
    return options


def as_first_offered(ask: Ask, key: str, places: Sequence[str]) -> list[str]:
    """The map may have been corrected since a report, whose choice was good on its day."""
    raw = ask.earlier(key) or []
    chosen = [raw] if isinstance(raw, str) else raw
    return [*places, *(place for place in chosen if place not in places)]


@dataclass
class Where(Question[str]):
    """One place, or none. Ordering a long list needs the fold, so that waits until it is shown."""

    places: Sequence[str]
    game: AnyGame
    pack: Pack
    default: str | None = None

    @property
    def is_long(self) -> bool:
        return len(self.places) >= limits.SHORT_LIST

    @cached_property
    def options(self) -> list[Option]:
        names = self.pack.names("places")
        return [*(Option(place, names[place]) for place in self.places), _NOWHERE]

    @property
    def prefill(self) -> Raw | None:
        return self.default if self.needed else ""

    @property
    def needed(self) -> bool:
        return self.when and bool(self.places)

    def prepare(self) -> None:
        if self.is_long:
            chosen, self.hint = self.suggested or self.default, _ORDER
            ledger = current.ledger(self.game)
            offered = likely_first(ledger, self.places, current.earner(self.game))
            self.options = [_NOWHERE, *sorted(offered, key=lambda option: option.id != chosen)]

    def read(self, raw: Raw) -> str:
        if raw and raw not in self.places:
            raise Refusal(f"“{self.label}” needs an answer from its list.")
        return str(raw)


def pick_spoils(
    ask: Ask, ledger: Ledger, position: int, side: Earner, opponents: Sequence[Earner] | None
) -> tuple[str, ...]:
    """The places that the record at this position takes. `ledger` has it with none picked."""
    allowed, key = ledger.unpicked.get(position, 0), "pack/take"
    if not allowed:
        return ()
    places = as_first_offered(ask, key, ledger.pickable(side, opponents))
    offered = likely_first(ledger, places, side)
    number = min(allowed, len(offered))
    if number == 1:
        return (ask.one("Spoils", Pick(key, "Take which place?", offered)).id,)
    label = f"Take which {count(number, 'place')}?"
    question = Many(key, label, offered, least=number, most=number)
    return tuple(place.id for place in ask.one("Spoils", question))
