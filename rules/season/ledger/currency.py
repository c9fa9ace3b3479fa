"""Awards of a game's own currency. Rosters keep those, so the caller pays what is returned here.

`first` is held against what was in fact paid. The books are asked for only if an award has it.
"""

from collections.abc import Callable, Iterable, Iterator

from rules.battle.model import Battle
from rules.season.ledger.books import Books
from rules.season.ledger.granting import amount_for, grant, is_currency
from rules.season.ledger.records import Earnings, Paid
from rules.season.packs.asking import Answers
from rules.season.packs.models import Pack, PackAward


def due(
    pack: Pack,
    awards: Iterable[PackAward],
    answers: Answers,
    position: int,
    roster: int,
    phase: int,
    books: Callable[[], Books],
    battle: Battle | None = None,
    team: int = 0,
) -> tuple[Paid, ...]:
    """What the record at a position is due. A 0 is kept where it uses up one of a `first`."""
    paid = []
    for pay in grant(pack, (a for a in awards if is_currency(pack, a)), answers):
        amount = amount_for(pay, battle, team)
        if amount is None:
            continue
        if pay.first and times_paid(books(), roster, phase, position, pay.award) >= pay.first:
            continue
        paid.append(Paid(currency=pay.counter, amount=amount, roster=roster, award=pay.award))
    return tuple(paid)


def times_paid(books: Books, roster: int, phase: int, position: int, award: int) -> int:
    """How often an award has paid a player in a phase, apart from the record at the position."""
    rosters = books.counted_with(roster, position)
    others = (e for r in rosters for e in _standing(books, r, phase) if e.position != position)
    return sum(one.award == award for e in others for one in e.paid)


def _standing(books: Books, roster: int, phase: int) -> Iterator[Earnings]:
    """A roster's reports and claims of a phase. A disputed battle's has been paid, so it stands."""
    for battle in books.battles:
        earnings = books.earnings.get((battle.number, roster))
        if not earnings or not earnings.paid or battle.is_void:
            continue
        if books.stakes[battle.number].phase == phase:
            yield earnings
    for record, claim in books.claims:
        if (claim.roster, record.phase) == (roster, phase):
            yield claim.earnings
