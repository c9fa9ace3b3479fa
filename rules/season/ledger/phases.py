"""An organiser's two changes to the season: another pack, and the next phase."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.refusal import Refusal
from rules.engine.text import count
from rules.season.ledger.books import Books
from rules.season.ledger.fold import Folding
from rules.season.ledger.granting import is_currency
from rules.season.ledger.records import (
    DeedRecord,
    Ended,
    Holder,
    Income,
    PhaseEnd,
    Ranking,
    Season,
    Terms,
)
from rules.season.packs.models import Pack, Phase, Value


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
    incomes = [
        Income(
            each=award.for_each,
            counter=award.counter,
            amount=award.figures[0],
            per=award.per,
            is_currency=is_currency(pack, award),
        )
        for award in pack.awards
        if award.for_each and award.runs_in(phase)
    ]
    members = {member.id: member.alliance for member in books.members if not member.retired}
    end = PhaseEnd(rankings=rankings, alliances=pack.alliance_ids, members=members, incomes=incomes)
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


def notes_for_all(
    phase: Phase, leader: Holder | None, rosters: Mapping[int, str], pack: Pack
) -> list[str]:
    """A phase's notes, each under the name of whoever it is for. `leader` led the last phase."""
    lines = [note.text for note in phase.notes if not note.alliance and note.led is None]
    ours = [note for note in phase.notes if note.alliance or note.led is not None]
    by_roster = isinstance(leader, int) or not pack.alliances
    for alliance in pack.alliances:
        lines += [
            f"{alliance.name}: {note.text}"
            for note in ours
            if note.alliance == alliance.id or not (note.alliance or by_roster)
            if note.led in (None, leader == alliance.id)
        ]
    for note in (note for note in ours if by_roster and not note.alliance):
        if not note.led:
            lines.append(f"Everyone else: {note.text}" if leader else note.text)
        elif isinstance(leader, int):
            lines.append(f"{rosters[leader]}: {note.text}")
    return lines
