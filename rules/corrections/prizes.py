"""A phase's prize or income in a game's currency is paid into rosters, and follows the fold."""

from rules.campaign.game import AnyGame
from rules.season.ledger import current
from rules.season.ledger.fold import Folding
from rules.season.ledger.kinds import DEED
from rules.season.ledger.records import PhaseEnd


def due(game: AnyGame) -> dict[str, PhaseEnd]:
    """By its deed's key, the end of each phase that has such a prize, as it should now be paid."""
    ends = {
        ended.position: end
        for ended in current.season(game).ended
        if isinstance(end := game.document(DEED, number=ended.position).deed, PhaseEnd)
        and end.pays_currency
    }
    paid = Folding(current.books(game)).finished().currency if ends else {}
    return {
        DEED.key(number=at): end.model_copy(update={"paid": tuple(paid[at])})
        for at, end in ends.items()
    }


def misplaced(game: AnyGame) -> dict[str, PhaseEnd]:
    """Those of `due` that were paid otherwise."""
    return {
        key: end
        for key, end in due(game).items()
        if game.document(DEED, number=int(key.removeprefix(DEED.prefix))).deed != end
    }
