"""Totals and holders, worked out from the records alone.

Records are taken phase by phase, and within a phase in the order that they first stood. So a late
report counts in the phase that it was fought in, and that phase's end is ranked again.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Self

from rules.campaign.documents import Battle
from rules.season.ledger import ranking
from rules.season.ledger.books import Books
from rules.season.ledger.granting import amount_for
from rules.season.ledger.records import (
    Bye,
    Change,
    Claim,
    Earnings,
    Entry,
    Holder,
    NewHolder,
    NewKind,
    Paid,
    Pay,
    PhaseEnd,
    Season,
    Stakes,
)
from rules.season.ledger.scores import standings
from rules.season.ledger.totals import Earner, Ledger, Spellings, holder_for
from rules.season.packs.models import Counter, Level, Pack

Teams = tuple[list[Earner], list[Earner]]
_Step = tuple[int, Battle | None, Teams, tuple[Pay, ...] | Earnings | Entry, int, Earner]
"""Position, battle, teams, the record or what all are paid, and a side's team and earner."""

_NO_TEAMS: Teams = ([], [])
_NOBODY: Earner = (0, "")


def fold(books: Books) -> Ledger:
    return Folding(books).finished().ledger


def present_kinds(pack: Pack, entries: Iterable[Entry]) -> dict[str, str]:
    """Each place's kind. Only an organiser changes one, so this needs no battle."""
    changes = [entry for entry in entries if isinstance(entry.deed, NewKind)]
    return fold(Books(Season(pack=pack), entries=changes)).kinds


class Folding:
    def __init__(self, books: Books) -> None:
        pack, earlier = books.pack, books.season.earlier
        self.books, self.ledger = books, Ledger(pack, books.members)
        self.currency: list[Paid] = []
        """What the last phase's end comes to in the game's own currencies."""
        self._places = Spellings(self.ledger.kinds)
        self._names = Spellings(counter.name for counter in pack.counters)
        self._changes = [terms.until for terms in earlier]
        self._editions = [({c.name: c for c in pack.counters}, pack.places_held_by)]
        for terms in reversed(earlier):
            then = {
                self._names[c.name]: c.model_copy(update={"name": self._names[c.name]})
                for c in terms.counters
            }
            self._editions.insert(0, (self._editions[0][0] | then, terms.places_held_by))
        self._counters: dict[str, Counter] = {}
        self._held_by: Level = pack.places_held_by
        self._uses: dict[tuple[int, int], int] = {}
        self._taken: dict[int, dict[str, tuple[int, int]]] = {}
        """By battle: each place taken, with the team and award (0 for a pick) that took it."""

    def finished(self) -> Self:
        for _ in self.steps():
            pass
        return self

    def steps(self) -> Iterator[bool]:
        """Fold one record at a time. It yields True as a phase has ended, before any reset."""
        ledger, ended = self.ledger, self.books.season.ended
        ends = {e.position: e.deed for e in self.books.entries if isinstance(e.deed, PhaseEnd)}
        for ledger.phase, steps in enumerate(self._by_phase(), 1):
            self._uses = {}
            for position, battle, teams, record, team, earner in steps:
                self._reach(position, battle.number if battle else 0)
                if type(record) is tuple:
                    self._pay_everyone(record, battle, teams)
                elif type(record) is Earnings:
                    self._pay(record.pays, record.picks, earner, battle, team, teams[1 - team])
                elif type(record) is Entry:
                    self._entry(record)
                yield False
            if ledger.phase <= len(ended):
                end = ended[ledger.phase - 1]
                self._reach(end.position, 0)
                # A correction can look back at a day whose phase end has since been undone.
                if end.position in ends:
                    self._end_phase(ends[end.position], last=ledger.phase == len(ended))
                yield True
                for counter in end.resets or ():
                    ledger.reset(self._names[counter])

    def _by_phase(self) -> list[list[_Step]]:
        books = self.books
        ends = [end.position for end in books.season.ended]
        phases: list[list[_Step]] = [[] for _ in range(len(ends) + 1)]
        for battle in books.battles:
            stakes = books.stakes.get(battle.number)
            if stakes is None or not stakes.position or not battle.counts:
                continue
            # A record of a phase whose opening was undone belongs to the one before.
            steps = phases[min(stakes.phase - 1, bisect(ends, stakes.position))]
            steps += self._steps_of(battle, stakes)
        for entry in books.entries:
            if entry.deed and not isinstance(entry.deed, PhaseEnd):
                steps = phases[min(entry.phase - 1, bisect(ends, entry.position))]
                steps.append((entry.position, None, _NO_TEAMS, entry, 0, _NOBODY))
        for steps in phases:
            steps.sort(key=itemgetter(0))
        return phases

    def _steps_of(self, battle: Battle, stakes: Stakes) -> list[_Step]:
        """What it pays everyone, and then what each side's report earned."""
        names, earnings = self.ledger.alliance_names, self.books.earnings
        teams: Teams = ([], [])
        for_all, sides = stakes.pays, list[_Step]()
        for seat in battle.seats:
            if roster := seat.roster:
                earner = (roster, names[stakes.alliances.get(roster, "")])
                teams[seat.team].append(earner)
                own = earnings.get((battle.number, roster))
                if own is not None and own.agreed:
                    for_all = stakes.pays + own.agreed.pays
                if own is not None and own.pays:
                    sides.append((own.position, battle, teams, own, seat.team, earner))
        return [(stakes.position, battle, teams, for_all, 0, _NOBODY), *sides] if for_all else sides

    def _reach(self, position: int, battle: int) -> None:
        self.ledger.position, self.ledger.battle = position, battle
        self._counters, self._held_by = self._editions[bisect(self._changes, position)]

    def _pay_everyone(self, pays: Sequence[Pay], battle: Battle | None, teams: Teams) -> None:
        # The winners collect first, which settles who is first to a figure that both reach.
        for team in (1, 0) if battle and battle.winner else (0, 1):
            for earner in teams[team]:
                self._pay(pays, (), earner, battle, team, teams[1 - team])

    def _pay(
        self,
        pays: Sequence[Pay],
        picks: Sequence[str],
        earner: Earner,
        battle: Battle | None,
        team: int,
        opponents: Sequence[Earner],
    ) -> None:
        to_pick = counted = 0
        for pay in pays:
            amount = amount_for(pay, battle, team)
            if amount is None:
                continue
            name, place, unit, _, _, _, _, first, award = pay
            if first and award != counted:  # An award to several units is one use.
                counted = award
                self._uses[earner[0], award] = self._uses.get((earner[0], award), 0) + 1
            if not amount or (first and self._uses[earner[0], award] > first):
                continue
            if not name and not place:
                to_pick += amount
            elif not name:
                self._take(self._places[place], earner, team, award)
            elif counter := self._counters.get(self._names[name]):
                holder = (earner[0], unit) if unit else holder_for(counter.holder, earner)
                if holder:
                    self.ledger.add(counter, self._places[place], holder, amount, earner, opponents)
        if to_pick and holder_for(self._held_by, earner):
            self._pick(picks, to_pick, earner, team)

    def _taken_here(self) -> dict[str, tuple[int, int]]:
        return self._taken.setdefault(self.ledger.battle or -self.ledger.position, {})

    def _take(self, place: str, earner: Earner, team: int, award: int) -> bool:
        """A battle takes a place once, and allies take one award's place between them."""
        taken, holder = self._taken_here(), holder_for(self._held_by, earner)
        if not holder or place in taken or (award and (team, award) in taken.values()):
            return False
        taken[place] = (team, award)
        self.ledger.hand_over(place, holder, earner[0])
        return True

    def _pick(self, picks: Sequence[str], allowed: int, earner: Earner, team: int) -> None:
        left = allowed - [*self._taken_here().values()].count((team, 0))
        for place in picks:
            if left > 0 and self._take(self._places[place], earner, team, 0):
                left -= 1
        if left > 0:
            self.ledger.unpicked[self.ledger.position] = left

    def _entry(self, entry: Entry) -> None:
        ledger, deed = self.ledger, entry.deed
        if isinstance(deed, Claim):
            earner = (deed.roster, ledger.alliance_names[deed.alliance])
            self._pay(deed.earnings.pays, deed.earnings.picks, earner, None, 0, ())
        elif isinstance(deed, Bye):
            earner = (deed.roster, ledger.alliance_names[deed.alliance])
            self._pay(deed.pays, (), earner, None, 0, ())
        elif isinstance(deed, Change):
            self._change(deed)
        elif isinstance(deed, NewHolder):
            holder = None if deed.holder is None else self._respelled(deed.holder)
            ledger.hand_over(self._places[deed.place], holder)
        elif isinstance(deed, NewKind) and self._places[deed.place] in ledger.kinds:
            kinds = Spellings(place.kind for place in ledger.pack.places)
            ledger.kinds[self._places[deed.place]] = kinds[deed.new_kind]

    def _respelled(self, holder: Holder) -> Holder:
        return self.ledger.alliance_names[holder] if isinstance(holder, str) else holder

    def _change(self, change: Change) -> None:
        holder = self._respelled(change.holder)
        if isinstance(holder, str):
            earner = (0, holder)
        else:
            roster = holder if isinstance(holder, int) else holder[0]
            earner = (roster, self.ledger.alliance_names[change.alliance])
        if counter := self._counters.get(self._names[change.counter]):
            self.ledger.add(counter, self._places[change.place], holder, change.amount, earner)

    def _end_phase(self, end: PhaseEnd, *, last: bool) -> None:
        """Each ranking sees what those before it paid."""
        ledger, self.currency = self.ledger, []
        ranked = [self._counters[self._names[one.rank_by]] for one in end.rankings]
        if last and ranked:
            ledger.leader = ranking.most(ledger, end, ranked[0])
        for one, by in zip(end.rankings, ranked, strict=True):
            counter = None if one.is_currency else self._counters.get(self._names[one.counter])
            level = counter.holder if counter else "roster" if one.is_currency else self._held_by
            for side, place, amount in ranking.prizes(ledger, end, one, by):
                for earner in ranking.collectors(ledger, end, side, level):
                    holder = holder_for(level, earner)
                    if one.is_currency:
                        paid = Paid(currency=one.counter, amount=amount, roster=earner[0])
                        self.currency.append(paid)
                    elif holder and counter:
                        at = place if counter.per_place else ""
                        ledger.add(counter, at, holder, amount, earner)
                    elif holder:
                        ledger.hand_over(place, holder, earner[0])
        if last and not ranked:
            best = [row for row in standings(ledger) if row.position == 1]
            ledger.leader = best[0].holder if len(best) == 1 else None
