"""An organiser's two changes to the season: another pack, and the next phase."""

from dataclasses import replace
from typing import Any

from rules.engine.refusal import Refusal
from rules.engine.text import count
from rules.season.ledger.books import Books
from rules.season.ledger.fold import Folding
from rules.season.ledger.granting import is_currency
from rules.season.ledger.records import DeedRecord, Ended, Income, PhaseEnd, Ranking, Season, Terms
from rules.season.packs.models import Pack, Value


def _terms(pack: Pack, until: int) -> Terms:
    held_by, safe = pack.places_held_by, pack.safe_places
    return Terms(until=until, counters=pack.counters, places_held_by=held_by, safe=safe)


def adopt(season: Season, pack: Pack, position: int) -> None:
    """Play a pack from now on. What stood before keeps the limits that it had."""
    old = season.pack
    reached = season.phase if old and old.phase(season.phase) else len(season.ended)
    if pack.phases and len(pack.phases) < reached:
        raise Refusal(
            f"The campaign has reached phase {reached} and the pack has "
            f"{count(len(pack.phases), 'phase')}, so add the rest to it."
        )
    if old and _terms(old, position) != _terms(pack, position):
        season.earlier.append(_terms(old, position))
    season.pack = pack
    _open_next(season, pack)


def settings_in_force(season: Season) -> dict[str, Value]:
    """The pack's settings, as changed by each phase up to the present one."""
    assert season.pack is not None
    values = dict(season.pack.settings)
    for phase in season.pack.phases[: season.phase]:
        values |= phase.settings
    return values


def end_phase(books: Books, position: int) -> DeedRecord:
    """End the phase in `books.season`, and open any next. The record must be stored with it."""
    season, pack = books.season, books.pack
    phase = season.phase
    if pack.phase(phase) is None:
        raise Refusal("The last phase has ended, so add another or finish with /organiser end.")
    members = {member.id: member.alliance for member in books.members if not member.retired}
    end = PhaseEnd(rankings=[], alliances=pack.alliance_ids, members=members)
    for award in (award for award in pack.awards if award.runs_in(phase)):
        pays: dict[str, Any] = {"counter": award.counter, "is_currency": is_currency(pack, award)}
        if award.rank_by:
            amounts = [amount // award.per for amount in award.figures]
            end.rankings.append(Ranking(rank_by=award.rank_by, amounts=amounts, **pays))
        elif each := award.for_each:
            end.incomes.append(Income(each=each, amount=award.figures[0], per=award.per, **pays))
    record = DeedRecord(position=position, phase=phase, deed=end)
    season.ended.append(Ended(position=position))
    _open_next(season, pack)
    if end.pays_currency:
        folding = Folding(replace(books, deeds=[*books.deeds, record]))
        end.paid = tuple(folding.finished().currency[position])
    return record


def _open_next(season: Season, pack: Pack) -> None:
    if season.ended and season.ended[-1].resets is None and pack.phase(season.phase):
        season.ended[-1].resets = [counter.id for counter in pack.counters if counter.reset]
