"""An organiser's two changes to the season: another pack, and the next phase."""

from dataclasses import replace

from rules.engine.refusal import Refusal
from rules.engine.text import count
from rules.season.ledger.books import Books
from rules.season.ledger.fold import Folding
from rules.season.ledger.granting import is_currency
from rules.season.ledger.records import Ended, Entry, PhaseEnd, Ranking, Season, Signature, Terms
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import Pack, Value


def adopt(season: Season, pack: Pack, position: int) -> None:
    """Play a checked pack from now on. What stood before keeps the limits that it had."""
    old = season.pack
    reached = season.phase if old and old.phase(season.phase) else len(season.ended)
    if pack.phases and len(pack.phases) < reached:
        raise Refusal(
            f"The campaign has reached phase {reached} and the pack has "
            f"{count(len(pack.phases), 'phase')}, so add the rest to it."
        )
    if old and (old.counters, old.places_held_by) != (pack.counters, pack.places_held_by):
        terms = Terms(until=position, counters=old.counters, places_held_by=old.places_held_by)
        season.earlier.append(terms)
    season.pack = pack
    _open_next(season, pack)


def settings_in_force(season: Season) -> dict[str, Value]:
    """The pack's settings, as changed by each phase up to the present one."""
    assert season.pack is not None
    values = dict(season.pack.settings)
    for phase in season.pack.phases[: season.phase]:
        values |= phase.settings
    return values


def end_phase(books: Books, position: int, signed: Signature) -> Entry:
    """End the phase in `books.season`, and open any next. The entry must be stored with it."""
    season, pack = books.season, books.pack
    phase = season.phase
    if pack.phase(phase) is None:
        raise Refusal("The last phase has ended, so add another or finish with /organiser end.")
    rankings = [
        Ranking(
            rank_by=award.rank_by,
            counter=award.counter,
            amounts=[amount // award.per for amount in award.amount],
            is_currency=is_currency(pack, award),
        )
        for award in pack.awards
        if isinstance(award.amount, list) and award.runs_in(phase)
    ]
    members = {member.id: member.alliance for member in books.members if not member.retired}
    end = PhaseEnd(rankings=rankings, alliances=pack.alliances, members=members)
    entry = Entry(position=position, phase=phase, signed=signed, deed=end)
    season.ended.append(Ended(position=position))
    _open_next(season, pack)
    if any(ranking.is_currency for ranking in rankings):
        folding = Folding(replace(books, entries=[*books.entries, entry]))
        for _ in folding.steps():
            pass
        end.paid = tuple(folding.currency)
    return entry


def _open_next(season: Season, pack: Pack) -> None:
    if season.ended and season.ended[-1].resets is None and pack.phase(season.phase):
        season.ended[-1].resets = [counter.name for counter in pack.counters if counter.reset]


def notes(ledger: Ledger, *, alliance: str = "", roster: int = 0) -> list[str]:
    """The present phase's notes for an alliance, or for a roster and so for its alliance."""
    phase = ledger.pack.phase(ledger.phase)
    if roster:
        alliance = ledger.members[roster].alliance
    led = ledger.leader is not None and ledger.leader in (alliance, roster)
    return phase.notes_for(alliance, led=led) if phase else []
