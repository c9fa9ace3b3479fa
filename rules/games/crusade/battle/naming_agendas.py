"""Saying which Agendas a side has, so that each tally stays with the Agenda that it was for."""

from collections.abc import Sequence
from itertools import chain, count

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.games.crusade.data.models import AgendaTally, Crusade


def ask_which_were_tallied(
    game: Crusade, ask: Ask, rows: Sequence[Row], none: str
) -> list[AgendaTally]:
    """The side's tallies. Any that was kept with no name has whichever of these the player says."""
    side = game.side
    left = [row for row in rows if row.id not in {named.id for named in side.agendas}]
    tallies, neither = [], Option("", none)
    for tally in side.agenda_tallies:
        if tally.row is None and tally.counts:
            label = f"Which did you tally as {tally.name}?"
            rows_by_option = {Option(row.id, row.name): row for row in left}
            question = Pick(f"tallied-as/{tally.id}", label, [*rows_by_option, neither])
            question.default = neither if ask.take_defaults else None
            row = rows_by_option.get(ask.one("Agendas", question))
            tally, left = tally._replace(row=row), [other for other in left if other is not row]
        tallies.append(tally)
    return tallies


def name_at_muster(game: Crusade, ask: Ask, log: Log, rows: Sequence[Row]) -> None:
    """An Agenda that is kept keeps its tally, and one that is dropped takes its tally with it."""
    before = ask_which_were_tallied(game, ask, rows, "None of them, so clear it")
    kept = {tally.row.id: tally for tally in before if tally.row}
    unused = [tally.number for tally in before if not (tally.row or tally.counts)]
    numbers = chain(unused, count(max((tally.number for tally in before), default=0) + 1))
    after = [
        kept[row.id]._replace(row=row)
        if row.id in kept
        else AgendaTally.numbered(next(numbers), row)
        for row in rows
    ]
    for tally in before:
        if tally.counts and tally.id not in {one.id for one in after}:
            log.line(f"The tally for {tally.name} is cleared.")
    game.side.keep_agendas(after)


def name_on_report(game: Crusade, ask: Ask, rows: Sequence[Row]) -> None:
    """With no muster, the Agendas that the report names take the place of unused tallies."""
    tallies = ask_which_were_tallied(game, ask, rows, "Another Agenda")
    tallied = {tally.row.id for tally in tallies if tally.row}
    new = [AgendaTally(f"agenda {row.id}", row, {}) for row in rows if row.id not in tallied]
    unused = [tally for tally in tallies if not tally.counts]
    if len(new) > len(unused):
        raise Refusal(
            f"That makes more Agendas than the {game.side.agendas_due} of a battle, "
            "so say which you tallied, or go Back and untick one."
        )
    used = [tally for tally in tallies if tally.counts]
    game.side.keep_agendas([*new, *used, *unused[len(new) :]])
