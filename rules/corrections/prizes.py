"""A prize in a game's own currency is paid into rosters, so the ledger can't simply recount it.

A phase's prize moves when its winner does. A claim's or an order's goes if its place does.
"""

from rules.campaign.game import AnyGame
from rules.season.ledger import current
from rules.season.ledger.fold import Folding
from rules.season.ledger.kinds import DEED
from rules.season.ledger.records import Deed, DeedRecord, PhaseEnd, claims_in


def _can_change(deed: Deed | None) -> bool:
    if isinstance(deed, PhaseEnd):
        return deed.pays_currency
    return any(claim.needs and claim.earnings.paid for claim in claims_in(deed))


def _as_due(record: DeedRecord, folded: Folding) -> DeedRecord:
    due = record.model_copy(deep=True)
    if isinstance(due.deed, PhaseEnd):
        due.deed.paid = tuple(folded.currency[record.position])
    for claim in claims_in(due.deed):
        is_dropped = (record.position, claim) in folded.ledger.dropped
        claim.unpaid = is_dropped and bool(claim.earnings.paid)
    return due


def due(game: AnyGame) -> dict[str, DeedRecord]:
    """By its key, each deed whose prize can change, as it should now be paid."""
    deeds = current.stored_deeds(game) if current.pack(game) else []
    records = [record for record in deeds if _can_change(record.deed)]
    if not records:
        return {}
    folded = Folding(current.books(game)).finished()
    return {DEED.key(number=record.position): _as_due(record, folded) for record in records}


def misplaced(game: AnyGame) -> dict[str, DeedRecord]:
    """Those of `due` that were paid otherwise."""
    return {
        key: record
        for key, record in due(game).items()
        if game.document(DEED, number=record.position).deed != record.deed
    }


def moved(was: AnyGame, now: AnyGame) -> dict[str, DeedRecord]:
    """Those that a change misplaces. One that an earlier Warclerk left behind is not its doing."""
    wrong = misplaced(now)
    before = due(was) if wrong else {}
    return {key: record for key, record in wrong.items() if record != before.get(key)}
