"""Who a table is for, and the tables that the game lacks. The campaign's pack keeps both."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.game import AnyGame
from rules.engine.tables import Row, Table, Who
from rules.season.ledger import current, phases
from rules.season.ledger.kinds import SEASON
from rules.season.packs.checking import checked
from rules.season.packs.identity import written
from rules.season.packs.models import NOTHING, Pack, PackTable
from rules.season.packs.names import key

ROLLED_ALONE = Table(NOTHING, "Nothing: it is for /roll table")
"""What a table of the club's own is offered with."""


def _in_pack(game: AnyGame) -> dict[str, PackTable]:
    pack = current.pack(game)
    return pack.tables if pack else {}


def played(game: AnyGame, table: Table) -> Table:
    """A table as the campaign plays it. Keywords that the pack gives replace the game's."""
    given = _in_pack(game).get(table.id)
    if given and table.who is not None:
        who = Who(keywords=given.who.keywords or table.who.keywords, without=given.who.without)
        table = replace(table, who=who)
    return _as_numbered(game.table(table), given) if given else game.table(table)


def _as_numbered(table: Table, given: PackTable) -> Table:
    """A pack's table that has no numbers stays so until an organiser puts it in another order."""
    now, at_first = ([(r.id, r.rolls) for r in rows] for rows in (table.rollable, given.parsed))
    return replace(table, named_at_table=now == at_first and not given.numbered)


def added(game: AnyGame, beside: Table) -> list[Table]:
    """The campaign's further tables that are offered with one of the game's."""
    tables = []
    for name, given in _in_pack(game).items():
        if given.beside == beside.id:
            table = Table(f"+{key(name)}", name, given.parsed, given.who, beside.id)
            tables.append(_as_numbered(game.table(table), given))
    return tables


def every(game: AnyGame) -> list[Table]:
    tables = [t for own in game.system.all_tables for t in (played(game, own), *added(game, own))]
    return [*tables, *(replace(table, who=None) for table in added(game, ROLLED_ALONE))]


def keep(game: AnyGame, table: Table, rows: Sequence[Row], who: Who) -> None:
    """Write an added table, or who one of the game's is for. With no rows, it leaves the pack."""
    pack = current.pack(game) or Pack(name=game.campaign.name, system=game.system.key)
    tables, name = {**pack.tables}, table.name if table.beside else table.id
    if rows:
        tables[name] = PackTable.of(rows, who, table.beside)
    else:
        tables.pop(name, None)
    # The checks know a pack's parts by name, so they are given it as written.
    tables = checked(written(pack).edited(tables=tables), game.system).tables
    pack = pack.edited(system=game.system.key, tables=tables)
    phases.adopt(game.document(SEASON), pack, current.next_position(game))
