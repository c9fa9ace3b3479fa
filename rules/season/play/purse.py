"""Paying and spending from inside an action, whoever keeps the figure.

A name here is one of the pack's counters or, failing that, one of the player's own. Leave `unit`
out for what the roster or its alliance holds. A pack's counter takes the fold to read.
"""

from collections.abc import Iterable

from rules.campaign import kinds, own_counters
from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.text import Named, signed
from rules.season.ledger import current, deeds
from rules.season.ledger.records import Holder, Paid, UnitHolder
from rules.season.packs.game_rules import currency
from rules.season.packs.models import Counter
from rules.season.packs.names import key


def pack_counter(game: AnyGame, name: str) -> Counter | None:
    pack = current.pack(game)
    return next((c for c in pack.counters if key(c.name) == key(name)), None) if pack else None


def _holder(game: AnyGame, counter: Counter, unit: Named | None) -> Holder:
    if counter.holder == "alliance":
        return current.alliance(game)
    if counter.holder == "roster":
        return game.roster_id
    return UnitHolder(game.roster_id, str(unit.id)) if unit else ""


def balance(game: AnyGame, name: str, unit: Named | None = None) -> int:
    if counter := pack_counter(game, name):
        return current.ledger(game).value(counter, _holder(game, counter, unit))
    own = own_counters.named(game.roster, name, str(unit.id) if unit else "")
    return own.value if own else 0


def spend(game: AnyGame, log: Log, name: str, cost: int, unit: Named | None = None) -> None:
    """Pay in full, or refuse."""
    counter = pack_counter(game, name)
    spare = balance(game, name, unit) - (counter.min if counter else 0)
    if not (counter and game.stays_bought):
        deeds.check_affordable(name, cost, spare)
    if not cost:
        return
    if counter:
        holder = _holder(game, counter, unit)
        paid = deeds.change(current.ledger(game), counter, holder, -cost, "", price=True)
        current.record_deed(game, paid, log.title)
        name, now = counter.name, balance(game, name, unit)
    else:
        own = own_counters.add(game.roster, name, -cost, str(unit.id) if unit else "")
        name, now = own.name, own.value
    log_about(log, unit, f"{signed(-cost)} {name}, now {now:,}")


def log_about(log: Log, unit: Named | None, line: str) -> None:
    """Log a line under a unit or, with none, for the roster."""
    if unit:
        log.unit(unit, line)
    else:
        log.line(line)


def pay_currency(game: AnyGame, log: Log, paid: Iterable[Paid]) -> None:
    """Hand rosters what a pack awards in their game's own currency."""
    owed = [one for one in paid if one.amount > 0]
    if any(one.roster != game.roster_id for one in owed):
        game.copies.loaded.require(kinds.ROSTER.prefix)
    for one in owed:
        grant = currency(game.system, one.currency)
        assert grant is not None, "a checked pack names only its game's currencies"
        if one.roster == game.roster_id:
            grant.give(game, one.amount, log)
        else:
            theirs = Log(name_of=game.name_of)
            grant.give(game.about(one.roster), one.amount, theirs)
            log.absorb(theirs, game.roster_of(one.roster))
