"""Awards of a game's own currency. Rosters keep those, so the caller pays what is returned here.

`first` is held against what was in fact paid. The books are asked for only if an award has it.
"""

from collections.abc import Callable, Iterable

from rules.battle.model import Battle
from rules.season.ledger.books import Books
from rules.season.ledger.granting import amount_for, grant, is_currency
from rules.season.ledger.records import Paid
from rules.season.ledger.uses import times_used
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
        if pay.first and times_used(books(), pay.award, roster, phase, position) >= pay.first:
            continue
        paid.append(Paid(currency=pay.counter, amount=amount, roster=roster, award=pay.award))
    return tuple(paid)
