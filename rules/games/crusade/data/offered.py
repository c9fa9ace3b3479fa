"""The trait and relic tables as this campaign plays them, and as one force is offered them."""

from rules.common.steps import for_faction
from rules.engine.tables import Table
from rules.engine.text import fold
from rules.games.crusade.data import tables
from rules.games.crusade.data.models import Crusade
from rules.season.ledger import current
from rules.season.setup import tables as in_pack


def _with_added(game: Crusade, *own: Table) -> list[Table]:
    if current.pack(game) is None:
        return [game.table(table) for table in own]
    return [t for table in own for t in (*in_pack.added(game, table), in_pack.played(game, table))]


def trait_tables(game: Crusade) -> list[Table]:
    return _with_added(game, *tables.TRAITS.values(), tables.GENERAL_TRAITS)


def relic_tables(game: Crusade, tier: str) -> list[Table]:
    return _with_added(game, tables.RELICS[tier])


def honour_tables(game: Crusade) -> list[Table]:
    relics = (table for tier in tables.RELICS for table in relic_tables(game, tier))
    return [*trait_tables(game), *relics]


def tier_of(table: Table) -> str:
    """The tier of a table of relics. Any other table gives an empty string."""
    ids = (table.id, table.beside)
    return next((tier for tier, own in tables.RELICS.items() if own.id in ids), "")


def keywords(game: Crusade) -> list[str]:
    """The keywords that a card keeps: the game's, and any others that its tables ask about."""
    known = {fold(keyword): keyword for keyword in tables.KEYWORDS}
    for table in honour_tables(game):
        for keyword in table.keywords_named:
            known.setdefault(fold(keyword), keyword)
    return [*known.values()]


def faction_table(game: Crusade, table: Table) -> Table:
    return for_faction(game, table, game.roster.faction)
