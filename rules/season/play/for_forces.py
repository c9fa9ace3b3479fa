"""The pack's requisitions and counters, in the terms that Crusade and Heresy share."""

from functools import partial

from rules.campaign import own_counters
from rules.campaign.game import AnyGame
from rules.common.forces.shop import RP, Extra, Purse, Shop
from rules.engine.refusal import Refusal
from rules.engine.text import Named
from rules.season.ledger import current
from rules.season.ledger.records import Change, Holder, UnitHolder
from rules.season.packs.models import Pack, PackRequisition
from rules.season.play import purse


def sells(game: AnyGame, name: str) -> bool:
    """Whether one of the game's own requisitions is still switched on."""
    pack = current.pack(game)
    return pack is None or name not in pack.requisitions_off


def _extra(pack: Pack, added: PackRequisition) -> Extra:
    counter = pack.counter(added.counter)
    paid = Purse(counter.name, of_units=counter.holder == "unit") if counter else RP
    return Extra(f"added {added.name}", added.name, added.cost, paid, added.note)


def shop(game: AnyGame) -> Shop:
    """What an alliance holds pays only for a requisition that names it."""
    pack, spend = current.pack(game), partial(purse.spend, game)
    if pack is None:
        return Shop(spend)
    purses = [
        Purse(counter.name, of_units=counter.holder == "unit")
        for counter in pack.counters
        if counter.holder != "alliance" and not counter.per_place
    ]
    added = [_extra(pack, one) for one in pack.requisitions]
    return Shop(spend, pack.requisitions_off, added, purses)


def start_counter(game: AnyGame, name: str, value: int, unit: Named | None) -> bool:
    """Take a list's tracker as the pack's counter of that name, or else as the player's own.

    False if it can't be either. A file that anyone can edit never moves the standings.
    """
    pack, counter = current.pack(game), purse.pack_counter(game, name)
    if pack is None or counter is None:
        unit_id = str(unit.id) if unit else ""
        held = own_counters.named(game.roster, name, unit_id)
        try:
            own_counters.add(game.roster, name, value - (held.value if held else 0), unit_id)
        except Refusal:
            return False
        return True
    ranking = {term.counter for term in (*pack.score, *pack.tiebreak)}
    ranking |= {a.for_each.counter if a.for_each else a.rank_by for a in pack.awards}
    if counter.id in ranking or counter.per_place:
        return False
    if counter.holder != ("unit" if unit else "roster"):
        return False
    if value < counter.min or (counter.max is not None and value > counter.max):
        return False
    holder: Holder = UnitHolder(game.roster_id, str(unit.id)) if unit else game.roster_id
    # A roster that is only now joining is not in the books yet.
    joined = game.roster_id in game.directory.rosters
    now = purse.balance(game, name, unit) if joined else counter.start
    if value != now:
        moved = Change(counter=counter.id, holder=holder, amount=value - now)
        current.record_deed(game, moved, "Imported")
    return True
