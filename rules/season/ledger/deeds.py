"""Claims, spending, and an organiser's changes by hand. Each makes a deed for a `DeedRecord`."""

from collections import Counter as Tally
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.season.ledger import records
from rules.season.ledger.books import Books
from rules.season.ledger.currency import due
from rules.season.ledger.granting import Units, grant, identity_of, is_currency
from rules.season.ledger.records import Change, Claim, Holder, NewHolder, NewKind
from rules.season.ledger.totals import Earner, Ledger, counter_holder
from rules.season.ledger.uses import times_used
from rules.season.packs.asking import Answers, claim_awards
from rules.season.packs.models import ANY, Counter, Pack, PackAward
from rules.season.packs.names import checked_name, key


@dataclass
class Claiming:
    """A side's claim or order, which is to be the record at a position."""

    pack: Pack
    name: str
    side: Earner
    phase: int
    position: int
    books: Callable[[], Books]

    def __post_init__(self) -> None:
        self.awards = claim_awards(self.pack, self.phase, self.name)
        if not self.awards:
            raise Refusal(f"“{self.name}” can't be claimed in this phase, so pick another claim.")
        self.is_order = any(award.order for award in self.awards)
        self.is_priced = any(award.is_price for award in self.awards)

    def made(self, answers: Answers, units: Units | None = None, *, limited: bool = True) -> Claim:
        """The claim, unless it could earn nothing. The caller pays its `earnings.paid`."""
        pack, (roster, alliance) = self.pack, self.side
        earned = [award for award in self.awards if any(grant(pack, [award], answers, units))]
        if not earned:
            raise Refusal(
                f"Those answers earn nothing for “{self.name}”, so claim it once they do."
            )
        if limited:
            self.check_not_used_up(earned, answers)
        counted = [award for award in earned if not is_currency(pack, award)]
        pays = tuple(sorted(grant(pack, counted, answers, units), key=lambda pay: not pay.price))
        earnings = records.Earnings(position=self.position, answers=dict(answers), pays=pays)
        earnings.paid = due(pack, earned, answers, self.position, roster, self.phase, self.books)
        return Claim(name=self.name, roster=roster, alliance=alliance, earnings=earnings)

    def check_not_used_up(self, awards: Sequence[PackAward], answers: Answers) -> None:
        """Refuse if all that these awards give is past its `first`, or an attack of theirs is."""
        bought = [award for award in awards if not award.is_price] or awards
        attacks = [award for award in awards if award.attack and award.holds_for(answers)]
        if not (all(map(self._is_used_up, bought)) or any(map(self._is_used_up, attacks))):
            return
        name, most = self.name, max(award.first or 0 for award in self.awards)
        times = "once" if most == 1 else f"{most} times"
        if self.is_order:
            raise Refusal(f"“{name}” can be ordered {times} a phase, so replace an order instead.")
        raise Refusal(f"“{name}” pays {times} a phase, so claim it again in the next one.")

    def _is_used_up(self, award: PackAward) -> bool:
        if not award.first:
            return False
        identity, roster = identity_of(self.pack, award), self.side.roster
        return times_used(self.books(), identity, roster, self.phase, self.position) >= award.first


def check_price(ledger: Ledger, made: Claim) -> None:
    """Refuse a claim that its side can't pay for, or that would buy more than a counter holds."""
    if not any(pay.price for pay in made.earnings.pays):
        return
    side, moves = Earner(made.roster, made.alliance), Tally[tuple[Counter, Holder, str]]()
    for pay in made.earnings.pays:
        if counter := ledger.pack.counter(pay.counter):
            moves[counter, counter_holder(counter, side, pay.unit), pay.place] += pay.won or 0
    for (counter, holder, place), amount in moves.items():
        now = ledger.value(counter, holder, place)
        if amount < 0:
            check_affordable(counter.name, -amount, now - counter.min)
        elif counter.max is not None and now + amount > counter.max:
            raise Refusal(
                f"That would take {counter.name} past {counter.max:,}, so leave it for now."
            )


def check_affordable(name: str, cost: int, spare: int) -> None:
    if cost > spare:
        have = f"have {spare:,} to spend" if spare >= 0 else f"are {-spare:,} in debt"
        raise Refusal(f"That costs {cost:,} {name} and you {have}, so earn more.")


def change(
    ledger: Ledger, counter: Counter, holder: Holder, amount: int, place: str, price: bool = False
) -> Change:
    """Move a counter by an amount, and not to a figure, so that it outlasts an earlier void."""
    if counter.per_place != bool(place):
        fix = "pick a place" if counter.per_place else "leave the place out"
        raise Refusal(f"{counter.name} is kept for each {counter.holder}, so {fix}.")
    if not holder:
        raise Refusal(f"{counter.name} is kept for each {counter.holder}, so join or pick one.")
    if not (price or would_move(ledger, counter, holder, amount, place)):
        now = ledger.value(counter, holder, place)
        raise Refusal(f"That would leave {counter.name} at {now:,}, so give another amount.")
    made = Change(counter=counter.id, holder=holder, amount=amount, place=place, price=price)
    if not isinstance(holder, str):
        made.alliance = ledger.members[records.roster_of(holder)].alliance
    return made


def would_move(ledger: Ledger, counter: Counter, holder: Holder, amount: int, place: str) -> bool:
    """Whether the counter's limits leave room for any of it."""
    now = ledger.value(counter, holder, place)
    if amount <= 0:
        return amount < 0 and now > counter.min
    claimed = sum(ledger.figures(counter, place).values())
    if counter.pool and claimed >= counter.pool:
        return False
    return counter.max is None or now < counter.max


def new_holder(ledger: Ledger, place: str, holder: str | int | None) -> NewHolder:
    if ledger.holder_of(place) == holder:
        whose = "nobody" if holder is None else ledger.name_of(holder)
        name = ledger.place_names[place]
        raise Refusal(f"{name} is already held by {whose}, so pick another holder.")
    return NewHolder(place=place, holder=holder)


def new_kind(ledger: Ledger, place: str, typed: str) -> NewKind:
    """A blank leaves the place with no kind."""
    known = {key(kind): kind for kind in ("", *ledger.kinds.values())}
    name = ledger.place_names[place]
    kind = known[key(typed)] if key(typed) in known else checked_name(typed, name, "kind")
    if key(kind) == ANY:
        raise Refusal("“any” means every kind of place, so give this one another name.")
    if kind == ledger.kinds[place]:
        raise Refusal(f"{name} is already of that kind, so give another.")
    return NewKind(place=place, new_kind=kind)
