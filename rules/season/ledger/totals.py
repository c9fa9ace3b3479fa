"""Counters and holders at one moment of the fold, and how a gain moves them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy, deepcopy
from typing import NamedTuple, Self

from rules.season.ledger.books import Member
from rules.season.ledger.records import Claim, Holder, Need, UnitHolder, roster_of
from rules.season.packs.models import Counter, Held, Level, Pack
from rules.season.packs.names import key


class Earner(NamedTuple):
    """A roster, and the alliance that it was earning for. Either may be empty."""

    roster: int = 0
    alliance: str = ""


class Gain(NamedTuple):
    """What a counter did move by, after its limits. An opponent's loss is a gain below 0."""

    position: int
    battle: int
    counter: str
    place: str
    holder: Holder
    amount: int
    roster: int
    """Who earned it, or 0."""


class Handover(NamedTuple):
    position: int
    battle: int
    phase: int
    place: str
    before: Holder | None
    after: Holder | None


class TeamScore(NamedTuple):
    """What one team scored in a battle, and how far that was ahead of its best enemy."""

    earners: Sequence[Earner]
    own: int
    margin: int


class Spellings(dict[str, str]):
    """Ids as records have them, to the pack's. Before format 3 their capitals could change."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__((name, name) for name in ("", *names))
        self._by_key = {key(name): name for name in self}

    def __missing__(self, name: str) -> str:
        self[name] = self._by_key.setdefault(key(name), name)
        return self[name]


def holder_for(level: str, earner: Earner) -> str | int:
    """The earner's roster or alliance, by level. It is "" for a roster that has no alliance."""
    return earner.alliance if level == "alliance" else earner.roster


def counter_holder(counter: Counter, earner: Earner, unit: str) -> Holder:
    return UnitHolder(earner.roster, unit) if unit else holder_for(counter.holder, earner)


def net_handovers(handovers: Iterable[Handover]) -> list[Handover]:
    """One handover for each place that these have left in other hands."""
    net: dict[str, Handover] = {}
    for one in handovers:
        earliest = net.get(one.place, one)
        net[one.place] = one._replace(before=earliest.before)
    return [one for one in net.values() if one.before != one.after]


class Ledger:
    def __init__(self, pack: Pack, members: Sequence[Member], starting: Mapping[str, int]) -> None:
        self.pack = pack
        self.alliance_ids = Spellings(pack.alliance_ids)
        self.place_names = pack.names("places")
        self.members = {member.id: self._in_known_alliance(member) for member in members}
        self.kinds = {place.id: place.kind for place in pack.places}
        self.earned: dict[str, dict[str, dict[Holder, int]]] = defaultdict(_by_place)
        """By counter, place ("" if it has none) and holder: the distance from its start."""
        self.credit: dict[str, dict[Earner, int]] = defaultdict(dict)
        """By counter: the same gains, by who earned them for whom."""
        self.takers: dict[str, int] = {}
        """The roster that took each place, where one did."""
        self.handovers: list[Handover] = []
        self.team_scores: list[TeamScore] = []
        self.unpicked: dict[int, int] = {}
        """By a record's position, how many more places it may pick."""
        self.leader: Holder | None = None
        """Who alone led the last phase that ended."""
        self.position, self.battle, self.phase = 0, 0, 1
        """The record being folded."""
        self._holders: dict[str, Holder] = {**starting}
        if pack.places_held_by == "alliance":
            self._holders = {place.id: place.holder for place in pack.places if place.holder}
        self._gains: list[Gain] = []
        self._last_earner: dict[Holder, Earner] = {}
        self.dropped: list[tuple[int, Claim]] = []
        """The claims and orders that a correction has left without their place, by position."""
        self.safe = frozenset[str]()
        """The places that were safe at the record being folded."""
        self._tug = next((c for c in pack.counters if c.tug and c.holds_at), None)
        for place, holder in self._holders.items():
            self._give_foothold(place, holder)

    def _in_known_alliance(self, member: Member) -> Member:
        alliance = self.alliance_ids[member.alliance]
        if alliance not in self.pack.alliance_ids:
            alliance = ""
        return member._replace(alliance=alliance)

    # Reading

    def value(self, counter: Counter, holder: Holder, place: str = "") -> int:
        return counter.start + self.earned[counter.id][place].get(holder, 0)

    def total(self, counter: Counter, holder: Holder) -> int:
        if not counter.per_place:
            return self.value(counter, holder)
        moved = self.earned[counter.id].items()
        earned = sum(held.get(holder, 0) for place, held in moved if place in self.kinds)
        return counter.start * len(self.kinds) + earned

    def figures(self, counter: Counter, place: str = "") -> dict[Holder, int]:
        """The value of each holder that has moved from the start, highest first."""
        moved = self.earned[counter.id][place]
        return {
            holder: counter.start + moved[holder]
            for holder in _highest_first(moved)
            if moved[holder] and self._exists(holder, counter.holder)
        }

    @property
    def holders(self) -> dict[str, Holder]:
        """The holder of each place that is held, in the pack's order."""
        level, held = self.pack.places_held_by, self._holders
        return {p: held[p] for p in self.kinds if p in held and self._exists(held[p], level)}

    def holder_of(self, place: str) -> str | int | None:
        holder = self._holders.get(place, "")
        assert not isinstance(holder, UnitHolder), "no unit holds a place"
        is_known = place in self.kinds and self._exists(holder, self.pack.places_held_by)
        return holder if is_known else None

    def held_by(self, place: str, side: Earner) -> Held:
        """Who holds a place, as a side sees it."""
        if (holder := self.holder_of(place)) is None:
            return "nobody"
        return "us" if holder == holder_for(self.pack.places_held_by, side) else "enemy"

    def is_non_player(self, side: Holder) -> bool:
        return isinstance(side, int) and side in self.members and self.members[side].non_player

    def other_armies(self, roster: int) -> list[int]:
        """The other armies that a roster's player has in play. It takes no place from those."""
        own = self.members.get(roster)
        if own is None or not own.player or self.pack.places_held_by != "roster":
            return []
        in_play = (member for member in self.members.values() if not member.retired)
        return [one.id for one in in_play if one.player == own.player and one.id != roster]

    def is_safe(self, place: str) -> bool:
        return place in self.safe and place in self._holders

    def meets(self, need: Need) -> bool:
        """A place that the pack has since lost can't make anything needless."""
        if need.place not in self.kinds:
            return True
        holder = self._holders.get(need.place, "")
        # A place is nobody's once the pack has lost its holder.
        is_as_found = need.holder in (None, holder, self.holder_of(need.place) or "")
        is_held = is_as_found and need.not_held_by != holder
        return is_held and key(need.kind) in ("", key(self.kinds[need.place]))

    def debts(self) -> list[tuple[Counter, Holder, int]]:
        """Each holder that has paid more than a counter now leaves it, and by how much."""
        return [
            (counter, holder, counter.min - value)
            for counter in self.pack.counters
            for place in [*self.earned[counter.id]]
            for holder, value in self.figures(counter, place).items()
            if value < counter.min
        ]

    def _exists(self, holder: Holder, level: str) -> bool:
        """Records may name what the pack has since dropped."""
        if level == "alliance":
            return holder in self.pack.alliance_ids
        return isinstance(holder, UnitHolder if level == "unit" else int)

    def sides(self, level: Level) -> list[Holder]:
        return [*self.pack.alliance_ids] if level == "alliance" else [*self.members]

    def name_of(self, holder: Holder) -> str:
        """An alliance's name or a roster's, which also stands for its units."""
        if isinstance(holder, str):
            return self.pack.names("alliances")[holder]
        return self.members[roster_of(holder)].name

    def gains(self, *, battle: int = 0, position: int = 0) -> list[Gain]:
        """What a battle and its reports won, or else the record at a position."""
        if battle:
            return [gain for gain in self._gains if gain.battle == battle]
        return [gain for gain in self._gains if gain.position == position]

    def outcomes(self) -> dict[int, list[object]]:
        """By battle, all that it moved. Where two folds differ, its card does."""
        moved: dict[int, list[object]] = defaultdict(list)
        for gain in self._gains:
            moved[gain.battle].append(
                (gain.counter, gain.place, gain.holder, gain.amount, gain.roster)
            )
        for one in self.handovers:
            moved[one.battle].append((one.place, one.before, one.after))
        return {battle: what for battle, what in moved.items() if battle}

    def fought_over(self) -> list[str]:
        """The places where battles have moved anything, the latest first."""
        moves = [(gain.position, gain.place) for gain in self._gains if gain.battle and gain.place]
        moves += [(one.position, one.place) for one in self.handovers if one.battle]
        return list(dict.fromkeys(place for _, place in sorted(moves, reverse=True)))

    def changed_hands(self, *, battle: int = 0, position: int = 0) -> list[Handover]:
        """The places that a battle, or else the record at a position, left in other hands."""
        if battle:
            return net_handovers(one for one in self.handovers if one.battle == battle)
        return net_handovers(one for one in self.handovers if one.position == position)

    def pickable(self, taker: Earner, opponents: Iterable[Earner] | None = None) -> list[str]:
        """Unheld places and the opponents', or anyone else's for a claim."""
        level, holders = self.pack.places_held_by, self.holders
        if opponents is None:
            theirs = set(holders.values())
        else:
            theirs = {holder_for(level, opponent) for opponent in opponents}
        theirs -= {holder_for(level, taker), *self.other_armies(taker.roster)}
        takeable = {p for p, holder in holders.items() if holder in theirs} - self.safe
        return [place for place in self.kinds if place not in holders or place in takeable]

    def snapshot(self) -> Self:
        """A copy that the rest of the fold leaves alone."""
        kept = copy(self)
        kept.earned = deepcopy(self.earned)
        kept.credit = deepcopy(self.credit)
        kept.team_scores = [*self.team_scores]
        for name in ("kinds", "takers", "handovers", "unpicked", "dropped", "_holders", "_gains"):
            setattr(kept, name, copy(getattr(self, name)))
        return kept

    # Folding

    def add(
        self,
        counter: Counter,
        place: str,
        holder: Holder,
        amount: int,
        earner: Earner,
        opponents: Sequence[Earner] = (),
        *,
        price: bool = False,
    ) -> None:
        figures = self.earned[counter.id][place]
        before = figures.get(holder, 0)
        if amount < 0:
            amount = amount if price else max(amount, min(0, counter.min - counter.start - before))
        else:
            if counter.tug:
                # With no opponent to pull against, it pulls against whoever is there.
                rivals = _rivals(counter, holder, opponents) or _highest_first(figures)
                amount -= self._take_from(counter, place, rivals, holder, amount)
            if counter.max is not None:
                amount = min(amount, max(0, counter.max - counter.start - before))
            if counter.pool:
                free = min(amount, max(0, counter.pool - sum(figures.values())))
                rivals = _rivals(counter, holder, opponents)
                amount = free + self._take_from(counter, place, rivals, holder, amount - free)
        if amount:
            self._move(counter.id, place, holder, amount, earner)
        if counter.holds_at and (amount or counter.tug) and not self.is_safe(place):
            self._contest(counter, place)

    def _move(self, counter: str, place: str, holder: Holder, amount: int, earner: Earner) -> None:
        figures, credit = self.earned[counter][place], self.credit[counter]
        # Moved to the end, so that of two on one figure the first to reach it comes first.
        figures[holder] = figures.pop(holder, 0) + amount
        credit[earner] = credit.get(earner, 0) + amount
        self._last_earner[holder] = earner
        gain = Gain(self.position, self.battle, counter, place, holder, amount, earner.roster)
        self._gains.append(gain)

    def _take_from(
        self, counter: Counter, place: str, rivals: list[Holder], holder: Holder, wanted: int
    ) -> int:
        figures, taken = self.earned[counter.id][place], 0
        for rival in rivals:
            lost = min(wanted - taken, figures.get(rival, 0))
            if lost > 0 and rival != holder:
                loser = Earner(0, rival) if isinstance(rival, str) else self._last_earner[rival]
                self._move(counter.id, place, rival, -lost, loser)
                taken += lost
        return taken

    def _contest(self, counter: Counter, place: str) -> None:
        assert counter.holds_at
        figures = self.earned[counter.id][place]
        if counter.tug:
            top = max([counter.holds_at, *figures.values()])
            level = [side for side, figure in figures.items() if figure == top]
            self._change_hands(place, level[0] if len(level) == 1 else None)
            return
        best = _highest_first(figures)[0]
        holder = self._holders.get(place)
        if best == holder or figures[best] + counter.start < counter.holds_at:
            return
        if holder is None or figures[best] > figures.get(holder, 0):
            self.hand_over(place, best)

    def hand_over(self, place: str, holder: Holder | None, taker: int = 0) -> None:
        if holder != self._holders.get(place):
            self._give_foothold(place, holder)
            self._change_hands(place, holder, taker)

    def _give_foothold(self, place: str, holder: Holder | None) -> None:
        """Where a tug of war decides who holds a place, whoever is given it has just enough."""
        if self._tug and self._tug.holds_at:
            self.earned[self._tug.id][place] = {holder: self._tug.holds_at} if holder else {}
            if isinstance(holder, int):
                self._last_earner.setdefault(holder, Earner(holder))

    def _change_hands(self, place: str, holder: Holder | None, taker: int = 0) -> None:
        before = self._holders.get(place)
        if holder == before:
            return
        if holder is None:
            del self._holders[place]
        else:
            self._holders[place] = holder
        self.takers[place] = taker
        handover = Handover(self.position, self.battle, self.phase, place, before, holder)
        self.handovers.append(handover)

    def reset(self, counter: str) -> None:
        self.earned.pop(counter, None)
        self.credit.pop(counter, None)


def _rivals(counter: Counter, holder: Holder, opponents: Sequence[Earner]) -> list[Holder]:
    rivals = [holder_for(counter.holder, opponent) for opponent in opponents]
    return [rival for rival in rivals if rival and rival != holder]


def _highest_first(figures: dict[Holder, int]) -> list[Holder]:
    return sorted(figures, key=lambda holder: -figures[holder])


def _by_place() -> dict[str, dict[Holder, int]]:
    return defaultdict(dict)
