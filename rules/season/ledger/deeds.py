"""Claims, spending, and an organiser's changes by hand. Each makes a deed for a `DeedRecord`."""

from collections.abc import Callable, Sequence

from rules.engine.refusal import Refusal
from rules.season.ledger import records
from rules.season.ledger.books import Books, Member
from rules.season.ledger.currency import due, times_paid
from rules.season.ledger.granting import Units, grant, identity_of, is_currency
from rules.season.ledger.records import Change, Claim, Holder, NewHolder, NewKind, UnitHolder
from rules.season.ledger.totals import Earner, Ledger, holder_for
from rules.season.packs.asking import Answers, claim_awards
from rules.season.packs.models import ANY, Counter, Pack, PackAward
from rules.season.packs.names import checked_name, key


def claim(
    pack: Pack,
    name: str,
    member: Member,
    answers: Answers,
    phase: int,
    position: int,
    books: Callable[[], Books],
    units: Units | None = None,
    *,
    limited: bool = True,
) -> Claim:
    """Make a claim, or refuse one that could earn nothing. The caller pays its `earnings.paid`."""
    awards = claim_awards(pack, phase, name)
    if not awards:
        raise Refusal(f"“{name}” can't be claimed in this phase, so pick another claim.")
    counted = [award for award in awards if not is_currency(pack, award)]
    pays = tuple(sorted(grant(pack, counted, answers, units), key=lambda pay: not pay.price))
    if not pays and not any(grant(pack, awards, answers, units)):
        raise Refusal(f"Those answers earn nothing for “{name}”, so claim it once they do.")
    earnings = records.Earnings(position=position, answers=dict(answers), pays=pays)
    earnings.paid = due(pack, awards, answers, position, member.id, phase, books)

    def is_used_up(pay: records.Pay) -> bool:
        if not pay.first:
            return False
        return _times_claimed(books(), member.id, phase, position, pay.award) >= pay.first

    # A price is not worth paying once all that it buys is used up.
    bought = [pay for pay in pays if not pay.price] or pays
    is_spent = not earnings.paid and all(map(is_used_up, bought))
    if limited and (is_spent or any(pay.attack and is_used_up(pay) for pay in pays)):
        raise _used_up(name, awards)
    return Claim(name=name, roster=member.id, alliance=member.alliance, earnings=earnings)


def check_not_used_up(
    pack: Pack, name: str, roster: int, phase: int, position: int, books: Callable[[], Books]
) -> None:
    """Refuse a claim that no answers could make pay again."""

    def is_used_up(award: PackAward) -> bool:
        if not award.first:
            return False
        count_uses = times_paid if is_currency(pack, award) else _times_claimed
        return count_uses(books(), roster, phase, position, identity_of(pack, award)) >= award.first

    awards = claim_awards(pack, phase, name)
    attacks = [award for award in awards if award.attack]
    if all(map(is_used_up, attacks or awards)):
        raise _used_up(name, awards)


def check_price(ledger: Ledger, made: Claim) -> None:
    """Refuse a claim that its side can't pay for, or that would buy more than a counter holds."""
    if not any(pay.price for pay in made.earnings.pays):
        return
    moves: dict[tuple[str, Holder, str], int] = {}
    for pay in made.earnings.pays:
        if counter := ledger.pack.counter(pay.counter):
            side = holder_for(counter.holder, Earner(made.roster, made.alliance))
            figure = (
                counter.id,
                UnitHolder(made.roster, pay.unit) if pay.unit else side,
                pay.place,
            )
            moves[figure] = moves.get(figure, 0) + (pay.won or 0)
    for (id, holder, place), amount in moves.items():
        counter = ledger.pack.counter(id)
        assert counter is not None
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


def _used_up(name: str, awards: Sequence[PackAward]) -> Refusal:
    most = max(award.first or 0 for award in awards)
    times = "once" if most == 1 else f"{most} times"
    if any(award.order for award in awards):
        return Refusal(f"“{name}” can be ordered {times} a phase, so replace an order instead.")
    return Refusal(f"“{name}” pays {times} a phase, so claim it again in the next one.")


def _times_claimed(books: Books, roster: int, phase: int, position: int, award: int) -> int:
    """How many of a player's claims in a phase had an award, apart from that at the position."""
    rosters = books.counted_with(roster, position)
    return sum(
        any(pay.award == award for pay in made.earnings.pays)
        for record, made in books.claims
        if made.roster in rosters and record.phase == phase and record.position != position
    )


def change(
    ledger: Ledger, counter: Counter, holder: Holder, amount: int, place: str = ""
) -> Change:
    """Move a counter by an amount, and not to a figure, so that it outlasts an earlier void."""
    made = _change(ledger, counter, holder, amount, place)
    if not would_move(ledger, counter, holder, amount, place):
        now = ledger.value(counter, holder, place)
        raise Refusal(f"That would leave {counter.name} at {now:,}, so give another amount.")
    return made


def price(ledger: Ledger, counter: Counter, holder: Holder, cost: int) -> Change:
    return _change(ledger, counter, holder, -cost, "").model_copy(update={"price": True})


def _change(ledger: Ledger, counter: Counter, holder: Holder, amount: int, place: str) -> Change:
    if counter.per_place != bool(place):
        fix = "pick a place" if counter.per_place else "leave the place out"
        raise Refusal(f"{counter.name} is kept for each {counter.holder}, so {fix}.")
    if not holder:
        raise Refusal(f"{counter.name} is kept for each {counter.holder}, so join or pick one.")
    alliance = ""
    if not isinstance(holder, str):
        alliance = ledger.members[records.roster_of(holder)].alliance
    return Change(counter=counter.id, holder=holder, amount=amount, place=place, alliance=alliance)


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
    if ledger.holders.get(place) == holder:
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
