"""How much of an award's `first` a player has used, for what is settled outside the fold."""

from itertools import product

from rules.season.ledger.books import Books
from rules.season.ledger.fold import fold


def times_used(books: Books, award: int, roster: int, phase: int, position: int) -> int:
    """How often a player has had an award in a phase, apart from the earnings at a position.

    A void battle does not count, nor a claim that has lost its place. A disputed battle does, since
    its currency has been paid.
    """
    rosters = books.counted_with(roster, position)
    claims = [
        (record.position, claim)
        for record, claim in books.claims
        if claim.roster in rosters and books.season.phase_of(record) == phase
        if award in claim.earnings.awards
    ]
    dropped = fold(books).dropped if any(claim.needs for _, claim in claims) else []
    earned = [claim.earnings for at, claim in claims if (at, claim) not in dropped]
    for battle, army in product(books.battles, rosters):
        stakes = books.stakes.get(battle.number)
        report = books.earnings.get((battle.number, army))
        if stakes and report and stakes.phase == phase and not battle.is_void:
            earned.append(report)
    return sum(one.position != position and award in one.awards for one in earned)
