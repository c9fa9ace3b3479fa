"""What a correction changes, in the game's words: one line for each thing, with its reason."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.campaign.facts import Facts
from rules.campaign.game import AnyGame
from rules.engine.log import Log, Note
from rules.engine.text import listed
from rules.season.ledger import current, scores
from rules.season.ledger.gain_text import unit_name
from rules.season.ledger.records import Holder, UnitHolder
from rules.season.ledger.totals import Ledger
from rules.season.standings.scored import lone_counter

_ALIKE = 3
"""This many units that change alike share a line."""
_CAMPAIGN = "The campaign"

Reasons = Mapping[tuple[int, str], Sequence[str]]
"""By roster and unit, what the replay has to say of it. The roster's own are under ""."""


class Change(NamedTuple):
    """How one unit differs."""

    name: str
    text: str
    shared: str
    """The words for several that differ like this. Empty if it needs a line of its own."""


def _moved(was: Mapping[str, int], now: Mapping[str, int]) -> list[tuple[int, int, str]]:
    figures = ((was.get(word, 0), now.get(word, 0), word) for word in {**was, **now})
    return [(before, after, word) for before, after, word in figures if before != after]


def _only_in(one: Sequence[str], other: Sequence[str]) -> str:
    extra = Counter(one) - Counter(other)
    return listed(f"{thing} ×{n}" if n > 1 else thing for thing, n in extra.items())


def _change(name: str, was: Facts, now: Facts, reasons: Sequence[str]) -> Change:
    figures = _moved(was.figures, now.figures)
    moved = [
        f"{a:,} → {b:,} ".replace("-", "−") + word
        for a, b, word in [*figures, *_moved(was.tallies, now.tallies)]
    ]
    differences = (  # With the words for one unit, and for several.
        ("loses", "lose", _only_in(was.holds, now.holds)),
        ("gains", "gain", _only_in(now.holds, was.holds)),
        ("is no longer", "are no longer", _only_in(was.states, now.states)),
        ("is now", "are now", _only_in(now.states, was.states)),
    )
    held = [f"{one} {what}" for one, _, what in differences if what]
    short = [f"now {n:,} {words}" for _, n, words in _moved(was.short, now.short) if n]
    shared = [f"{'gain' if b > a else 'lose'} {abs(b - a):,} {word}" for a, b, word in figures]
    shared += [f"{several} {what}" for _, several, what in differences if what]
    text = "; ".join(filter(None, [", ".join(moved), *held, *short, *reasons]))
    return Change(name, text, "" if reasons else listed(shared))


def _units(was: AnyGame, now: AnyGame, reasons: Reasons) -> Iterator[Change]:
    old, new = was.system.facts(was), now.system.facts(now)
    before, after = (
        {str(u.id): g.name_of(u) for u in g.system.units(g.roster)} for g in (was, now)
    )
    fallen = {one.unit for one in now.roster.fallen}
    for id, name in (before | after).items():
        said = reasons.get((now.roster_id, id), ())
        if id in before and id in after:
            yield _change(name, old.get(id, Facts()), new.get(id, Facts()), said)
        else:
            gone = "is now among the fallen" if id in fallen else "is not on the roster"
            where = "is now on the roster" if id in after else gone
            yield Change(name, "; ".join([where, *said]), "")


def tell_roster(was: AnyGame, now: AnyGame, reasons: Reasons, log: Log) -> None:
    """The notes have every unit. In the brief, like changes share a line, and come last."""
    changes = [change for change in _units(was, now, reasons) if change.text]
    alike = Counter(change.shared for change in changes if change.shared)
    facts = [game.system.facts(game).get("", Facts()) for game in (was, now)]
    own = [*reasons.get((now.roster_id, ""), ()), _change("", facts[0], facts[1], ()).text]
    lone = [f"{c.name}: {c.text}" for c in changes if alike[c.shared] < _ALIKE]
    shared = [f"{n} units {what}" for what, n in alike.items() if n >= _ALIKE]

    def notes(lines: Iterable[str]) -> list[Note]:
        heading = now.name_of(now.roster)
        return [Note(text=line, heading=heading, roster=now.roster_id) for line in lines if line]

    log.brief += notes([*lone, *shared, *own])
    log.notes += notes([*(f"{change.name}: {change.text}" for change in changes), *own])
    if changes or any(own):
        log.pings.append(now.roster.player)
    waiting = [block.lines for block in was.system.owed(was)]
    for block in now.system.owed(now):
        if block.button and block.lines not in waiting and block.button not in log.buttons:
            log.buttons.append(block.button)


def _totals(ledger: Ledger) -> dict[tuple[Holder, str], tuple[int, int]]:
    """By holder and counter, each figure that has moved from its start, and that start."""
    totals = {}
    for counter in ledger.pack.counters:
        for place in ledger.kinds if counter.per_place else [""]:
            what = f"{counter.name} at {ledger.place_names[place]}" if place else counter.name
            for holder, value in ledger.figures(counter, place).items():
                totals[holder, what] = (value, counter.start)
    return totals


def _moved_figures(was: AnyGame, old: Ledger, new: Ledger) -> Iterator[str]:
    before, after = _totals(old), _totals(new)
    moves: dict[Holder, list[str]] = {}
    for (holder, what), (_, start) in (before | after).items():
        a, b = (totals.get((holder, what), (start,))[0] for totals in (before, after))
        if a != b:
            moves.setdefault(holder, []).append(f"{a:,} → {b:,} {what}")
    if not lone_counter(new.pack):
        scored = {row.holder: row.score for row in scores.standings(old)}
        for row in scores.standings(new):
            if row.score != scored.get(row.holder, 0):
                score = f"score {scored.get(row.holder, 0):,} → {row.score:,}"
                moves.setdefault(row.holder, []).append(score)
    for holder, figures in moves.items():
        name = unit_name(was, *holder) if isinstance(holder, UnitHolder) else new.name_of(holder)
        yield f"{name}: {', '.join(figures)}"


def tell_campaign(was: AnyGame, now: AnyGame, log: Log) -> None:
    if not current.pack(now):
        return
    old, new = current.ledger(was), current.ledger(now)
    lines = [*_moved_figures(was, old, new)]
    held, holders = old.holders, new.holders
    for place in (place for place in new.kinds if held.get(place) != holders.get(place)):
        name = new.name_of(holders[place]) if place in holders else "nobody"
        lines.append(f"{new.place_names[place]} is now held by {name}")
    for place in (place for place, kind in new.kinds.items() if kind != old.kinds.get(place)):
        lines.append(f"{new.place_names[place]} is now “{new.kinds[place] or 'of no kind'}”")
    lines += [
        f"{new.name_of(claim.roster)}: “{claim.name}” has lost its place, and is refunded"
        for position, claim in new.dropped
        if (position, claim) not in old.dropped
    ]
    standing = {record.position for record in current.books(now).deeds}
    lines += [
        f"{new.name_of(claim.roster)}: “{claim.name}” applies again"
        for position, claim in old.dropped
        if (position, claim) not in new.dropped and position in standing
    ]
    lines += [
        f"{new.name_of(holder)} is now {amount:,} {counter.name} in debt"
        for counter, holder, amount in new.debts()
        if (counter, holder, amount) not in old.debts()
    ]
    for notes in (log.brief, log.notes):
        notes += [Note(text=line, heading=_CAMPAIGN) for line in lines]


def _shortfalls(game: AnyGame, rosters: Collection[int]) -> Counter[tuple[str, str]]:
    short: Counter[tuple[str, str]] = Counter()
    for own in map(game.about, rosters):
        for words, amount in game.system.facts(own).get("", Facts()).short.items():
            short[own.name_of(own.roster), words] = amount
    if current.pack(game):
        ledger = current.ledger(game)
        for counter, holder, amount in ledger.debts():
            short[ledger.name_of(holder), f"{counter.name} in debt"] += amount
    return short


def new_shortfall(was: AnyGame, now: AnyGame, rosters: Collection[int]) -> str:
    """A debt or an excess that a change would bring or deepen, such as "Ironwatch 1 RP in debt"."""
    before, after = _shortfalls(was, rosters), _shortfalls(now, rosters)
    return next((f"{name} {after[name, words]:,} {words}" for name, words in after - before), "")
