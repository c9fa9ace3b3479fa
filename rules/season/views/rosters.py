"""A roster's sheet and a unit's card, with the counters and places beyond their game's."""

from dataclasses import replace

from rules.campaign import own_counters
from rules.campaign.game import AnyGame
from rules.engine.sheets import Block, Sheet
from rules.engine.text import find
from rules.season.ledger import current
from rules.season.ledger.records import UnitHolder
from rules.season.packs.preview import first_few


def counters(game: AnyGame, unit: str = "") -> list[str]:
    """The counters of `game.roster` or of one of its units: the pack's, and then the player's."""
    pack, lines = current.pack(game), []
    for counter in pack.counters if pack else ():
        if counter.holder == ("unit" if unit else "roster"):
            holder = UnitHolder(game.roster_id, unit) if unit else game.roster_id
            total = current.ledger(game).total(counter, holder)
            debt = f", {counter.min - total:,} in debt" if total < counter.min else ""
            lines.append(f"{counter.name}: {max(total, counter.min):,}{debt}")
    return [*lines, *(f"{c.name}: {c.value:,}" for c in own_counters.of(game.roster, unit))]


def _places(game: AnyGame) -> list[str]:
    pack = current.pack(game)
    if pack is None or not pack.places or pack.places_held_by != "roster":
        return []
    ledger = current.ledger(game)
    held = [
        ledger.place_names[place] for place, by in ledger.holders.items() if by == game.roster_id
    ]
    return [f"Holds {first_few(held)}"] if held else []


def roster_sheet(game: AnyGame) -> Sheet:
    sheet, lines = game.system.roster_sheet(game), [*counters(game), *_places(game)]
    return replace(sheet, blocks=[Block(lines=lines), *sheet.blocks]) if lines else sheet


def unit_sheet(game: AnyGame) -> Sheet:
    sheet = game.system.unit_sheet(game)
    lines = counters(game, str(find(game.system.units(game.roster), game.subject).id))
    return replace(sheet, blocks=[Block("Counters", lines), *sheet.blocks]) if lines else sheet
