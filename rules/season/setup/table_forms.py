"""`/organiser table`: one editor for any of a game's tables, and for the club's own."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.game import AnyGame
from rules.common.steps import check_changed, log_change
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Pick, Text, YesNo
from rules.engine.refusal import Refusal
from rules.engine.tables import ANYONE, Row, Table, Who, parse_rows
from rules.engine.text import count, find, fold
from rules.season.setup import tables as in_pack
from rules.season.setup.renaming import keep_rows

_NEW = Table("+", "A new table")


def _in_boxes(rows: Sequence[Row]) -> list[str]:
    """A table as text. Numbering its lines can make it too long for the box that it came in."""
    boxes = [""]
    for line in (row.pasted for row in rows):
        if len(boxes[-1]) + len(line) >= limits.PASTE:
            boxes.append("")
        boxes[-1] = f"{boxes[-1]}\n{line}".strip()
    return boxes


def _new(game: AnyGame, ask: Ask, taken: Sequence[Table]) -> Table:
    kinds = [table for table in game.system.all_tables if table.who == ANYONE]
    kinds.append(in_pack.ROLLED_ALONE)
    name, beside = ask.form(
        _NEW.name, Text("name", "Its name"), Pick("beside", "Offered with", kinds, default=kinds[0])
    )
    if any(fold(name) == fold(table.name) for table in taken):
        raise Refusal(f"There is already a table called {name}, so give this one another name.")
    who = None if beside is in_pack.ROLLED_ALONE else ANYONE
    return replace(_NEW, name=name, who=who, beside=beside.id)


def _size(table: Table) -> str:
    return "" if table is _NEW else count(len(table.rows), "row")


def _which(game: AnyGame, ask: Ask) -> Table:
    tables = in_pack.every(game)
    if game.subject:
        return find(tables, game.subject, "table")
    chosen = ask.one("Tables", Pick("table", "Which?", [*tables, _NEW], describe=_size))
    return _new(game, ask, tables) if chosen is _NEW else chosen


def _row_boxes(table: Table) -> list[Text]:
    blank = "Blank removes the table." if table.beside else "Blank brings back the built-in table."
    hint = f"One a line, as in 1-2 Name: effect. {blank}"
    return [
        Text(
            f"rows/{at}" if at else "rows",
            f"{table.name}, continued" if at else table.name,
            hint="" if at else hint,
            default=part,
            optional=True,
            lines=True,
            limit=limits.PASTE,
        )
        for at, part in enumerate(_in_boxes(table.rollable))
    ]


def edit_table(game: AnyGame, ask: Ask, log: Log) -> None:
    table = _which(game, ask)
    own = next((own for own in game.system.all_tables if own.id == table.id), _NEW)
    # What a faction has typed is kept under the table's id and its own name.
    learned = [id for id in game.permanent.learned if f"{id}/".startswith(f"{table.id}/")]
    typed = [row.name for id in learned for row in game.permanent.learned[id]]
    boxes = _row_boxes(table)
    for_whom = Text(
        "who",
        "Who may take these",
        hint="As in Monster or Vehicle, not Character. For one row, add [for Psyker] to its name",
        default=str(table.who or ""),
        optional=True,
        limit=limits.PASTE,
        when=table.who is not None,
    )
    entries = count(len(typed), "typed entry", "typed entries")
    forget = YesNo("forget", f"Forget {entries}?", default=False, when=bool(typed))
    forget.hint = ", ".join(typed)
    ask.form("Table", *boxes, for_whom, forget)
    rows = list(parse_rows("\n".join(ask[box] for box in boxes)))
    if table.who is None and any(row.who.named for row in rows):
        raise Refusal(f"{table.name} is not offered by keyword, so leave out [for …] and [not …].")
    who = Who.parse(ask[for_whom])
    who = Who(keywords=who.keywords or (own.who or ANYONE).keywords, without=who.without)
    rewritten = [row.pasted for row in rows or own.rows] != [row.pasted for row in table.rollable]
    limited_anew = bool(rows) and who != (table.who or ANYONE)
    log.title = f"Table: {table.name}"
    if rewritten:
        _log_rows(log, table, rows, own)
    if limited_anew:
        before, after = str(table.who) or "anyone", str(who) or "anyone"
        log_change(log, None, for_whom.label, before, after)
    if ask[forget]:
        for id in learned:
            del game.permanent.learned[id]
        log.line(f"Forgotten: {', '.join(typed)}")
    check_changed(log)
    tables_before = in_pack.every(game)
    if limited_anew or (table.beside and rewritten):
        in_pack.keep(game, table, rows, who)
    if rows and not table.beside:
        game.campaign.tables[table.id] = rows
    else:
        game.campaign.tables.pop(table.id, None)
    keep_rows(game, ask, log, tables_before)


def _log_rows(log: Log, table: Table, rows: Sequence[Row], own: Table) -> None:
    for row in rows or own.rows:
        log.line(row.pasted)
    if table.beside and not rows:
        log.line("The table is removed.")
    elif not rows:
        log.line("That is the built-in table." if own.rows else "The table is now empty.")
