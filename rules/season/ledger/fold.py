"""Totals and holders, worked out from the records alone.

Records are taken phase by phase, and within a phase in order: a battle's where it had its result,
and any other where it first stood. So a late report counts as if it had been made at once, and its
phase's end is ranked again.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, Self

from rules.battle.model import Battle
from rules.season.ledger import ranking, records
from rules.season.ledger.books import Books
from rules.season.ledger.granting import amount_for
from rules.season.ledger.records import DeedRecord, Holder, Paid, Pay, PhaseEnd, Stakes
from rules.season.ledger.scores import standings
from rules.season.ledger.totals import (
    Earner,
    Ledger,
    Spellings,
    TeamScore,
    counter_holder,
    holder_for,
)
from rules.season.packs.models import Counter, Level

Step = Literal["phase opened", "record", "phase ended"]
"""A phase has ended once its end is paid. Counters start again as the next one opens."""
_PAYS_NOTHING = PhaseEnd(rankings=[], alliances=[], members={})


@dataclass
class _Payee:
    """An earner and, if it is paid for a battle, its part in that battle."""

    earner: Earner
    battle: Battle | None = None
    team: int = 0
    opponents: Sequence[Earner] = ()


@dataclass
class _Payout:
    """What a battle pays everyone in it, or what one side's report earned."""

    order: int
    """Its battle's place in the fold. A battle from before format 3 has none."""
    battle: int
    position: int
    payees: Sequence[_Payee]
    pays: Sequence[Pay]
    picks: Sequence[str] = ()
    scores: Sequence[TeamScore] = ()


@dataclass
class _Edition:
    """How counters and places are kept from one change of pack to the next."""

    counters: dict[str, Counter]
    places_held_by: Level
    safe: frozenset[str]


class _Taking(NamedTuple):
    """Who took a place, and by which award. For a place that was picked, `award` is 0."""

    team: int
    award: int = 0


def _place_in_the_fold(record: _Payout | DeedRecord) -> tuple[int, int]:
    order = record.order if isinstance(record, _Payout) else 0
    return order or record.position, record.position


def _team_scores(battle: Battle, payees: Sequence[_Payee]) -> list[TeamScore]:
    return [
        TeamScore([one.earner for one in payees if one.team == team], own, battle.margin(team) or 0)
        for team, own in enumerate(battle.score or ())
    ]


def fold_as_far_as(books: Books, position: int) -> Ledger:
    """The ledger just after the last record at a position, with none of those that follow it."""
    folding = Folding(books)
    reached = None
    for _ in folding.steps():
        if folding.ledger.position == position:
            reached = folding.ledger.snapshot()
    return reached or folding.ledger


def fold(books: Books) -> Ledger:
    return Folding(books).finished().ledger


class Folding:
    def __init__(self, books: Books) -> None:
        self.books = books
        self.ledger = Ledger(books.pack, books.members, books.starting)
        self.currency: dict[int, list[Paid]] = defaultdict(list)
        """By its position, what each phase's end comes to in the game's own currencies."""
        self._places = Spellings(self.ledger.kinds)
        self._names = Spellings(counter.id for counter in books.pack.counters)
        built = (award.build for award in books.pack.awards)
        self._kinds = Spellings([*self.ledger.kinds.values(), *built])
        self._editions = self._all_editions()
        self._edition = self._editions[0]
        self._uses: dict[tuple[int, int], int] = {}
        """By roster and award, how often one with a `first` has applied in this phase."""
        self._taken: dict[str, _Taking] = {}
        """The places that the battle or record being folded has taken."""
        self._taken_by_battle: dict[int, dict[str, _Taking]] = {}
        self._other_armies: Mapping[int, Sequence[int]] = {}
        """By roster, the others that its player had in play at that battle or phase's end."""

    def _all_editions(self) -> list[_Edition]:
        """The editions, oldest first. A counter that a later pack added follows that pack."""
        pack = self.books.pack
        counters = {counter.id: counter for counter in pack.counters}
        editions = [_Edition(counters, pack.places_held_by, frozenset(pack.safe_places))]
        for terms in reversed(self.books.season.earlier):
            counters = dict(counters)
            for counter in terms.counters:
                id = self._names[counter.id]
                counters[id] = counter.edited(kept_as=id)
            editions.insert(0, _Edition(counters, terms.places_held_by, frozenset(terms.safe)))
        return editions

    def finished(self) -> Self:
        for _ in self.steps():
            pass
        return self

    def steps(self) -> Iterator[Step]:
        """Fold one record at a time, and say what has just happened."""
        ended = self.books.season.ended
        ends = {e.position: e.deed for e in self.books.deeds if isinstance(e.deed, PhaseEnd)}
        for phase, in_phase in self._by_phase().items():
            self.ledger.phase, self._uses = phase, {}
            yield "phase opened"
            for record in sorted(in_phase, key=_place_in_the_fold):
                if isinstance(record, _Payout):
                    self._payout(record)
                else:
                    self._deed(record)
                yield "record"
            if phase <= len(ended):
                # A correction can look back at a day whose phase end has since been undone.
                end = ends.get(ended[phase - 1].position, _PAYS_NOTHING)
                yield from self._end_phase(ended[phase - 1], end)

    def _by_phase(self) -> dict[int, list[_Payout | DeedRecord]]:
        season = self.books.season
        phases: dict[int, list[_Payout | DeedRecord]] = {n: [] for n in range(1, season.phase + 1)}
        for battle in self.books.battles:
            stakes = self.books.stakes.get(battle.number)
            if stakes and stakes.position and battle.counts:
                phases[season.phase_of(stakes)] += self._payouts_of(battle, stakes)
        for record in self.books.deeds:
            if record.deed and not isinstance(record.deed, PhaseEnd):
                phases[season.phase_of(record)].append(record)
        return phases

    def _payouts_of(self, battle: Battle, stakes: Stakes) -> list[_Payout]:
        """What a battle pays everyone, and then what each side's report earned."""
        payees = self._payees_of(battle, stakes)
        for_everyone = stakes.pays
        payouts = []
        payout = partial(_Payout, stakes.order, battle.number)
        for payee in payees:
            own = self.books.earnings.get((battle.number, payee.earner.roster))
            if own and own.agreed:
                for_everyone = stakes.pays + own.agreed.pays
            if own and own.pays:
                payouts.append(payout(own.position, [payee], own.pays, own.picks))
        scores = _team_scores(battle, payees) if self.books.pack.counts_scores else []
        if for_everyone or scores:
            # The winners collect first, which settles who is first to a figure that both reach.
            in_turn = sorted(payees, key=lambda payee: (payee.team != battle.winner, payee.team))
            payouts.insert(0, payout(stakes.position, in_turn, for_everyone, scores=scores))
        return payouts

    def _payees_of(self, battle: Battle, stakes: Stakes) -> list[_Payee]:
        payees = []
        for seat in battle.seats:
            if seat.roster:
                earner = self._earner(seat.roster, stakes.alliances.get(seat.roster, ""))
                payees.append(_Payee(earner, battle, seat.team))
        for payee in payees:
            payee.opponents = [other.earner for other in payees if other.team != payee.team]
        return payees

    def _earner(self, roster: int, alliance: str) -> Earner:
        return Earner(roster, self.ledger.alliance_ids[alliance])

    def _counter(self, name: str) -> Counter | None:
        return self._edition.counters.get(self._names[name])

    def _reach(self, position: int, battle: int = 0) -> None:
        """Move on to the record at a position, under the pack that was in force then."""
        self.ledger.position = position
        self.ledger.battle = battle
        pack_changes = bisect(self.books.season.earlier, position, key=lambda terms: terms.until)
        self._edition = self._editions[pack_changes]
        self.ledger.safe = self._edition.safe
        self._taken = self._taken_by_battle.setdefault(battle, {}) if battle else {}
        self._other_armies = self.books.stakes[battle].other_armies if battle else {}

    def _payout(self, payout: _Payout) -> None:
        self._reach(payout.position, payout.battle)
        self.ledger.team_scores += payout.scores
        for payee in payout.payees:
            self._pay(payee, payout.pays, payout.picks)

    def _pay(self, payee: _Payee, pays: Sequence[Pay], picks: Sequence[str] = ()) -> None:
        to_pick = 0
        for pay, amount in self._due(payee, pays):
            if pay.counter:
                self._add(payee, pay, amount)
            elif pay.build:
                self._set_kind(pay.place, pay.build)
            elif pay.takes and pay.place:
                self._take(pay.place, payee.earner, _Taking(payee.team, pay.award))
            elif pay.takes:
                to_pick += amount
        if to_pick and holder_for(self._edition.places_held_by, payee.earner):
            self._pick(payee, picks, to_pick)

    def _due(self, payee: _Payee, pays: Sequence[Pay]) -> Iterator[tuple[Pay, int]]:
        """Each pay that the result earns and that its `first` still allows, with its amount."""
        last_counted = 0
        for pay in pays:
            amount = amount_for(pay, payee.battle, payee.team)
            if amount is None:
                continue
            if pay.first:
                use = (payee.earner.roster, pay.award)
                if pay.award != last_counted:  # An award to several units is one use.
                    last_counted = pay.award
                    self._uses[use] = self._uses.get(use, 0) + 1
                rosters = self.books.counted_with(payee.earner.roster, self.ledger.position)
                if sum(self._uses.get((roster, pay.award), 0) for roster in rosters) > pay.first:
                    continue
            if amount:
                yield pay, amount

    def _add(self, payee: _Payee, pay: Pay, amount: int) -> None:
        ledger, counter, earner = self.ledger, self._counter(pay.counter), payee.earner
        if counter is None:
            return
        holder, place = counter_holder(counter, earner, pay.unit), self._places[pay.place]
        if holder and self._may_gain(counter, place, earner, amount):
            ledger.add(counter, place, holder, amount, earner, payee.opponents, price=pay.price)

    def _may_gain(self, counter: Counter, place: str, earner: Earner, amount: int) -> bool:
        could_take_it = counter.holds_at and amount > 0
        return not (could_take_it and self._is_other_armys(place, earner))

    def _may_take(self, place: str, earner: Earner) -> bool:
        return not (self.ledger.is_safe(place) or self._is_other_armys(place, earner))

    def _is_other_armys(self, place: str, earner: Earner) -> bool:
        others = self._other_armies.get(earner.roster, ())
        return bool(others) and self.ledger.holder_of(place) in others

    def _take(self, place: str, earner: Earner, taking: _Taking) -> bool:
        """A battle takes a place once, and allies take one award's place between them."""
        place = self._places[place]
        holder = holder_for(self._edition.places_held_by, earner)
        award_is_spent = taking.award and taking in self._taken.values()
        is_spent = award_is_spent or place in self._taken
        if not holder or is_spent or not self._may_take(place, earner):
            return False
        self._taken[place] = taking
        self.ledger.hand_over(place, holder, earner.roster)
        return True

    def _pick(self, payee: _Payee, picks: Sequence[str], allowed: int) -> None:
        by_pick = _Taking(payee.team)
        left = allowed - list(self._taken.values()).count(by_pick)
        for place in picks:
            if left > 0 and self._take(place, payee.earner, by_pick):
                left -= 1
        if left > 0:
            self.ledger.unpicked[self.ledger.position] = left

    def _deed(self, record: DeedRecord) -> None:
        self._reach(record.position)
        ledger, deed = self.ledger, record.deed
        if claims := records.claims_in(deed):
            self._claims(claims)
        elif isinstance(deed, records.Bye):
            self._pay(_Payee(self._earner(deed.roster, deed.alliance)), deed.pays)
        elif isinstance(deed, records.Change):
            self._change(deed)
        elif isinstance(deed, records.NewHolder):
            holder = None if deed.holder is None else self._respelled(deed.holder)
            ledger.hand_over(self._places[deed.place], holder)
        elif isinstance(deed, records.NewKind):
            self._set_kind(deed.place, deed.new_kind)

    def _set_kind(self, place: str, kind: str) -> None:
        if self._places[place] in self.ledger.kinds:
            self.ledger.kinds[self._places[place]] = self._kinds[kind]

    def _claims(self, claims: Sequence[records.Claim]) -> None:
        """All are held against the map as the first finds it. One that has lost its place is
        dropped, price and all."""
        standing = [all(map(self.ledger.meets, claim.needs)) for claim in claims]
        for claim, stands in zip(claims, standing, strict=True):
            if stands:
                self.pay_claim(claim, self.ledger.position)
            else:
                self.ledger.dropped.append((self.ledger.position, claim))

    def pay_claim(self, claim: records.Claim, position: int) -> None:
        """Pay one more claim, which may be one that is only being tried."""
        self._reach(position)
        payee = _Payee(self._earner(claim.roster, claim.alliance))
        self._pay(payee, claim.earnings.pays, claim.earnings.picks)

    def _respelled(self, holder: Holder) -> Holder:
        return self.ledger.alliance_ids[holder] if isinstance(holder, str) else holder

    def _change(self, change: records.Change) -> None:
        holder = self._respelled(change.holder)
        if isinstance(holder, str):
            earner = Earner(alliance=holder)
        else:
            earner = self._earner(records.roster_of(holder), change.alliance)
        if counter := self._counter(change.counter):
            place = self._places[change.place]
            self.ledger.add(counter, place, holder, change.amount, earner, price=change.price)

    def _end_phase(self, ended: records.Ended, end: PhaseEnd) -> Iterator[Step]:
        """Each ranking sees what those before it paid, and every income is counted after that.

        Income in a counter that is about to start again is paid once it has.
        """
        self._reach(ended.position)
        self._other_armies = self.books.other_armies_among(end.members)
        ledger, counters = self.ledger, self._edition.counters
        is_latest = ended is self.books.season.ended[-1]
        ranked = [counters[self._names[one.rank_by]] for one in end.rankings]
        if is_latest and ranked:
            ledger.leader = ranking.sole_leader(ledger, end, ranked[0])
        for one, by in zip(end.rankings, ranked, strict=True):
            for prize in ranking.prizes(ledger, end, one, by):
                self._pay_prize(end, prize)
        resets, after_resets = [self._names[counter] for counter in ended.resets or ()], []
        for prize in ranking.incomes(ledger, end, counters.values()):
            if self._names[prize.terms.counter] in resets:
                after_resets.append(prize)
            else:
                self._pay_prize(end, prize)
        if is_latest and not ranked:
            best = [row for row in standings(ledger) if row.position == 1]
            ledger.leader = best[0].holder if len(best) == 1 else None
        yield "phase ended"
        for counter in resets:
            ledger.reset(counter)
        for prize in after_resets:
            self._pay_prize(end, prize)

    def _pay_prize(self, end: PhaseEnd, prize: ranking.Prize) -> None:
        """A prize is currency, a gain in a counter, or else the place that was ranked."""
        ledger, terms = self.ledger, prize.terms
        if terms.is_currency:
            for earner in ranking.collectors(ledger, end, prize, "roster"):
                paid = Paid(currency=terms.counter, amount=prize.amount, roster=earner.roster)
                self.currency[ledger.position].append(paid)
            return
        counter = self._counter(terms.counter)
        level = counter.holder if counter else self._edition.places_held_by
        for earner in ranking.collectors(ledger, end, prize, level):
            holder = holder_for(level, earner)
            if holder and counter:
                place = prize.place if counter.per_place else ""
                if self._may_gain(counter, place, earner, prize.amount):
                    ledger.add(counter, place, holder, prize.amount, earner)
            elif holder and self._may_take(prize.place, earner):
                ledger.hand_over(prize.place, holder, earner.roster)
