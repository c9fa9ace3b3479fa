"""Picking or naming a table to edit, and showing its rows as text."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.tables import ANYONE, Row, Table
from rules.engine.text import count, find, fold
from rules.season.setup import tables as in_pack

NEW = Table("+", "A new table")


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
        NEW.name, Text("name", "Its name"), Pick("beside", "Offered with", kinds, default=kinds[0])
    )
    if any(fold(name) == fold(table.name) for table in taken):
        raise Refusal(f"There is already a table called {name}, so give this one another name.")
    who = None if beside is in_pack.ROLLED_ALONE else ANYONE
    return replace(NEW, name=name, who=who, beside=beside.id)


def which_table(game: AnyGame, ask: Ask) -> Table:
    tables = in_pack.every(game)
    if game.subject:
        return find(tables, game.subject, "table")
    offered = [*tables, NEW]
    which = Pick(
        "table", "Which?", offered, describe=lambda t: "" if t is NEW else count(len(t.rows), "row")
    )
    chosen = ask.one("Tables", which)
    return _new(game, ask, tables) if chosen is NEW else chosen


def row_boxes(table: Table) -> list[Text]:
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
